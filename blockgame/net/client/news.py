"""What has changed between two lobbies, as lines for the chat."""

from collections.abc import Iterator

from ...config.problems import printable
from ...language import tr
from ..messages import Lobby


def lobby_news(before: Lobby | None, after: Lobby) -> Iterator[str]:
    if before is None:
        return
    old, new = _people(before), _people(after)
    yield from (tr("{name} has left.", name=name) for number, name in old.items() if number not in new)
    yield from (tr("{name} has joined.", name=name) for number, name in new.items() if number not in old)
    if after.host != before.host and after.host in new:
        yield tr("{name} is now the host.", name=new[after.host])
    if after.code != before.code:
        yield tr("The room has a new link. The old one no longer works.")


def _people(lobby: Lobby) -> dict[int, str]:
    return {entry.member: printable(entry.name) for entry in lobby.entries if entry.strength is None}
