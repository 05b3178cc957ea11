"""One line of text that is being typed, with a caret and a selection."""

import re

from arcade import key

LONGEST = 500
_WORD_STARTS = re.compile(r"\b\w")


class TextField:
    """An editable line of text. All of it starts selected, so that typing replaces it."""

    def __init__(self, text: str, longest: int = LONGEST) -> None:
        self.text = text
        self._longest = longest
        self.select_all()

    @property
    def selection(self) -> slice:
        return slice(*sorted((self._anchor, self.caret)))

    def select_all(self) -> None:
        self._anchor = 0
        self.caret = len(self.text)

    def type(self, text: str) -> None:
        """Put some text in place of the selection."""
        before, after = self.text[: self.selection.start], self.text[self.selection.stop :]
        before += text[: max(0, self._longest - len(before) - len(after))]
        self.text = before + after
        self.move_to(len(before))

    def move_to(self, index: int, *, selecting: bool = False) -> None:
        self.caret = max(0, min(index, len(self.text)))
        if not selecting:
            self._anchor = self.caret

    def move(self, motion: int, *, selecting: bool = False) -> None:
        """Apply one of pyglet's text motions: a caret movement, Backspace or Delete."""
        has_selection = self._anchor != self.caret
        if motion in (key.MOTION_BACKSPACE, key.MOTION_DELETE):
            if not has_selection:
                self.move_to(self.caret + (1 if motion == key.MOTION_DELETE else -1), selecting=True)
            self.type("")
        elif has_selection and not selecting and motion in (key.MOTION_LEFT, key.MOTION_RIGHT):
            self.move_to(self.selection.start if motion == key.MOTION_LEFT else self.selection.stop)
        elif (target := self._target_of(motion)) is not None:
            self.move_to(target, selecting=selecting)

    def _target_of(self, motion: int) -> int | None:
        words = [word.start() for word in _WORD_STARTS.finditer(self.text)]
        return {
            key.MOTION_LEFT: self.caret - 1,
            key.MOTION_RIGHT: self.caret + 1,
            key.MOTION_PREVIOUS_WORD: max((start for start in words if start < self.caret), default=0),
            key.MOTION_NEXT_WORD: min((start for start in words if start > self.caret), default=len(self.text)),
            key.MOTION_BEGINNING_OF_LINE: 0,
            key.MOTION_END_OF_LINE: len(self.text),
        }.get(motion)
