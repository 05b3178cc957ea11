"""A fumen's quiz: a comment such as `#Q=[T](I)OS;a note`, which gives the hold, the current piece and the queue."""

import re
from typing import NamedTuple

_QUIZ = re.compile(r"#Q=\[([IJLOSTZ]?)\]\(([IJLOSTZ]?)\)([IJLOSTZ]*)(.*)", re.DOTALL)


class Quiz(NamedTuple):
    held: str
    queue: str
    """The current piece, and then those to come."""
    note: str = ""
    """The rest of the comment, with its semicolon. It may be the next quiz."""

    def __str__(self) -> str:
        return f"#Q=[{self.held}]({self.queue[:1]}){self.queue[1:]}{self.note}"

    def without(self, piece: str) -> "Quiz":
        """Return the quiz after `piece` is placed, directly or through hold. An unavailable piece changes nothing."""
        current = self.queue[:1]
        coming = self.queue[1:]
        if piece == current:
            return self._replace(queue=coming)
        if piece == self.held:
            return self._replace(held=current, queue=coming)
        if not self.held and piece == coming[:1]:
            return self._replace(held=current, queue=coming[1:])
        return self


def read_quiz(comment: str) -> Quiz | None:
    match = _QUIZ.fullmatch(comment)
    if match is None:
        return None
    held, current, coming, note = match.groups()
    return Quiz(held, current + coming, note)


def next_comment(comment: str, placed: str | None) -> str:
    """Return the comment that the next page inherits. A quiz advances past the placed piece; other text is kept."""
    quiz = read_quiz(comment)
    if quiz is None:
        return comment
    if placed:
        quiz = quiz.without(placed)
    if quiz.queue:
        return str(quiz)
    if quiz.held:  # the held piece is the last one left to play
        return str(Quiz("", quiz.held, quiz.note))
    return quiz.note.removeprefix(";")
