"""Exchanging messages with a program that cannot be trusted to answer, to read, or to stop writing.

Each of its streams has a thread, because any read or write may block for ever.
"""

import contextlib
import subprocess
import threading
from queue import Empty, SimpleQueue
from time import monotonic
from typing import IO

from ...config.problems import printable
from ...language import tr
from .messages import LONGEST_LINE_BYTES, Message, MessageError, as_line, excerpt, read_message
from .process import ProcessGroup, split_command

_MOST_BYTES_FOR_AN_ANSWER = 1_000_000
"""The most that a program may write per answer, on stdout and stderr together. A flood would slow the window."""
_QUITTING_SECONDS = 0.1
_DYING_SECONDS = 1
_QUOTED_LINES = 5
"""How many last lines of stderr an error quotes. A crash's last line is often only advice, after the cause."""
_QUOTED_CHARACTERS = 120


class ProgramError(Exception):
    """The program can play no more. The message is a sentence for the player."""


class Program:
    """A running outside bot's process. Call `close` when done. Raises ProgramError if it cannot be started."""

    def __init__(self, command: str) -> None:
        try:
            self._group = ProcessGroup(command)
        except OSError as error:
            path = excerpt(split_command(command)[0])
            raise ProgramError(tr("{path} could not be started: {cause}.", path=path, cause=error.strerror)) from None
        self._process = process = self._group.program
        self._inbox: SimpleQueue[Message | ProgramError] = SimpleQueue()
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        self._bytes_since_answer = 0
        self._last_complaints: list[bytes] = []
        self._closing = threading.Lock()
        self._complaints = threading.Thread(target=self._read_complaints, args=(process.stderr,), daemon=True)
        self._complaints.start()
        threading.Thread(target=self._read_messages, args=(process.stdout,), daemon=True).start()
        threading.Thread(target=self._write, args=(process.stdin,), daemon=True).start()

    def send(self, kind: str, **fields: object) -> None:
        self._outbox.put(as_line({"type": kind, **fields}))

    def receive(self, kind: str, seconds: float) -> Message:
        """Wait for a message of this type. Others are ignored, as the protocol asks."""
        deadline = monotonic() + seconds
        while True:
            try:
                message = self._inbox.get(timeout=max(0, deadline - monotonic()))
            except Empty:
                raise self._silence(kind, seconds) from None
            if isinstance(message, ProgramError):
                raise message
            if message["type"] == "error":
                raise ProgramError(tr("It refused to play: {reason}.", reason=excerpt(message.get("reason"))))
            if message["type"] == kind:
                self._bytes_since_answer = 0
                return message

    def close(self) -> None:
        """Ask the program to quit, and end it soon whether it does or not. Any thread may call this."""
        with self._closing:
            self.send("quit")
            self._outbox.put(b"")
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(_QUITTING_SECONDS)
            self._group.kill()

    def _write(self, stream: IO[bytes]) -> None:
        with contextlib.suppress(OSError), stream:  # the reading thread reports a program that has died
            while line := self._outbox.get():
                stream.write(line)
                stream.flush()

    def _read_messages(self, stream: IO[bytes]) -> None:
        try:
            while line := self._read_line(stream):
                if len(line) > LONGEST_LINE_BYTES:
                    raise ProgramError(tr("It wrote a line that is too long: {text}.", text=excerpt(line)))
                if line.strip():
                    self._inbox.put(read_message(line))
            self._inbox.put(self._death())
        except MessageError as error:
            self._inbox.put(nonsense(error))
        except ProgramError as error:
            self._inbox.put(error)
        finally:
            stream.close()

    def _read_complaints(self, stream: IO[bytes]) -> None:
        try:
            while line := self._read_line(stream):
                if line.strip():
                    self._last_complaints = [*self._last_complaints, line][-_QUOTED_LINES:]
        except ProgramError as error:
            self._inbox.put(error)
        finally:
            stream.close()

    def _read_line(self, stream: IO[bytes]) -> bytes:
        line = stream.readline(LONGEST_LINE_BYTES + 1)
        self._bytes_since_answer += len(line)
        if self._bytes_since_answer > _MOST_BYTES_FOR_AN_ANSWER:
            raise ProgramError(tr("It flooded its output: {text}.", text=excerpt(line)))
        return line

    def _silence(self, kind: str, seconds: float) -> ProgramError:
        if self._process.poll() is not None:  # a child of it keeps the pipe open
            return self._death()
        return self._with_last_complaint(tr('It sent no "{kind}" in {seconds} s.', kind=kind, seconds=f"{seconds:g}"))

    def _death(self) -> ProgramError:
        try:
            status = self._process.wait(_DYING_SECONDS)
        except subprocess.TimeoutExpired:
            return self._with_last_complaint(tr("It closed its output."))
        self._complaints.join(_DYING_SECONDS)
        return self._with_last_complaint(tr("It ended, with exit status {status}.", status=status))

    def _with_last_complaint(self, sentence: str) -> ProgramError:
        if not self._last_complaints:
            return ProgramError(sentence)
        lines = [
            printable(line.decode(errors="replace").strip())[:_QUOTED_CHARACTERS] for line in self._last_complaints
        ]
        return ProgramError(sentence + " " + tr("It last wrote {text}.", text=", ".join(f'"{line}"' for line in lines)))


def nonsense(error: MessageError) -> ProgramError:
    return ProgramError(tr("It wrote what the protocol does not allow: {text}.", text=error))
