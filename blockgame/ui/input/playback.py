"""The keys that pause a playback and change its speed, in every view that has one."""

from ...language import tr, tr_as
from ...play.clock import PlaybackClock
from .navigation import Nav


def steer_playback(clock: PlaybackClock, nav: Nav) -> None:
    if nav is Nav.ACCEPT:
        clock.paused = not clock.paused
    elif nav is Nav.UP:
        clock.change_speed(1)
    elif nav is Nav.DOWN:
        clock.change_speed(-1)


def pause_label(clock: PlaybackClock, *, finished: bool = False) -> str:
    """What the pause key does now."""
    if finished:
        return tr("Again")
    return tr_as("playback", "Play") if clock.paused else tr("Pause")
