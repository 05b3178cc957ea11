"""What a client needs of a connection. `edge/connection.py` is the real one, and tests have their own."""

from typing import NamedTuple, Protocol


class Received(NamedTuple):
    data: bytes
    at: float


class Cut(NamedTuple):
    """The connection has ended, or could not be made."""

    cause: str
    is_refused: bool = False
    """Whether the connection was refused, which means that no server listens there."""


class Wire(Protocol):
    def send(self, data: bytes) -> None: ...

    def receive(self) -> Received | Cut | None: ...

    def close(self, *, wait: bool = False) -> None: ...
