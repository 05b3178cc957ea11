"""Whether there is an audio device, and how a volume setting becomes a gain."""

import pyglet


def has_device() -> bool:
    driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
    return driver is not None and type(driver).__name__ != "SilentDriver"


def gain(per_cent: int) -> float:
    """The gain for a volume setting. Squared, because loudness is not heard on a linear scale."""
    return (per_cent / 100) ** 2
