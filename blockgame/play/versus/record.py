"""Making the record of a match, and keeping it and the replay up to date while the match is played."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime

from ...config.problems import printable
from ...engine.versus.round import winners_by
from ...storage import StorageError
from ...storage.fingerprint import fingerprint, versus_fingerprint
from ...storage.match_records import DECIDED, DRAW, UNFINISHED, MatchRecord, Player, SeatStats
from ...storage.records import Records
from ...storage.replay import Replay
from ..saving import MatchSaver
from .lineup import Bot, Lineup, Person
from .round_stats import MatchWithStats


class MatchKeeper:
    """Saves a match's replay and its record. `describe` makes the record as the match now stands.

    The record is written before the first round and after each round, so that a killed game leaves one. It is never
    written during play, because waiting for the disk could cost a frame.
    """

    def __init__(
        self,
        match: MatchWithStats,
        describe: Callable[[], MatchRecord],
        records: Records,
        report: Callable[[str], None],
    ) -> None:
        self._match = match
        self._describe = describe
        self._records = records
        self._report = report
        self._saver = MatchSaver.among_replays(match.seats[0].rules, report)
        self._rounds_written: int | None = None

    def save_if_due(self, now: float, so_far: Callable[[], Replay]) -> None:
        if self._rounds_written != self._match.rounds_done:
            self._rounds_written = self._match.rounds_done
            self._write(replace(self._describe(), replay=self._saver.path.name))
        self._saver.save_if_due(now, so_far)

    def finish(self, replay: Replay) -> bool:
        """Save the match for the last time, and return whether its replay was written.

        A match in which no frame was played leaves neither a replay nor a record.
        """
        is_written = self._saver.finish(replay)
        name = self._saver.path.name if is_written else None
        self._write(replace(self._describe(), replay=name) if replay.rounds else None)
        return is_written

    def _write(self, record: MatchRecord | None) -> None:
        try:
            if record:
                self._records.add_match(record, replacing=self._saver.path.name)
            else:
                self._records.remove_match(self._saver.path.name)
        except StorageError as error:
            self._report(str(error))


def local_record(lineup: Lineup, match: MatchWithStats) -> MatchRecord:
    """The record of a match at this machine, without its replay's name."""
    people = [seat for seat, entrant in enumerate(lineup.entrants) if isinstance(entrant, Person)]
    record = _record(match, people)
    bots = {entrant for entrant in lineup.entrants if not isinstance(entrant, Person)}
    if len(people) != 1 or len(bots) != 1:
        return record
    bot = bots.pop()
    strength = bot.strength if isinstance(bot, Bot) and bot.pps == Bot(bot.strength).pps else None
    return replace(record, opponent=printable(bot.name), strength=strength)


def online_record(match: MatchWithStats, own_seat: int | None, *, was_ended_by_room: bool) -> MatchRecord:
    """The record of a match in a room, without its replay's name.

    A room may end a match before anyone has won enough rounds. Whoever leads then has won, as the results say.
    """
    people = [] if own_seat is None else [own_seat]
    others = [seat.name for number, seat in enumerate(match.seats) if number != own_seat]
    record = replace(_record(match, people), online=True, opponent=others[0] if len(others) == 1 else "")
    if was_ended_by_room:
        return replace(record, won=own_seat in match.leaders, ending=DECIDED if match.leaders else DRAW)
    return record


def _record(match: MatchWithStats, people: Sequence[int]) -> MatchRecord:
    """The record of any match. A one-round match counts as decided once the people here have their places."""
    players = [
        Player(printable(seat.name), team, number in people, rounds)
        for number, (seat, team, rounds) in enumerate(
            zip(match.seats, match.round.teams, match.stats_by_seat(), strict=True)
        )
    ]
    own_seat = people[0] if people else 0
    rounds = players[own_seat].rounds
    total = SeatStats.total(rounds)
    winners = match.winners
    wins = match.scores[own_seat].wins - match.seats[own_seat].wins
    decided_rounds = match.rounds_done - match.draws
    is_decided = bool(winners)
    if match.has_round_under_way and match.wins_needed == 1 and people:
        places = [player.rounds[-1].place for player in players]
        if all(places[seat] for seat in people):
            winners = winners_by(places, match.round.teams)
            wins += own_seat in winners
            decided_rounds += 1
            is_decided = True
    rules, their_rules = match.seats[0].rules, match.seats[1].rules
    return MatchRecord(
        played_at=datetime.now().astimezone().isoformat(timespec="seconds"),
        title=printable(rules.name),
        fingerprint=fingerprint(rules, rules.levels.start),
        their_fingerprint=fingerprint(their_rules, their_rules.levels.start),
        seats=len(players),
        opponent="",
        strength=None,
        won=bool(people) and own_seat in winners,
        rounds_won=wins,
        rounds_lost=decided_rounds - wins,
        seconds=float(total.seconds),
        attack=total.attack,
        pieces=total.pieces,
        replay=None,
        versus=versus_fingerprint(rules),
        people=len(people),
        ending=DECIDED if is_decided else UNFINISHED,
        players_json=json.dumps(players, separators=(",", ":")),
    )
