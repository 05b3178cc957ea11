"""Copies a one-line summary of a daily game to the clipboard, for the player to post."""

from datetime import date

from ....language import ruleset_name, tr
from ....play import daily
from ....play.results.medals import MEDAL_NAMES
from ....storage import StorageError
from ...panels.headline import headline
from ...window import GameWindow


def read_days(window: GameWindow) -> dict[date, daily.Day]:
    try:
        return daily.days_played(window.records.daily_games())
    except StorageError as error:
        window.notify(str(error))
        return {}


def daily_title(day: date) -> str:
    return tr("Daily {date}", date=day.isoformat())


def copy_line(window: GameWindow, day: date) -> None:
    days = read_days(window)
    played = days.get(day, daily.Day())
    if played.best is None:
        window.notify(tr("Finish this day's game, and there will be a result to copy."))
        return
    parts = [f"blockgame {daily_title(day)}", ruleset_name(played.best.title), headline(played.best)]
    if played.medal:
        parts.append(tr(MEDAL_NAMES[played.medal]))
    parts.append(tr("Tries: {count}", count=len(played.tries)))
    streak = daily.streak(days, daily.today())
    if streak and played.is_on_time:
        parts.append(tr("Streak: {count}", count=streak))
    line = " · ".join(parts)
    window.set_clipboard_text(line)
    window.notify(tr("Copied: {line}", line=line))
