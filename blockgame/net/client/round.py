"""One round as a client has it: its own seats by the clock, and the others a little behind, from their streams."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from time import perf_counter

from ...bot.paced import PlanFollower
from ...config.problems import Invalid
from ...engine.seat import SeatGame, SeatListener
from ...engine.stream import Forfeit
from ...engine.versus.ranking import ROUND_SECONDS
from ...engine.versus.round import Round
from ...play.clock import tenth_of
from ...play.controls import SeatControls
from ...play.countdown import Countdown
from .. import limits
from ..messages import Batch, Begin, Chunk, Correct, End, Offer
from .own_seat import OwnSeat
from .streams import ConfirmedStream

SeatBots = Callable[[Mapping[int, SeatGame]], Sequence[PlanFollower]]
"""A function that creates the bots for some of the given seats. They replace any that it created before."""

_BEHIND_SECONDS = limits.IDLE_SECONDS + limits.BATCH_SECONDS
"""Other players' games are shown up to this far behind the latest data, so that they move smoothly."""
_CLOCK_SLACK_SECONDS = 0.1
_SLICE_SECONDS = 0.008
"""The most time that catching up may take in one drawn frame."""
_FRAMES_A_STRIDE = 30
_MOST_OPEN_OFFERS = 10_000


class ClientRound:
    """A client's copy of one round. Its methods raise Invalid for a message that no honest server sends."""

    def __init__(self, round_: Round, begin: Begin, own: Sequence[int], at: float) -> None:
        self.round = round_
        self.begin = begin
        self.end: End | None = None
        self.countdown = Countdown(running=begin.seconds < 0, seconds=limits.COUNTDOWN_SECONDS)
        self.streams = [ConfirmedStream(player, len(begin.seats)) for player in round_.players]
        # Once a round is under way, a seat is played only after the server has handed it over with a correction.
        self.own = {seat: OwnSeat(seat) for seat in own} if begin.seconds < 0 else {}
        self.controls = {
            seat: SeatControls(partial(self._in_play, seat), partial(self._run_to_input, seat))
            for seat in own
            if begin.seats[seat].strength is None
        }
        self.seat_bots: SeatBots = lambda _: ()
        self._driven = own
        self._bots: Sequence[PlanFollower] = ()
        self._listener: SeatListener | None = None
        self._starts_at = at - begin.seconds
        self._fps = float(round_.fps)
        self._now = at
        self._slice_ends = 0.0

    @property
    def is_settled(self) -> bool:
        return self.round.over

    def listen(self, listener: SeatListener | None) -> None:
        self._listener = listener
        self.round.listen(listener)

    def take_batch(self, batch: Batch, at: float) -> None:
        if len(batch.frames) not in (0, len(self.streams)) or any(
            seat >= len(self.streams) for seat, _ in batch.inputs
        ):
            raise Invalid("a batch has the wrong seats")
        # The message with the least delay so far gives the best estimate of the server's clock.
        # In play, only a large error is corrected: each correction lengthens the press that it falls in.
        if self._starts_at - (at - batch.seconds) > (0 if self.countdown.is_running else _CLOCK_SLACK_SECONDS):
            self._starts_at = at - batch.seconds
        for seat, text in batch.inputs:
            self.streams[seat].add_entries(text)
        for stream, frames in zip(self.streams, batch.frames, strict=False):
            stream.add_frames(frames)

    def take_offer(self, offer: Offer) -> None:
        if offer.sender >= len(self.streams):
            raise Invalid("an offer comes from no seat")
        if own := self.own.get(offer.seat):
            own.offers.append(offer)
            if len(own.offers) > _MOST_OPEN_OFFERS:
                raise Invalid("there are too many offers")

    def take_correction(self, correct: Correct) -> None:
        if correct.seat not in self._driven:
            raise Invalid("a correction is for another's seat")
        self.own[correct.seat] = OwnSeat(correct.seat, correct.corrections)
        self._bots = ()

    def take_end(self, end: End) -> None:
        if {len(end.places), len(end.checksums)} != {len(self.streams)}:
            raise Invalid("a round's end has the wrong seats")
        self.end = end

    def advance(self, now: float) -> None:
        """Run all games up to `now`. Raises Invalid if the streams do not lead to the result that the server gave."""
        if self.is_settled:
            return
        self._slice_ends = perf_counter() + _SLICE_SECONDS
        if self.end:
            self._settle(self.end)
            return
        self._take_up_own_seats()
        frames_before = self.round.frame
        self._run_seats(list(self.own), now)
        self.round.frame = self._frame_at(now)
        self._follow_streams(self.round.frame - frames_before)
        self.round.follow()

    def _run_seats(self, seats: Sequence[int], now: float) -> None:
        """Run the frames that are due. An online game is never paused, so lost time is made up."""
        self._now = max(self._now, now)
        if self.end:
            return
        self._count_down()
        until = perf_counter() + _SLICE_SECONDS
        due = self._frame_at(self._now)
        bots = {id(bot.game): bot for bot in self._bots}
        for own in [self.own[seat] for seat in seats if seat in self.own]:
            player = own.player
            if player is None:
                continue
            bot = bots.get(id(player.game))
            own.take_offers()
            while player.game.frame < due and not player.game.over:
                if bot:
                    bot.act()
                player.run_to(player.game.frame + 1)
                if perf_counter() > until:
                    break

    def _run_to_input(self, seat: int, now: float) -> int:
        """Run a seat's frames before an input, and return the tenth of its next frame at which that comes."""
        self._run_seats([seat], now)
        player = self._in_play(seat)
        return tenth_of((self._now - self._starts_at) * self._fps - player.game.frame) if player else 0

    def chunks(self, seconds_since_sent: float) -> list[Chunk]:
        """What to send to the server now. If any own seat is due, they all go."""
        if self.end or not any(own.is_due(seconds_since_sent) for own in self.own.values()):
            return []
        return [chunk for own in self.own.values() if (chunk := own.chunk())]

    def forfeit_bots(self) -> None:
        """Forfeit the seats of this machine's bots, for when their worker processes have failed."""
        self._bots = ()
        self.seat_bots = lambda _: ()
        for seat, own in self.own.items():
            if own.player and seat not in self.controls:
                own.player.apply(Forfeit(own.player.game.frame))

    def show_confirmed(self) -> None:
        """Put the server's version of each own seat in place of the one that ran here."""
        self.own = {}
        self._bots = ()
        self.round.players = [stream.player for stream in self.streams]

    def catch_up(self) -> None:
        """Play every stream to its end, however long that takes."""
        self.show_confirmed()
        self.listen(None)
        for stream in self.streams:
            stream.play_to(stream.frame)
        if self.end:
            self._settle(self.end)

    def _frame_at(self, now: float) -> int:
        seconds = min(now - self._starts_at, ROUND_SECONDS + limits.AHEAD_SECONDS)
        return max(0, int(seconds * self._fps))

    def _count_down(self) -> None:
        if self.countdown.is_running:
            self.countdown.set(self._starts_at - self._now)
            if not self.countdown.is_running:
                for controls in self.controls.values():
                    controls.start()

    def _take_up_own_seats(self) -> None:
        waiting = [own for own in self.own.values() if own.player is None]
        for own in waiting:
            stream = self.streams[own.number]
            if self._catch_up_in_time(stream, stream.frame):
                self.round.players[own.number] = own.take_up(stream.player)
                if own.number in self.controls:
                    self.controls[own.number].start()
        if waiting and all(own.player for own in self.own.values()):
            self.listen(self._listener)
            self._seat_bots()

    def _seat_bots(self) -> None:
        players = {seat: own.player for seat, own in self.own.items() if own.player}
        for seat, player in players.items():
            if seat not in self.controls:  # a new bot does not know which keys the last one held
                player.release_all()
        self._bots = self.seat_bots(players)

    def _follow_streams(self, frames_passed: int) -> None:
        buffer = int(_BEHIND_SECONDS * self._fps)
        for stream in self.streams:
            if not stream.is_caught_up:
                self._catch_up_in_time(stream, max(stream.player.game.frame + frames_passed, stream.frame - buffer))

    def _catch_up_in_time(self, stream: ConfirmedStream, frame: int) -> bool:
        """Play a stream up to `frame`, skipping the events of a long stretch. Returns False if time ran out first."""
        game = stream.player.game
        while frame - game.frame > _FRAMES_A_STRIDE and game.frame < stream.frame and not game.over:
            if perf_counter() > self._slice_ends:
                return False
            listener = game.listener
            game.listener = None
            stream.play_to(game.frame + _FRAMES_A_STRIDE)
            game.listener = listener
        stream.play_to(frame)
        return True

    def _settle(self, end: End) -> None:
        if not all(self._catch_up_in_time(stream, stream.frame) for stream in self.streams):
            return
        self.show_confirmed()
        self.countdown.skip()
        self.round.frame = end.frames
        self.round.review()
        if self.round.places != end.places or [game.checksum() for game in self.round.games] != end.checksums:
            raise Invalid("its streams do not lead to its result")

    def _in_play(self, seat: int) -> SeatGame | None:
        own = self.own.get(seat)
        return own.player if own and not self.countdown.is_running and not self.end else None
