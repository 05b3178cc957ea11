"""A review in plain words, for the window and the terminal."""

from ...language import later, tr
from .aims import Aim
from .mistakes import Kind, Mistake

_AIMS = {
    Aim.SPEED: later("Judged for speed"),
    Aim.SCORE: later("Judged for score"),
    Aim.ATTACK: later("Judged for attack"),
    Aim.SURVIVAL: later("Judged for survival"),
    Aim.GOAL: later("Judged for the goal"),
    Aim.PUZZLE: later("Judged by the solver"),
}
_KINDS = {
    Kind.TOP_OUT: (later("Lost the game"), later("Another placement would have kept it going.")),
    Kind.MISDROP: (later("Misdrop"), later("One rotation more or less was far better.")),
    Kind.SPIN: (later("Missed a {piece}-spin"), later("The slot was ready, and so was the piece.")),
    Kind.CHAIN: (later("Cut a chain short"), later("A longer chain was within reach.")),
    Kind.WELL: (later("Covered the well"), later("Rows that were ready to clear are now shut.")),
    Kind.HOLE: (later("Left a hole"), later("The piece covers cells that it could have left open.")),
    Kind.BACK_TO_BACK: (later("Broke B2B"), later("This clear ended the back-to-back, which could have gone on.")),
    Kind.CLEAR: (later("Missed a clear"), later("A good clear was there to take.")),
    Kind.BURIED: (later("Buried a hole"), later("There is now more to dig through.")),
    Kind.COLORS: (later("Blocked a match"), later("These colours are in the way of the groups beneath.")),
    Kind.STACK: (later("Spoilt the stack"), later("The next pieces have no good place on it.")),
    Kind.PUZZLE: (later("Lost the solution"), later("Until this piece, the puzzle could still be solved.")),
}
"""The name of each kind of mistake, and a sentence on it."""


def aim_text(aim: Aim) -> str:
    return tr(_AIMS[aim])


def mistake_name(mistake: Mistake) -> str:
    name, _ = _KINDS[mistake.kind]
    return tr(name, piece=mistake.better.search.piece.name)


def explanation(mistake: Mistake) -> str:
    played, better = mistake.turn.played, mistake.better
    _, sentence = _KINDS[mistake.kind]
    appearances = better.search.piece.appearances
    if mistake.kind is Kind.MISDROP and (
        appearances[played.placement.orientation] == appearances[better.placement.orientation]
    ):
        is_left = better.placement.x < played.placement.x
        return (
            tr("One column to the left was far better.") if is_left else tr("One column to the right was far better.")
        )
    return tr(sentence)


def better_text(mistake: Mistake) -> str:
    """A label for the better placement, which says so if it uses hold differently."""
    if mistake.better.holds == mistake.turn.played.holds:
        return tr("Better")
    return tr("Better, with hold") if mistake.better.holds else tr("Better, without hold")
