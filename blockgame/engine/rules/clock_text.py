"""A time as a stopwatch shows it."""

_ROUNDING = 1e-6


def ticks_in(seconds: float, decimals: int = 2) -> int:
    """A time in whole hundredths of a second (or units of 10**-decimals), rounded down as on a stopwatch."""
    return int(seconds * 10**decimals + _ROUNDING)


def clock(seconds: float, decimals: int = 2) -> str:
    """A time as 1:05.30."""
    whole, fraction = divmod(ticks_in(seconds, decimals), 10**decimals)
    minutes, whole = divmod(whole, 60)
    text = f"{minutes}:{whole:02}"
    return f"{text}.{fraction:0{decimals}}" if decimals else text
