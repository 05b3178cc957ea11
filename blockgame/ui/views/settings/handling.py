"""The settings' rows for handling, and the presets that set several of them at once."""

from typing import NamedTuple

from ....engine.rules.inputs import Handling
from ....language import later, tr
from ...drawing.widgets import Item
from ...window import GameWindow
from .items import SettingItems

_SOFT_DROP_FACTORS = (1, 2, 4, 6, 10, 15, 20, 30, 40, 0)
_INITIAL_MODES = {"off": later("Off"), "tap": later("On a tap"), "hold": later("While held")}
_INITIAL = later("Off; on a tap during the entry delay (ARE); or whenever the key is held as the piece enters.")


class Preset(NamedTuple):
    name: str
    note: str
    handling: Handling


PRESETS = (
    Preset(
        later("Gentle"),
        later("Slow repeats and a slow soft drop, for a first game."),
        Handling(das_ms=233, arr_ms=67, soft_drop_factor=6),
    ),
    Preset(
        later("Familiar"),
        later("TETR.IO's defaults: DAS 10, ARR 2, SDF 6 and DCD 2."),
        Handling(soft_drop_factor=6, cut_ms=33),
    ),
    Preset(
        later("Standard"),
        later("Handling is how fast a held key moves the piece. These are the defaults: DAS 10, ARR 2 and SDF 20."),
        Handling(),
    ),
    Preset(
        later("Fast"),
        later("For sprints and duels: DAS 7, and straight to the wall and to the floor."),
        Handling(das_ms=117, arr_ms=0, soft_drop_factor=0, cut_ms=17),
    ),
)
_OWN = Preset(
    later("Your own"), later("A preset sets all the rows below. Step back here to get your own again."), Handling()
)


class HandlingRows:
    """The rows of one player's handling. `table` is its name in the settings."""

    def __init__(self, window: GameWindow, table: str) -> None:
        self._window = window
        self._table = table
        self._own: list[Preset] = []
        """The player's own values, kept while they try the presets."""

    def items(self) -> list[Item]:
        items = SettingItems(self._window, self._table)
        modes = list(_INITIAL_MODES)
        return [
            self._preset_item(),
            items.slider(tr("Delayed auto shift (DAS)"), "das_ms", 5, "ms"),
            items.slider(tr("Auto repeat rate (ARR)"), "arr_ms", 1, "ms"),
            items.chooser(tr("Soft drop factor (SDF)"), "soft_drop_factor", _SOFT_DROP_FACTORS, _soft_drop_text),
            items.slider(tr("DAS cut delay (DCD)"), "cut_ms", 5, "ms"),
            items.switch(tr("Cancel DAS on a change of direction"), "das_cancel"),
            items.switch(tr("Safe lock"), "safe_lock"),
            items.slider(tr("Hard drop guard"), "guard_ms", 10, "ms"),
            items.chooser(tr("Initial rotation (IRS)"), "initial_rotate", modes, _mode_text, tr(_INITIAL)),
            items.chooser(tr("Initial hold (IHS)"), "initial_hold", modes, _mode_text, tr(_INITIAL)),
        ]

    def _preset_item(self) -> Item:
        handling: Handling = getattr(self._window.settings, self._table)
        is_own = all(preset.handling != handling for preset in PRESETS)
        own = [_OWN._replace(handling=handling)] if is_own else self._own
        presets = [*own, *PRESETS]
        index = [preset.handling for preset in presets].index(handling)

        def adjust(direction: int) -> None:
            self._own = own
            self._window.change_settings(self._table, **vars(presets[(index + direction) % len(presets)].handling))

        return Item(tr("Preset"), value=tr(presets[index].name), adjust=adjust, note=tr(presets[index].note))


def _soft_drop_text(factor: int) -> str:
    return f"{factor}×" if factor else tr("Instant")


def _mode_text(mode: str) -> str:
    return tr(_INITIAL_MODES[mode])
