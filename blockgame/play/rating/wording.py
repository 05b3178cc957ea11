"""A rating's answers as sentences, for both the terminal and the workshop."""

from ...language import tr
from .games import MOST_PIECES_FOR_A_GOAL
from .rating import FEWEST_PLACEMENTS, Blame, Rating

_MOST_NAMES = 6


def hardness(rating: Rating) -> str:
    if rating.median is None:
        return tr("No game has ended yet.")
    return tr("The bot lasts {median} pieces in its median game.", median=f"{rating.median:,}")


def without(blame: Blame) -> str:
    """What leaving a piece out does. Empty until that is known."""
    if blame.without is None:
        return ""
    if blame.hurts:
        return tr("Without it, the bot lasts {median}: a clear gain.", median=f"{blame.without:,}")
    return tr("Without it, the bot lasts {median}: no clear gain.", median=f"{blame.without:,}")


def why_no_worst(rating: Rating) -> str:
    """What to say where no piece is blamed."""
    if len(rating.rules.pieces) == 1:
        return tr("The set has only one piece.")
    if rating.lengths and not rating.made_holes:
        return tr("No piece made a hole.")
    return tr("No piece that makes holes has been placed {count} times, so none is blamed.", count=FEWEST_PLACEMENTS)


def fairness(rating: Rating) -> list[str]:
    sentences = []
    lengths = rating.lengths
    if rating.quartiles and lengths[0] == lengths[-1]:
        sentences.append(tr("Every game is equally long."))
    elif quartiles := rating.quartiles:
        low, high, shortest, longest = (f"{length:,}" for length in (*quartiles, lengths[0], lengths[-1]))
        text = tr("Half of the games last {low} to {high} pieces, and all of them {shortest} to {longest}.")
        sentences.append(text.format(low=low, high=high, shortest=shortest, longest=longest))
    if rating.median is not None and rating.median < len(rating.rules.pieces):
        sentences.append(tr("The set has more pieces than a game lasts, so some of them never come."))
    elif wait := rating.longest_wait:
        sentences.append(tr("The longest wait was for {name}: {count} pieces without it.", name=wait[0], count=wait[1]))
    return sentences


def goal(rating: Rating) -> str:
    """How the bot fared with the goal. Empty if there is none, or if it was never reached."""
    result = rating.goal
    if result is None or result.seconds is None:
        return ""
    text = tr("Without the garbage, the bot reached the goal in {won} of {games} games, typically in {seconds} s.")
    return text.format(won=result.won, games=result.games, seconds=f"{result.seconds:,.0f}")


def impossibilities(rating: Rating) -> list[str]:
    sentences = []
    if rating.never_cleared:
        sentences.append(tr("It never cleared anything.") if rating.rules.match else tr("It never cleared a row."))
    if rating.survey and rating.survey.cannot_spawn:
        sentences.append(tr("{names} cannot spawn: there is no room.", names=_listed(rating.survey.cannot_spawn)))
    if rating.survey and rating.survey.cannot_rotate:
        sentences.append(tr("{names} cannot rotate anywhere.", names=_listed(rating.survey.cannot_rotate)))
    if (result := rating.goal) and not result.won:
        text = tr("The goal was never reached, in {games} games of up to {pieces} pieces without the garbage.")
        sentences.append(text.format(games=result.games, pieces=f"{MOST_PIECES_FOR_A_GOAL:,}"))
    return sentences


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMES]) + ("…" if len(names) > _MOST_NAMES else "")
