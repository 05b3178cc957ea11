"""Explaining common typing mistakes: another keyboard's punctuation, and units or separators in numbers."""

import re
import unicodedata
from fractions import Fraction

from ..language import tr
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


def lookalike_error(text: str) -> str | None:
    """An error message for the first character that is a look-alike of an ASCII character, or None."""
    for char in text:
        if char.isascii():
            continue
        name = f"U+{ord(char):04X}, {unicodedata.name(char, 'unnamed').lower()}"
        if char.isspace():
            return tr("there is an unusual space ({name}); type a plain space instead", name=name)
        if unicodedata.category(char) == "Cf":
            return tr("there is an invisible character ({name}); delete it", name=name)
        meant = _TYPED_FOR.get(char) or unicodedata.normalize("NFKC", char)
        if meant in ('"', "'"):
            return tr(
                "{char} ({name}) is not a quote here; type straight quotes, {meant}, instead",
                char=char,
                name=name,
                meant=meant,
            )
        if meant.isascii():
            return tr('"{char}" ({name}) is not read here; type "{meant}" instead', char=char, name=name, meant=meant)
    return None


def number_error(text: str) -> str | None:
    """An error message if the text would be a number but for a unit or a separator, or None."""
    if clock := _CLOCK.search(text):
        seconds = Fraction(0)
        for part in clock[0].split(":"):
            seconds = seconds * 60 + Fraction(part)
        return tr('{clock} is a time with ":"; {advice}', clock=quoted(clock[0]), advice=_duration_advice(seconds))
    if mixed := _MINUTES_AND_SECONDS.search(text):
        seconds = Fraction(60 * int(mixed["minutes"]) + int(mixed["seconds"]))
        return tr(
            "{mixed} has units of minutes and seconds; {advice}",
            mixed=quoted(mixed[0]),
            advice=_duration_advice(seconds),
        )
    if grouped := _GROUPED.search(text):
        return _grouping_error(grouped[0], grouped["mark"])
    if _DECIMAL_COMMA.fullmatch(text):
        return tr("{text} is ambiguous; write it with a decimal point and no commas", text=quoted(text))
    if (measure := _WITH_UNIT.search(text)) and not lookalike_error(measure["unit"].strip("％ー")):
        advice = _unit_advice(Fraction(measure["number"]), measure["unit"].casefold())
        return tr(
            "{measure} has the unit {unit}; {advice}",
            measure=quoted(measure[0]),
            unit=quoted(measure["unit"]),
            advice=advice,
        )
    return lookalike_error(text)


def _grouping_error(written: str, mark: str) -> str:
    name = tr("a space") if mark.isspace() else tr("a comma") if mark == "," else quoted(mark)
    return tr(
        "{written} has {name} as a thousands separator; write {plain}",
        written=quoted(written),
        name=name,
        plain=written.replace(mark, ""),
    )


def _unit_advice(number: Fraction, unit: str) -> str:
    if unit in _SECONDS_IN:
        return _duration_advice(number * _SECONDS_IN[unit])
    if unit in _MULTIPLES:
        return tr("write {number}", number=_short(number * _MULTIPLES[unit]))
    if unit in ("%", "％"):
        return tr(
            "write {number}, or {percent} if the key counts per cent",
            number=_short(number / 100),
            percent=_short(number),
        )
    return tr("write the number alone, {number}", number=_short(number))


def _duration_advice(seconds: Fraction) -> str:
    return tr(
        "write a plain number: {frames} if the key counts frames (at {fps} a second), "
        "{seconds} if seconds, {milliseconds} if milliseconds",
        frames=_short(seconds * _USUAL_FPS),
        fps=_USUAL_FPS,
        seconds=_short(seconds),
        milliseconds=_short(seconds * 1000),
    )


def _short(number: Fraction) -> str:
    return f"{float(number):.4f}".rstrip("0").rstrip(".")
