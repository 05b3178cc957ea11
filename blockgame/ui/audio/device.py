"""What effects and music both need to know of the audio device."""

import pyglet


def has_device() -> bool:
    driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
    return driver is not None and type(driver).__name__ != "SilentDriver"


def gain(per_cent: int) -> float:
    """The ear hears ratios."""
    return (per_cent / 100) ** 2
