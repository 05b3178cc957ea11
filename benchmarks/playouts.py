"""The bot under rules that need playouts: whether it lasts or wins, and how long it holds up a drawn frame."""

import gc
import math
import statistics
import tempfile
import time
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import blockgame
from blockgame.bot.paced import BOT_HANDLING, PacedPlayer, PatientPlayer
from blockgame.bot.player import play_piece
from blockgame.engine.steps.scope import Scope
from blockgame.play.results.medals import MEDAL_NAMES, medal_of

from .report import row

_GAMES = (
    *("sweep", "fighter", "blast", "squares", "gem-hunt", "stillness", "zigzag", "icefall"),
    *("bakery", "bakery-rush", "bakery-crumbs", "hoard", "blight"),
)
_TIMED_GAMES = {
    "gem-hunt": "clock",
    "hoard": "seconds",
    "blight": "purged",
    "bakery-rush": "seconds",
    "bakery-crumbs": "score",
}
"""Each with the figure that its medals ask for."""
_MEDAL_PACES = (2, 3, 4)
_QUICK_GAME = "blobs"
"""The slowest for the judges that play nothing out."""
_PIECES = 300
_PACE = Fraction(2)
_SEEDS = (1, 2)
_SLICE_SECONDS = 0.002
_PREVIEW_PACE = Fraction(3, 2)
"""Both as in the menu's preview."""
_PREVIEW_PIECES = 25
_MOST_FRAME_SECONDS = 0.008
_STRICT_SEEDS = (1, 2, 3, 4, 5)
_STRICT_MODES = (
    ("16 lines, where any single loses", 16, "lines == 1", 4),
    ("16 lines of only quads", 16, "lines < 4", 3),
    ("40 lines of only quads", 40, "lines < 4", 1),
)


def measure() -> Iterator[str]:
    for what, lines, losing, least in _STRICT_MODES:
        wins = _wins(lines, losing)
        yield row(what, f"won {wins} of {len(_STRICT_SEEDS)}", "", "", f"≥ {least}", wins >= least)
    for name in _GAMES:
        games = [_play(name, seed) for seed in _SEEDS]
        results = ", ".join(f"{'won at ' if game.won else ''}{game.placed}" for game in games)
        holds = all(game.won or not game.over for game in games)
        yield row(f"Pieces in `{name}`", results, "", "", f"{_PIECES}, or a win", holds)


def measure_medals() -> Iterator[str]:
    """One game at each pace, of those in which time counts."""
    for name, figure in _TIMED_GAMES.items():
        games = [_play(name, _SEEDS[0], Fraction(pace), pieces=math.inf) for pace in _MEDAL_PACES]
        medals = list(map(medal_of, games))
        earned = ", ".join(MEDAL_NAMES[medal] or "none" for medal in medals)
        figures = ", ".join(f"{float(Scope(game.state)[figure]):,.0f}" for game in games)
        what = f"`{name}` at 2, 3 and 4 pieces a second"
        yield row(what, earned, f"{figure}: {figures}", "", "rising", medals == sorted(medals))


def measure_previews() -> Iterator[str]:
    gc.freeze()  # as the game does once it has started
    quick = _longest_frame(_QUICK_GAME)
    for name in _GAMES:
        longest = _longest_frame(name)
        what = f"The bot's longest frame for a piece, in the preview of `{name}`"
        beside = f"`{_QUICK_GAME}`: {quick * 1000:.1f} ms"
        holds = longest < _MOST_FRAME_SECONDS
        yield row(what, f"{longest * 1000:.1f} ms", beside, f"{longest / quick:.1f}×", "< 8 ms", holds)


def _wins(lines: int, losing: str) -> int:
    text = (
        f'extends = "modern"\ngoal.lines = {lines}\ntriggers.wrong = {{ on = "clear", if = "{losing}", end = "lose" }}'
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "strict.toml"
        path.write_text(text, encoding="utf-8")
        rules = blockgame.load(path)
    games = [blockgame.Game(rules, seed) for seed in _STRICT_SEEDS]
    for game in games:
        while not game.over:
            play_piece(game)
    return sum(game.won for game in games)


def _play(name: str, seed: int, pace: Fraction = _PACE, pieces: float = _PIECES) -> blockgame.Game:
    game = blockgame.Game(blockgame.load(name), seed, handling=BOT_HANDLING)
    player = PacedPlayer(game, pace)
    while not game.over and game.placed < pieces:
        player.tick()
    return game


def _longest_frame(name: str) -> float:
    """In CPU time: the median over the pieces."""
    game = blockgame.Game(blockgame.load(name), _SEEDS[0])
    player = PatientPlayer(game, _PREVIEW_PACE, _SLICE_SECONDS)
    longest: dict[int, float] = {}
    while not game.over and game.placed < _PREVIEW_PIECES:
        began = time.process_time()
        player.tick()
        longest[game.placed] = max(longest.get(game.placed, 0), time.process_time() - began)
    return statistics.median(longest.values())
