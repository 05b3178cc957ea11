"""The player's settings: a TOML file that they may also edit."""

import re
import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..atomic import exclusively, write_atomically
from ..config.locate import fold
from ..config.problems import Problem, RulesetError, quoted, suggestion
from ..config.schema import keys_of
from ..config.source import Source, read_file
from ..config.toml_text import key_text, value_text
from ..config.validate import Table, instantiate, validate
from ..engine.rules.declare import Named, key
from ..engine.rules.inputs import Handling
from ..engine.rules.tables import MAX_LEVEL, MAX_SEATS
from ..language import tr
from . import StorageError

FORMAT = 1
UNNAMED_KEY = re.compile(r"(.*)@([0-9]{1,9})")
"""Matches the name given to a key that the window system cannot name: its label, "@", and its scan code."""
_NOT_UNICODE = re.compile(r"[\ud800-\udfff]")
"""Matches the surrogates that Python uses for bytes of a file name that are not valid in the system's encoding."""
_SPARE_MODIFIER = "LOPTION" if sys.platform == "darwin" else "LCTRL"
"""The modifier bound to rotate anticlockwise. On a Mac it is Option, because Ctrl with an arrow switches desktop."""
_CLOSED: Table = {"bind": "127.0.0.1", "private": True}
"""Safe values for `[online]` keys that cannot be read. The defaults would open a room to the whole network."""
KEY_TABLES = ("keys", "left_keys", "right_keys")
PAD_INPUTS = (
    *("a", "b", "x", "y", "back", "start", "guide", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger"),
    *("leftstick", "rightstick", "dpleft", "dpright", "dpup", "dpdown"),
    *("stickleft", "stickright", "stickup", "stickdown"),
)


@dataclass(frozen=True)
class Keys:
    """Keyboard bindings. Letters move with the keyboard layout, so each action also has a key that is not a letter."""

    left: tuple[str, ...] = key(("LEFT",), "Move left")
    right: tuple[str, ...] = key(("RIGHT",), "Move right")
    soft_drop: tuple[str, ...] = key(("DOWN",), "Soft drop")
    hard_drop: tuple[str, ...] = key(("SPACE",), "Hard drop")
    cw: tuple[str, ...] = key(("UP", "X"), "Rotate clockwise")
    ccw: tuple[str, ...] = key(("Z", _SPARE_MODIFIER), "Rotate anticlockwise")
    half: tuple[str, ...] = key(("A", "RSHIFT"), "Rotate 180")
    hold: tuple[str, ...] = key(("C", "LSHIFT"), "Hold")
    hint: tuple[str, ...] = key(("H", "F1"), "Hint")
    restart: tuple[str, ...] = key(("R", "F5"), "Restart")
    pause: tuple[str, ...] = key(("ESCAPE",), "Pause")
    # Later actions go last, so that their defaults never take a key from a player's own choice.
    trace: tuple[str, ...] = key(("F3",), "List the triggers that fire")
    target: tuple[str, ...] = key(("TAB",), "Change the target in a match")
    button_1: tuple[str, ...] = key(("W", "1"), "A game's first special button")
    button_2: tuple[str, ...] = key(("E", "2"), "A game's second special button")


@dataclass(frozen=True)
class LeftKeys:
    left: tuple[str, ...] = key(("A",), "Move left")
    right: tuple[str, ...] = key(("D",), "Move right")
    soft_drop: tuple[str, ...] = key(("S",), "Soft drop")
    hard_drop: tuple[str, ...] = key(("W",), "Hard drop")
    cw: tuple[str, ...] = key(("G",), "Rotate clockwise")
    ccw: tuple[str, ...] = key(("F",), "Rotate anticlockwise")
    half: tuple[str, ...] = key(("T",), "Rotate 180")
    hold: tuple[str, ...] = key(("LSHIFT",), "Hold")
    button_1: tuple[str, ...] = key(("Q",), "A game's first special button")
    button_2: tuple[str, ...] = key(("E",), "A game's second special button")


@dataclass(frozen=True)
class RightKeys:
    left: tuple[str, ...] = key(("LEFT",), "Move left")
    right: tuple[str, ...] = key(("RIGHT",), "Move right")
    soft_drop: tuple[str, ...] = key(("DOWN",), "Soft drop")
    hard_drop: tuple[str, ...] = key(("UP",), "Hard drop")
    cw: tuple[str, ...] = key(("PERIOD",), "Rotate clockwise")
    ccw: tuple[str, ...] = key(("COMMA",), "Rotate anticlockwise")
    half: tuple[str, ...] = key(("L",), "Rotate 180")
    hold: tuple[str, ...] = key(("SLASH",), "Hold")
    button_1: tuple[str, ...] = key(("K",), "A game's first special button")
    button_2: tuple[str, ...] = key(("J",), "A game's second special button")


@dataclass(frozen=True)
class Gamepad:
    left: tuple[str, ...] = key(("dpleft", "stickleft"), "Move left")
    right: tuple[str, ...] = key(("dpright", "stickright"), "Move right")
    soft_drop: tuple[str, ...] = key(("dpdown", "stickdown"), "Soft drop")
    hard_drop: tuple[str, ...] = key(("dpup",), "Hard drop")
    cw: tuple[str, ...] = key(("b",), "Rotate clockwise")
    ccw: tuple[str, ...] = key(("a",), "Rotate anticlockwise")
    half: tuple[str, ...] = key(("y",), "Rotate 180")
    hold: tuple[str, ...] = key(("leftshoulder", "rightshoulder"), "Hold")
    hint: tuple[str, ...] = key((), "Hint")
    restart: tuple[str, ...] = key(("back",), "Restart")
    pause: tuple[str, ...] = key(("start",), "Pause")
    trace: tuple[str, ...] = key((), "List the triggers that fire")
    target: tuple[str, ...] = key(("x",), "Change the target in a match")
    button_1: tuple[str, ...] = key(("lefttrigger",), "A game's first special button")
    button_2: tuple[str, ...] = key(("righttrigger",), "A game's second special button")


@dataclass(frozen=True)
class Sound:
    volume: int = key(60, "How loud the effects are, in per cent.", 0, 100)
    music: int = key(50, "How loud the music is, in per cent.", 0, 100)


@dataclass(frozen=True)
class Display:
    fullscreen: bool = key(False, "F11 switches this at any time.")
    text_size: int = key(100, "The size of small text, in per cent. Text grows only as far as it has room.", 100, 130)
    patterns: bool = key(False, "Each piece gets a pattern, so that colour is not the only sign.")
    motion: bool = key(True, "Flashes, trails, line-clear animation and the moving preview.")
    skin: str = key("", "A skin that is laid over every game, in place of its own look.")
    effects: int = key(100, "How strong beams, sparks and shards are, in per cent.", 0, 100)
    spring: int = key(100, "How far the board gives way to a drop, in per cent.", 0, 200)
    ghost: int = key(70, "How strong the ghost is, in per cent.", 0, 100)
    grid: int = key(50, "How strong the well's lines are, in per cent.", 0, 100)
    plain: bool = key(False, "For a slow machine: no backdrop, no effects and no joined tiles.")
    countdown: bool = key(True, "Count down at the start and after a pause. A rotation, hold or hard drop skips it.")
    attacking_hint: bool = key(False, "The hint builds for attack, with spins and big clears, and not just to survive.")
    vsync: bool = key(True, "Wait for the monitor, so that the picture never tears. Off, keys act a little sooner.")
    frame_rate: int = key(60, "Frames drawn a second. The game's own speed does not depend on it.", 30, 240)
    language: str = key("", "The language of the screens. It follows the system's, unless one is chosen.")

    @property
    def has_effects(self) -> bool:
        return self.motion and not self.plain


@dataclass(frozen=True)
class Panel:
    pps: bool = key(False, "Pieces per second.")
    kpp: bool = key(False, "Key presses per piece.")
    apm: bool = key(False, "Attack per minute: the garbage that your clears would send.")
    finesse: bool = key(False, "The pieces that took more key presses than they needed.")
    usual: bool = key(True, "The game's own stats fill the room that is left. Off, only its first two stay.")


@dataclass(frozen=True)
class MenuChoice:
    game: str = key("modern", "The game last chosen.")
    pieces: str = key("", "The piece set; empty for the game's own.")
    mode: str = key("", "The mode; empty for none.")
    level: int = key(0, "The starting level; the game's own if that is higher.", 0, MAX_LEVEL)


@dataclass(frozen=True)
class Cards:
    game: str = key("modern", "The game under every mode that is played from its card.")
    options: dict[str, dict[str, str]] = key(Named(), "The options last chosen, by ruleset.")
    favourites: tuple[str, ...] = key((), "The rulesets that are starred.")
    recent: tuple[str, ...] = key((), "The rulesets last played, the latest first.")
    introduced: tuple[str, ...] = key((), "The games whose introduction has been shown.")


@dataclass(frozen=True)
class VersusChoice:
    opponent: int = key(2, "The bot's strength, or 0 for a second person.", 0, 6)
    wins: int = key(2, "Rounds that win the match.", 1, 99)
    left: str = key("modern", "The left side's ruleset.")
    right: str = key("modern", "The right side's.")
    mode: str = key("duel", "The mode that lies on both; empty for none.")
    seats: int = key(2, "How many play.", 2, MAX_SEATS)
    crowd: int = key(0, "The bots' strength where more than two play, or 0 for a mix.", 0, 6)
    pace_tenths: int = key(0, "The bots' pace, in tenths of a piece a second, or 0 for their usual pace.", 0, 200)
    engine: str = key("", "The command of an outside bot, which the Versus page then offers.")
    against_engine: bool = key(False, "That bot is the opponent where two play.")
    left_name: str = key("", "The left player's name, when two share the keyboard.")
    right_name: str = key("", "The right player's.")
    options: dict[str, str] = key(Named(), "What was chosen among the options of the game and the mode.")


@dataclass(frozen=True)
class Online:
    name: str = key("", "What the others in a room see.")
    server: str = key("", "A server to make rooms on, such as wss://example.org. Empty: one starts inside the game.")
    password: str = key("", "That server's password, if it has one.")
    bind: str = key("0.0.0.0", "Where the game's own server listens. This is every interface.")
    private: bool = key(False, "A room on the game's own server is not announced on the local network.")


@dataclass(frozen=True)
class Settings:
    format: int = key(FORMAT, "The format version.", 1, FORMAT)
    handling: Handling = key(Handling(), "How the piece answers to the keys.")
    keys: Keys = key(Keys(), "Keyboard keys, by action.")
    gamepad: Gamepad = key(Gamepad(), "Gamepad buttons, by action.")
    sound: Sound = key(Sound(), "Sound.")
    display: Display = key(Display(), "The window.")
    panel: Panel = key(Panel(), "The stats beside the well.")
    menu: MenuChoice = key(MenuChoice(), "What the menu shows first.")
    cards: Cards = key(Cards(), "What the cards remember.")
    versus: VersusChoice = key(VersusChoice(), "The match last set up.")
    online: Online = key(Online(), "Playing over a network.")
    left_keys: LeftKeys = key(LeftKeys(), "The left player's keys, when two share the keyboard.")
    right_keys: RightKeys = key(RightKeys(), "The right player's.")
    right_handling: Handling = key(Handling(), "The right player's handling.")


def online_settings(path: Path) -> tuple[Online, list[Problem]]:
    """Read the `[online]` settings and the file's problems, without a window. Keyboard bindings are not checked."""
    _, settings, problems = _read(path, None)
    return settings.online, problems


class SettingsFile:
    """The settings, and the file that keeps them. `key_names` are the keyboard's names, which only the window knows."""

    def __init__(self, path: Path, key_names: Collection[str]) -> None:
        self.path = path
        self._key_names = key_names
        _, self.current, self.problems = _read(path, key_names)

    def change(self, table: str, **values: Any) -> None:
        """Apply new values and save them. They apply even if saving raises StorageError."""
        self.current = replace(self.current, **{table: replace(getattr(self.current, table), **values)})
        try:
            with exclusively(self.path):
                self._save(table, values)
        except OSError as error:
            raise StorageError(
                tr("The settings were not saved to {path}: {reason}", path=self.path, reason=error.strerror)
            ) from None

    def _save(self, table: str, values: dict[str, Any]) -> None:
        # The file is read afresh, because the player or a second game may have changed other keys meanwhile.
        text, _, self.problems = _read(self.path, self._key_names)
        if self.problems:
            raise StorageError(
                tr("Not saved, because the settings file has a problem. {problem}", problem=self.problems[0].headline)
            )
        import tomlrt  # slow to import, and not needed to start

        document = tomlrt.loads(text)
        section = document.ensure_table(_as_spelt(document, table))
        for name, value in values.items():
            if isinstance(value, str) and _NOT_UNICODE.search(value):
                continue  # TOML has no way to write it, so it lasts only for this run
            section[_as_spelt(section, name)] = list(value) if isinstance(value, tuple) else value
        write_atomically(self.path, tomlrt.dumps(document).encode(errors="replace"))


def _read(path: Path, key_names: Collection[str] | None) -> tuple[str, Settings, list[Problem]]:
    """Read the file's text, settings and problems. The valid keys of a file with errors still apply.

    Without `key_names`, the keyboard bindings are not checked.
    """
    try:
        if _is_missing(path):
            return _starting_text(), Settings(), []
        text = read_file(path)
        source = Source(str(path), text)
    except RulesetError as error:
        return "", Settings(online=Online(**_CLOSED)), list(error.problems)
    validated = validate(Settings, source.data)
    problems = [source.problem(place, message) for place, message in validated.errors]
    online = validated.values.get("online", {})
    if any(fold(str(place[0])) == "online" for place, _ in validated.errors):
        validated.values["online"] = online | _CLOSED
    elif validated.errors:  # the error may be a misspelt [online], or one of its keys under another table
        validated.values["online"] = _CLOSED | online
    if key_names is not None:
        for table in KEY_TABLES:
            problems += _respell(source, validated.values, table, key_names, _key_name)
    problems += _respell(source, validated.values, "gamepad", PAD_INPUTS, str.lower)
    line_ending = "\r\n" if "\r\n" in text else "\n"
    text = source.text.replace("\n", line_ending)
    return text, instantiate(Settings, validated.values), problems


def _is_missing(path: Path) -> bool:
    try:
        return not path.exists()
    except OSError:
        return False


def _key_name(written: str) -> str:
    return written if UNNAMED_KEY.fullmatch(written) else written.strip().upper()


def _respell(
    source: Source, values: Table, table: str, known: Collection[str], spell: Callable[[str], str]
) -> list[Problem]:
    """Normalise the key names in one table of bindings. An action with an unknown key is dropped and reported."""
    problems = []
    bindings = values.get(table, {})
    for action, written in list(bindings.items()):
        names = tuple(map(spell, written))
        bindings[action] = names
        unknown = [name for name in names if name not in known]
        if table in KEY_TABLES:
            unknown = [name for name in unknown if not UNNAMED_KEY.fullmatch(name)]
        if unknown:
            del bindings[action]
            message = f"there is no key or button {quoted(unknown[0])}; {suggestion(unknown[0], known)}"
            problems.append(source.problem((table, action), message))
    return problems


def _as_spelt(table: Collection[str], name: str) -> str:
    return next((written for written in table if fold(written) == name), name)


def _starting_text() -> str:
    """The text of a new settings file: every key with its default and a comment, so that the file explains itself."""
    text = f"# blockgame's settings. Edit them here or in the game.\nformat = {FORMAT}\n"
    for table, declared in keys_of(Settings).items():
        if table != "format":
            text += f"\n[{table}]\n"
            for name, entry in keys_of(declared.type).items():
                text += f"{key_text(name)} = {value_text(entry.default)}   # {entry.key.doc}\n"
    return text
