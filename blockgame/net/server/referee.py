"""The referee of one round. It plays every stream again, so attacks, top-outs and ranks come from its own copies."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from ...engine.versus.round import Round
from .. import limits
from ..crossing import OpenOffer
from ..messages import Batch, Begin, Chunk, Correct, Correction, End, FromServer, Offer
from ..refusals import Refused
from .seat import Mismatch, ServerSeat

_BATCH_CHARACTERS = 64 * limits.KIB


class Audience(Protocol):
    def tell(self, member: int, message: FromServer) -> None: ...

    def tell_all(self, message: FromServer) -> None: ...


class Referee:
    def __init__(
        self, round_: Round, begin: Begin, audience: Audience, has_time: Callable[[], bool], now: float
    ) -> None:
        self.round = round_
        self.begin = begin
        self.end: End | None = None
        self.characters = 0
        """The total length of the stream text published so far."""
        self.offered = 0
        """The total rows of garbage offered to the seats in this round."""
        self._audience = audience
        self._starts_at = now - begin.seconds
        self._now = now
        self._has_time = has_time
        self._batch_at = now
        self._checksums: list[str] = []
        self._fps = float(round_.fps)
        self._first_served = 0
        self.seats = [
            ServerSeat(player, seated.driver, len(begin.seats), self._starts_at)
            for player, seated in zip(round_.players, begin.seats, strict=True)
        ]

    def seconds(self, now: float) -> float:
        return round(min(now - self._starts_at, limits.RETURN_SECONDS + float(self.round.closing_time)), 3)

    @property
    def lag(self) -> float:
        """The most seconds by which the server's copy of a game is behind its client."""
        return max(seat.lag for seat in self.seats)

    def play(self, member: int, chunks: list[Chunk], now: float) -> None:
        """Take a client's latest inputs."""
        self._now = now
        for chunk in chunks:
            if chunk.seat >= len(self.seats) or self.seats[chunk.seat].driver != member:
                raise Refused("unreadable", "the seat is not this client's", final=True)
            if not self.round.over:
                self._take(chunk)

    def leave(self, member: int) -> None:
        """Forfeit the seats of a member who has left. The attacks that they have made still count."""
        for seat in self.seats:
            if seat.driver == member and not self.round.over:
                seat.forfeit()

    def tick(self, now: float) -> None:
        self._now = now
        if not self.round.over and (now >= self._batch_at or any(seat.has_work for seat in self.seats)):
            self._run_round()
        if self.round.over:
            self._end_round()

    def history(self, now: float) -> Iterator[FromServer]:
        """The messages that repeat the round so far, for a member who joins late or reconnects."""
        begin = self.begin
        seconds = self.seconds(now)
        yield Begin(begin.round, begin.match, begin.index, begin.seed, begin.rules, begin.seats, begin.wins, seconds)
        for number, seat in enumerate(self.seats):
            for text in _joined(seat.texts):
                yield Batch(begin.round, seconds, [], [(number, text)])
        yield Batch(begin.round, seconds, [seat.published_frame for seat in self.seats])
        if self.end:
            yield self.end

    def welcome_back(self, member: int, now: float) -> None:
        """Hand a reconnected member's seats back, at the server's frame. Send them the `history` first."""
        self._now = now
        for number, seat in enumerate(self.seats):
            if seat.driver == member:
                self._correct(number, "returned")

    def _run_round(self) -> None:
        seconds = self.seconds(self._now)
        count = len(self.seats)
        self._first_served += 1  # so that, where time is short, no seat is always last
        for turn in range(count):
            self._look_after((self._first_served + turn) % count, seconds)
        self.round.frame = max(0, int(seconds * self._fps))
        self.round.review()
        if self._now >= self._batch_at or self.round.over:
            self._batch_at = max(self._batch_at + limits.BATCH_SECONDS, self._now)
            self._publish(only_if_new=seconds > 0)  # in the countdown, clients set their clocks by the batches

    def _end_round(self) -> None:
        games = self.round.games
        while len(self._checksums) < len(games) and self._has_time():
            self._checksums.append(games[len(self._checksums)].checksum())
        if len(self._checksums) == len(games):
            self.end = End(self.begin.round, self.round.frame, self.round.places, self._checksums)
            self._audience.tell_all(self.end)

    def _take(self, chunk: Chunk) -> None:
        seat = self.seats[chunk.seat]
        if seat.is_unmanned:
            self._correct(chunk.seat, "behind")
        if chunk.corrections != seat.corrections:
            return
        seat.heard_at = max(seat.heard_at, self._now)
        try:
            seat.accept(chunk, self._now - self._starts_at, self._now)
        except Refused as refused:
            self._put_out(chunk.seat, refused)
        self._work(chunk.seat)

    def _work(self, number: int) -> None:
        try:
            self.seats[number].work(partial(self._route, number), self._has_time)
        except Mismatch:
            self._correct(number, "checksum")
        except Refused as refused:
            self._put_out(number, refused)

    def _look_after(self, number: int, seconds: float) -> None:
        seat = self.seats[number]
        if seat.has_work:
            self._work(number)
        if seat.player.game.over:
            return
        if self._now - seat.heard_at > limits.RETURN_SECONDS:
            seat.forfeit()
            return
        if not seat.is_unmanned and not seat.has_work and self._is_stalling(seat, seconds):
            seat.is_unmanned = True
            seat.player.release_all()
        if seat.is_unmanned and self._has_time():
            seat.take_offers()
            seat.run_to(int(seconds * seat.fps), partial(self._route, number), self._has_time)

    def _is_stalling(self, seat: ServerSeat, seconds: float) -> bool:
        if self._now - seat.corrected_at <= limits.BEHIND_SECONDS:  # it needs a moment to catch up
            return False
        offers = seat.open.offers
        leaves_an_offer = bool(offers) and self._now - offers[0].made_at > limits.BEHIND_SECONDS
        return leaves_an_offer or seconds - seat.claimed_frame / seat.fps > limits.BEHIND_SECONDS

    def _route(self, sender: int) -> None:
        seat = self.seats[sender]
        for rows in seat.player.take_attacks():
            left = seat.open.cancel(rows) if seat.player.game.current_rules.attack.cancel else rows
            for attack in self.round.aimed(sender, left) if left else ():
                self._offer(sender, attack.target, self.round.as_delivered(attack))

    def _offer(self, sender: int, target: int, rows: int) -> None:
        seat = self.seats[target]
        if not rows or seat.player.game.over:
            return
        offer = OpenOffer(sender, rows, self._now)
        seat.open.offers.append(offer)
        self.offered += rows
        if not seat.is_unmanned:
            self._send_offer(target, offer)

    def _send_offer(self, number: int, offer: OpenOffer) -> None:
        seat = self.seats[number]
        seen = seat.player.game.state.garbage_queue.sent
        self._audience.tell(seat.driver, Offer(self.begin.round, number, offer.sender, offer.rows, seen))

    def _put_out(self, number: int, refused: Refused) -> None:
        seat = self.seats[number]
        if not seat.player.game.over:
            self._audience.tell(seat.driver, refused.message)
        seat.forfeit()
        self._correct(number, "out")

    def _correct(self, number: int, why: Correction) -> None:
        seat = self.seats[number]
        self._publish(only_if_new=True)
        seat.start_over(max(self._now, self._starts_at))
        self._audience.tell(seat.driver, Correct(self.begin.round, number, seat.corrections, why))
        for offer in seat.open.offers:
            self._send_offer(number, offer)

    def _publish(self, *, only_if_new: bool = False) -> None:
        """Send the room every seat's new frames and inputs, in several batches if one would be too large."""
        frames = []
        inputs: list[tuple[int, str]] = []
        size = 0
        seconds = self.seconds(self._now)
        for number, seat in enumerate(self.seats):
            more_frames, text = seat.publish()
            frames.append(more_frames)
            if not text:
                continue
            if size > _BATCH_CHARACTERS:
                self._audience.tell_all(Batch(self.begin.round, seconds, [], inputs))
                inputs = []
                size = 0
            inputs.append((number, text))
            size += len(text)
            self.characters += len(text)
        if inputs or any(frames) or not only_if_new:
            self._audience.tell_all(Batch(self.begin.round, seconds, frames, inputs))


def _joined(texts: list[str]) -> Iterator[str]:
    """The parts of a stream, joined into as few as fit a batch each."""
    group: list[str] = []
    size = 0
    for text in texts:
        group.append(text)
        size += len(text)
        if size > _BATCH_CHARACTERS:
            yield " ".join(group)
            group = []
            size = 0
    if group:
        yield " ".join(group)
