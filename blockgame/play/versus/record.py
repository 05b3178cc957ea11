"""The record of a match that one person played against bots."""

from datetime import datetime

from ...config.problems import printable
from ...engine.versus.match import Match
from ...storage.fingerprint import fingerprint, versus_fingerprint
from ...storage.match_records import MatchRecord
from .lineup import Bot, Lineup, Person


def record_of(lineup: Lineup, match: Match, replay_name: str | None) -> MatchRecord | None:
    """The record of a match, or None unless exactly one person played and has won or lost.

    Leaving a one-round match without teams after being knocked out counts as a loss.
    """
    people = [seat for seat, entrant in enumerate(lineup.entrants) if isinstance(entrant, Person)]
    if len(people) != 1:
        return None
    seat = people[0]
    player = match.round.players[seat]
    has_team = bool(lineup.rules.versus.teams)
    left_when_out = not match.round.over and player.game.over and not player.game.won and not has_team
    if not match.winners and not (left_when_out and match.wins_needed == 1):
        return None
    score = match.scores[seat]
    seconds, attack, pieces = score.seconds, score.attack, score.pieces
    rounds = match.rounds_done - match.draws
    if not match.round.over:  # the scores do not have this round yet
        seconds += player.game.frame / player.fps
        attack += player.game.state.garbage_queue.made
        pieces += player.game.placed
        rounds += 1
    opponent, strength = _opponent(lineup)
    return MatchRecord(
        played_at=datetime.now().astimezone().isoformat(timespec="seconds"),
        title=printable(lineup.rules.name),
        fingerprint=fingerprint(lineup.rules, lineup.rules.levels.start),
        their_fingerprint=fingerprint(lineup.other_rules, lineup.other_rules.levels.start),
        seats=len(lineup.entrants),
        opponent=opponent,
        strength=strength,
        won=seat in match.winners,
        rounds_won=score.wins,
        rounds_lost=rounds - score.wins,
        seconds=float(seconds),
        attack=attack,
        pieces=pieces,
        replay=replay_name,
        versus=versus_fingerprint(lineup.rules),
    )


def _opponent(lineup: Lineup) -> tuple[str, int | None]:
    bots = {entrant for entrant in lineup.entrants if not isinstance(entrant, Person)}
    if len(bots) != 1:
        return "", None
    bot = bots.pop()
    if isinstance(bot, Bot) and bot.pps == Bot(bot.strength).pps:
        return bot.name, bot.strength
    return printable(bot.name), None
