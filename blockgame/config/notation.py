"""Naming what people write from habit: another keyboard's punctuation, units, and separators in numbers."""

import re
import unicodedata
from fractions import Fraction

from .problems import quoted

# Unicode's own compatibility forms cover the full-width characters; these are the rest.
_TYPED_FOR = {
    **dict.fromkeys("【〔〖", "["),
    **dict.fromkeys("】〕〗", "]"),
    **dict.fromkeys("“”„«»「」『』″", '"'),
    **dict.fromkeys("‘’‚′´", "'"),
    **dict.fromkeys("、､،", ","),
    **dict.fromkeys("。｡٫", "."),
    **dict.fromkeys("−–—‐‑ー", "-"),
    **dict.fromkeys("×✕·∗", "*"),
    **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("《〈", "<"),
    **dict.fromkeys("》〉→", ">"),
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "²": "**2",
    "³": "**3",
}
_USUAL_FPS = 60
_SECONDS_IN = {
    **dict.fromkeys(("ms", "msec", "millisecond", "milliseconds", "毫秒", "ミリ秒", "мс"), Fraction(1, 1000)),
    **dict.fromkeys(("f", "fr", "frame", "frames", "tick", "ticks", "帧", "フレーム"), Fraction(1, _USUAL_FPS)),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds", "秒", "с"), Fraction(1)),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes", "分", "分钟", "мин"), Fraction(60)),
    **dict.fromkeys(("h", "hr", "hour", "hours", "小时"), Fraction(3600)),
}
_MULTIPLES = {"k": 1000, "千": 1000, "万": 10_000, "million": 1_000_000}

_START = r"(?<![\w.])"
_CLOCK = re.compile(rf"{_START}\d{{1,4}}(:\d\d){{1,2}}(\.\d{{1,6}})?(?!\d)")
_MINUTES_AND_SECONDS = re.compile(rf"{_START}(?P<minutes>\d{{1,4}}) ?(m|min|分|') ?(?P<seconds>\d\d?)(?!\d) ?[s秒]?")
_GROUPED = re.compile(
    rf"{_START}[1-9]\d{{0,2}}(?P<mark>[,，'’\s]|\.(?=\d{{3}}[.,]))\d{{3}}((?P=mark)\d{{3}}){{0,5}}(?!\d)"
)
_DECIMAL_COMMA = re.compile(r"[-+]?[\d.]+,[\d.,]+")
_WITH_UNIT = re.compile(
    rf"{_START}(?P<number>\d{{1,15}}/[1-9]\d{{0,14}}|\d{{0,15}}\.?\d{{1,15}})\s*"
    r"(?!if\b|else\b|and\b|or\b|e[-+]?\d)(?P<unit>[^\W\d_]+|[%％](?!\s*[\w(]))"
)


def lookalike_fault(text: str) -> str | None:
    """Names the first character that stands for one on an English keyboard."""
    for char in text:
        if char.isascii():
            continue
        name = f"U+{ord(char):04X}, {unicodedata.name(char, 'unnamed').lower()}"
        if char.isspace():
            return f"there is an unusual space ({name}); type a plain space instead"
        if unicodedata.category(char) == "Cf":
            return f"there is an invisible character ({name}); delete it"
        meant = _TYPED_FOR.get(char) or unicodedata.normalize("NFKC", char)
        if meant in ('"', "'"):
            return f"{char} ({name}) is not a quote here; type straight quotes, {meant}, instead"
        if meant.isascii():
            return f'"{char}" ({name}) is not read here; type "{meant}" instead'
    return None


def number_fault(text: str) -> str | None:
    """Names the unit or the separator in a text that could not be read as a number or a formula."""
    if clock := _CLOCK.search(text):
        seconds = Fraction(0)
        for part in clock[0].split(":"):
            seconds = seconds * 60 + Fraction(part)
        return f'{quoted(clock[0])} is a time with ":"; {_duration_advice(seconds)}'
    if mixed := _MINUTES_AND_SECONDS.search(text):
        seconds = Fraction(60 * int(mixed["minutes"]) + int(mixed["seconds"]))
        return f"{quoted(mixed[0])} has units of minutes and seconds; {_duration_advice(seconds)}"
    if grouped := _GROUPED.search(text):
        return _grouping_fault(grouped[0], grouped["mark"])
    if _DECIMAL_COMMA.fullmatch(text):
        return f"{quoted(text)} is ambiguous; write it with a decimal point and no commas"
    if (measure := _WITH_UNIT.search(text)) and not lookalike_fault(measure["unit"].strip("％ー")):
        advice = _unit_advice(Fraction(measure["number"]), measure["unit"].casefold())
        return f"{quoted(measure[0])} has the unit {quoted(measure['unit'])}; {advice}"
    return lookalike_fault(text)


def _grouping_fault(written: str, mark: str) -> str:
    name = "a space" if mark.isspace() else "a comma" if mark == "," else quoted(mark)
    return f"{quoted(written)} has {name} as a thousands separator; write {written.replace(mark, '')}"


def _unit_advice(number: Fraction, unit: str) -> str:
    if unit in _SECONDS_IN:
        return _duration_advice(number * _SECONDS_IN[unit])
    if unit in _MULTIPLES:
        return f"write {_short(number * _MULTIPLES[unit])}"
    if unit in ("%", "％"):
        return f"write {_short(number / 100)}, or {_short(number)} if the key counts per cent"
    return f"write the number alone, {_short(number)}"


def _duration_advice(seconds: Fraction) -> str:
    return (
        f"write a plain number: {_short(seconds * _USUAL_FPS)} if the key counts frames (at {_USUAL_FPS} a second), "
        f"{_short(seconds)} if seconds, {_short(seconds * 1000)} if milliseconds"
    )


def _short(number: Fraction) -> str:
    return f"{float(number):.4f}".rstrip("0").rstrip(".")
