"""The table of matches against each bot."""

from collections.abc import Sequence

from ....bot.strengths import STRENGTHS
from ....language import tr
from ....storage.match_records import MatchRecord, Tally
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...panels.table import paint_row

_DUEL = 2


def paint_bots(canvas: Canvas, box: Box, matches: Sequence[MatchRecord]) -> None:
    heading = [tr("Against"), tr("Won – lost"), tr("Your APM"), tr("Its APM"), tr("Your PPS"), tr("Its PPS")]
    box = paint_row(canvas, box, heading, is_heading=True)
    tallies: dict[int | None, Tally] = {}
    for match in matches:
        if match.online or not match.counts_in_tally:
            continue
        is_duel = match.seats == _DUEL and match.strength in range(1, len(STRENGTHS))
        against = match.strength if is_duel else None
        tallies[against] = tallies.get(against, Tally()).plus(match.tally)
    for number, strength in enumerate(STRENGTHS[1:], 1):
        its = str(strength.apm()), f"{float(strength.pace):.2f}"
        box = _paint_tally(canvas, box, tr(strength.name), tallies.get(number), its)
    if None in tallies:
        box = _paint_tally(canvas, box, tr("Others"), tallies[None], ("–", "–"))
    about = tr("Duels against each bot, under any rules. Crowds and outside bots are counted as others.")
    canvas.paragraph(about, box.below(style.GAP), style.SMALL, style.MUTED)


def _paint_tally(canvas: Canvas, box: Box, name: str, tally: Tally | None, its: tuple[str, str]) -> Box:
    its_apm, its_pps = its
    if tally is None:
        texts = [name, "–", "–", its_apm, "–", its_pps]
        return paint_row(canvas, box, texts, [style.MUTED] * len(texts))
    texts = [
        name,
        f"{tally.wins:,} – {tally.losses:,}",
        f"{tally.stats.apm:.0f}",
        its_apm,
        f"{tally.stats.pps:.2f}",
        its_pps,
    ]
    score = style.GOOD if tally.wins > tally.losses else style.TEXT
    return paint_row(canvas, box, texts, [style.TEXT, score, style.TEXT, style.MUTED, style.TEXT, style.MUTED])
