"""The reasons for a server's refusals. The server sends a key, and each client shows it in its player's language."""

from ..config.problems import printable
from ..language import later, tr
from . import limits
from .messages import Refusal

REASONS = {
    "client_old": later("The server runs a newer blockgame. Upgrade yours."),
    "server_old": later("The server runs an older blockgame than yours. Its owner has to upgrade it."),
    "unreadable": later("The server could not read a message."),
    "no_hello": later("The server waited too long for a first message."),
    "silent": later("The server has heard nothing from this game for too long."),
    "flood": later("This game sent the server too much, too quickly."),
    "no_room": later("There is no such room. Check the link; the room may have closed."),
    "code_taken": later("A room with that code exists already. Try again."),
    "password": later("This server needs its password to make a room."),
    "too_many_tries": later("There were too many tries from your address. Wait a minute."),
    "too_many_from_address": later("There are too many connections or rooms from your address."),
    "server_full": later("The server is full."),
    "room_full": later("The room is full."),
    "no_seat": later("Every seat is taken."),
    "too_late": later("You were away for too long, and have lost your place. Join again."),
    "replaced": later("You have joined this room from another window."),
    "removed": later("The host has removed you from the room."),
    "old_link": later("This link no longer works. Ask the host for the new one."),
    "turned_away": later("The host did not let you in."),
    "no_answer": later("The host did not answer. Try again, or ask for the room's link."),
    "knocks": later("Too many people are knocking. Try again in a minute, or ask for the room's link."),
    "one_team": later("Everyone is on the same team. Someone has to change sides."),
    "not_host": later("Only the host can do that."),
    "rules": later("These rules cannot be played online."),
    "seats": later("The match cannot start with these players."),
    "playing": later("A match is already under way."),
    "slow_down": later("That was too quick after the last. Wait a moment."),
    "ahead": later("You are out, because your game ran ahead of the room's clock."),
    "backwards": later("You are out, because your game went back in time."),
    "garbage": later("You are out, because your game took garbage that was not offered."),
    "stream": later("You are out, because the server could not read your inputs, or there were too many."),
    "too_costly": later("The room was closed, because it took more than its share of the server."),
    "idle": later("The room was closed, because nothing happened in it for half an hour."),
    "closing": later("The server is shutting down. A round under way can be finished."),
    "closed": later("The server has shut down."),
    "fault": later("The room was closed, because of an error in the server."),
}


class Refused(Exception):
    """Raised inside the server, and answered with a `Refusal`."""

    def __init__(self, reason: str, detail: str = "", *, final: bool = False) -> None:
        assert reason in REASONS
        super().__init__(reason)
        self.message = Refusal(reason, printable(detail)[: limits.CHAT_CHARACTERS], final)


def explained(refusal: Refusal) -> str:
    if refusal.reason not in REASONS:
        return tr("The server refused, and said: {reason}", reason=printable(f"{refusal.reason} {refusal.detail}"))
    return f"{tr(REASONS[refusal.reason])} {printable(refusal.detail)}".strip()
