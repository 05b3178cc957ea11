"""Verifying a replay: playing it again without a window, to see whether it ends as it says."""

from typing import cast

from ..engine.stream import Cursor
from ..engine.versus.lockstep import LockstepRound
from ..engine.versus.match import Match
from ..engine.versus.round import Round
from ..storage.replay import Replay, Result, RoundReplay
from .playback import Playback


def rerun(replay: Replay) -> Result:
    """Play a single-player replay's inputs again, and return the result that they really give."""
    [player] = replay.new_round(0).players
    player.play_to(replay.result.frames, Cursor(replay.stream))
    return Result.of(player.game)


def rerun_match(replay: Replay) -> tuple[Match, list[int]]:
    """Play a match's replay again. Returns the match, and the numbers of the rounds that differ from the record."""
    match = Match(replay.seats, replay.seed, replay.wins_needed, replay.edition)
    wrong = []
    for index, recorded in enumerate(replay.rounds):
        match.round = _rerun_round(replay, index)
        if not _went_as_recorded(match.round, recorded):
            wrong.append(index + 1)
        if match.round.over:
            match.count_round()
    return match, wrong


def _rerun_round(replay: Replay, index: int) -> Round:
    """Play one round again, each seat to its own last frame, since online some seats get further than others."""
    recorded = replay.rounds[index]
    round_ = replay.new_round(index)
    if isinstance(round_, LockstepRound):  # its seats cannot run alone
        playback = Playback(replay)
        playback.go_to_round(index)
        playback.seek(recorded.frames)
        return cast(Round, playback.round)
    assert isinstance(round_, Round)
    for player, seat in zip(round_.players, recorded.seats, strict=True):
        player.play_to(seat.result.frames, Cursor(seat.stream))
    round_.frame = recorded.frames
    round_.review()
    return round_


def _went_as_recorded(round_: Round, recorded: RoundReplay) -> bool:
    games_agree = all(
        Result.of(game) == seat.result and seat.checksum in ("", game.checksum())
        for game, seat in zip(round_.games, recorded.seats, strict=True)
    )
    return games_agree and (not recorded.places or tuple(round_.places) == recorded.places)
