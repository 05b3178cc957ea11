"""Tours of the screens. Each yields whenever another screen is showing."""

from blockgame import load
from blockgame.engine.seat import Seat
from blockgame.engine.stream import Forfeit
from blockgame.language import tr
from blockgame.net import messages
from blockgame.play.versus.lineup import Bot, Lineup, Person
from blockgame.play.versus.round_stats import MatchWithStats
from blockgame.storage.replay import Replay
from blockgame.storage.replay_file import load_replay
from tests.helpers import ROOT


def home(app):
    app.home()
    yield
    for shelf in ("play", "classics", "colours", "puzzles", "practice", "create"):
        app.shelf(shelf)
        yield


def menus(app):
    app.menu()
    yield
    app.open("settings")
    for _ in range(7):
        yield
        app.tap("TAB")


def game(app):
    app.play("modern", "sprint")
    yield
    app.tap("SPACE", "ESCAPE")
    yield
    app.tap("ESCAPE")
    app.play("modern", "quota", settings=["top_out.seconds=1"])
    app.tap("SPACE")
    yield
    app.wait(3)
    yield
    app.open("records")
    yield
    app.click_text(tr("Match history"))
    yield


def watching(app):
    app.open("replay", load_replay(ROOT / "tests/frozen/release-1/replays/modern.replay"))
    yield
    app.watch_bot(load("blobs"), 1, None, Bot(1))
    yield
    app.open("practice", load("modern"))
    yield
    app.tap("Q")
    yield


def versus(app):
    app.open("lobby")
    yield
    app.open("match", Lineup((Person(), Person()), load("modern"), load("modern"), 1), seed=1)
    app.wait(1)
    yield
    app.tap("ESCAPE")
    yield
    app.tap("ESCAPE")
    app.wait(4)
    for _ in range(20):
        app.press("W")
        app.release("W")
        app.frame(0.2, draw=False)
    app.wait(4)
    yield
    app.click_text(tr("Watch the replay"))
    yield


def workshop(app):
    app.open("workshop_opening")
    yield
    app.edit("modern")
    yield
    app.tap("TAB")
    yield
    app.tap("TAB", "X")
    yield
    for _ in range(3):
        app.tap("TAB")
        yield
    app.tap("N")
    yield
    app.tap("ESCAPE", "TAB", "TAB")  # past the page that shows the file's own keys
    app.wait_for(lambda: app.view.rate.live.rating.has_own_games)
    app.wait(0.5)
    yield
    app.tap("TAB", "TAB", "TAB", "N", "L")  # past the one that shows its path
    yield
    app.tap("L", "ESCAPE")
    yield


def journey(app):
    app.open("campaign")
    for _ in range(7):
        yield
        app.tap("DOWN", "RIGHT")
    app.open("daily")
    yield


def online(app):
    app.window.change_settings("online", bind="127.0.0.1", name="玩家")
    app.open("host")
    app.tap("ENTER")
    client = app.view.membership.client
    app.wait_for(lambda: client.lobby)
    client.send(messages.AddBot(1))
    app.wait_for(lambda: len(client.lobby.entries) == 2)
    yield
    app.tap("T")
    yield
    app.tap("ESCAPE", "ESCAPE")
    yield
    app.open("host")
    yield


def choosing(app):
    app.home()
    app.window.notify(tr("Copied. A friend pastes it on the home screen, and races your ghost."))
    yield
    app.shelf("classics")
    app.tap("F2")
    yield
    app.tap("F2", "ENTER")
    yield


def results(app):
    one_line = ["goal.lines=1", 'board.start="###....###"', 'randomizer={kind="sequence", order=["I"]}']
    app.play("modern", "sprint", settings=one_line)
    app.tap("SPACE")
    app.wait(0.3)
    yield
    app.wait(4)
    yield
    app.click_text(tr("Share"))
    yield
    app.open("records")
    for _ in range(2):
        app.tap("TAB")
        yield


def learning(app):
    for name in ("lesson-move", "first-turn", "blobs", "nes", "master", "hoard"):
        app.play(name)
        app.wait(0.5)
        yield
    app.open("replay", load_replay(ROOT / "tests/frozen/release-1/replays/modern.replay"))
    app.tap("R")
    while not app.view.review.is_done:
        app.frame()
    app.wait(1)
    yield


def matches(app):
    for mode, bots in (("duel", 1), ("teams", 3), ("race", 3), ("royale", 11)):
        rules = load("modern", mode)
        view = app.open("match", Lineup((Person(), *[Bot(1)] * bots), rules, rules, 1), seed=1)
        app.wait(1)
        yield
        app.wait_for(lambda view=view: view.round.frame)
        yield
        seats = [Seat(rules, name=f"P{n}", team=n // 2 if mode == "teams" else None) for n in range(bots + 1)]
        match = MatchWithStats(seats, 1, 1)
        for player in match.round.players:
            match.tick()
            if not match.winners:
                player.apply(Forfeit(match.round.frame))
        app.open("match_results", match, [0], Replay.of_match(match), app.home)
        app.wait(2)
        yield
    app.open("versus", Lineup((Person(), Person()), load("modern"), load("nes"), 1), seed=1)
    yield


TOURS = [choosing, results, learning, matches, home, menus, game, watching, versus, online, workshop, journey]
