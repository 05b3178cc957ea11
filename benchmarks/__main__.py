"""Measures every speed target: `uv run --group bench python -m benchmarks [GROUP…]`."""

import argparse
import os
import platform
import tempfile

from . import (
    bots,
    campaign,
    engine,
    gifs,
    history,
    large_mod,
    loading,
    neighbours,
    network,
    places,
    playouts,
    processes,
    rating,
    review,
    solver,
)

GROUPS = {
    "engine": engine.measure,
    "places": places.measure,
    "chains": processes.measure_chains,
    "bot": engine.measure_bot,
    "bot-speed": rating.measure_bot_speed,
    "rating": rating.measure,
    "rate-page": rating.measure_page,
    "playouts": playouts.measure,
    "previews": playouts.measure_previews,
    "colours": bots.measure_colors,
    "attack": bots.measure_attack,
    "strengths": bots.measure_labels,
    "ladder": bots.measure_ladder,
    "top-duel": bots.measure_top_duel,
    "solver": solver.measure,
    "review": review.measure_speed,
    "review-marks": review.measure_marks,
    "steps": campaign.measure_steps,
    "medals": campaign.measure_medals,
    "playout-medals": playouts.measure_medals,
    "map": campaign.measure_map,
    "frames": processes.measure_frames,
    "cell-frames": processes.measure_cell_frames,
    "large-mod": large_mod.measure,
    "matches": processes.measure_matches,
    "gifs": gifs.measure,
    "start": processes.measure_start,
    "history": history.measure,
    "memory": processes.measure_memory,
    "network": network.measure,
    "neighbours": neighbours.measure,
    "limits": loading.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"some of {', '.join(GROUPS)}; all by default")
    names = parser.parse_args().groups or list(GROUPS)
    if unknown := set(names) - GROUPS.keys():
        parser.error(f"there is no group {unknown.pop()}")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| What | Measured | Beside | Result | Target | Holds |\n|---|---|---|---|---|---|")
    # An installed program starts from compiled bytecode; compiling would flatter the ratios.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for name in names:
        with tempfile.TemporaryDirectory() as home:  # so that no group finds another's settings or records
            os.environ["BLOCKGAME_HOME"] = home
            for row in GROUPS[name]():
                print(row, flush=True)


main()
