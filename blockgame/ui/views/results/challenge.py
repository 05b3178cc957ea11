"""Sending a game as a challenge."""

from ....language import tr
from ....storage import StorageError
from ....storage.challenge import LONGEST_MESSAGE, save_line, sender_of, signed, write_line
from ....storage.replay import Replay
from ...sharing import show_file
from ...window import GameWindow


def copy_challenge(window: GameWindow, replay: Replay) -> None:
    try:
        line = signed(write_line(replay), window.settings.online.name)
        path = save_line(line, replay.rules.name) if len(line) > LONGEST_MESSAGE else None
    except StorageError as error:
        window.notify(str(error))
        return
    window.set_clipboard_text(line)
    if path is None:
        name = sender_of(line)
        copied = tr("Copied, with your name {name}.", name=name) if name else tr("Copied.")
        window.notify(f"{copied} {tr('A friend pastes it on the home screen, and races your ghost.')}")
        return
    show_file(path, window.notify)
    window.notify(tr("Copied, but it is too long for most chats. Send this file instead: {path}", path=path))
