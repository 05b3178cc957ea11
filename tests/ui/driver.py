"""Works the real window as a person would, but by a clock of its own."""

import time
from pkgutil import resolve_name

from blockgame import Game
from blockgame.authoring.lint import inspect
from blockgame.authoring.live import LiveRules
from blockgame.authoring.workshop.document import Document
from blockgame.bot.paced import BOT_HANDLING
from blockgame.play.bot_session import WatchedBot

VIEWS = {
    "home": "home.view:HomeView",
    "shelves": "home.shelves:Shelves",
    "custom": "custom.view:CustomView",
    "campaign": "campaign.view:open_campaign",
    "daily": "daily.view:DailyView",
    "play": "play.starting:play_view",
    "practice": "practice:PracticeView",
    "records": "records.view:RecordsView",
    "replay": "replay:ReplayView",
    "review": "review.view:ReviewView",
    "settings": "settings.view:SettingsView",
    "lobby": "versus.lobby:LobbyView",
    "versus": "versus.ready:match_view",
    "match": "versus.playing:VersusView",
    "match_results": "versus.results:MatchResultsView",
    "host": "online.hosting:HostView",
    "room_rules": "online.rules:RoomRulesView",
    "join": "online.joining:JoinView",
    "workshop_opening": "workshop.opening:OpeningView",
    "workshop": "workshop.view:WorkshopView",
    "question": "dialogs:Question",
    "prompt": "dialogs:Prompt",
}


def view_named(name):
    """Views are imported late, since arcade must not be before the window is open."""
    return resolve_name(f"blockgame.ui.views.{VIEWS[name]}")


class Driver:
    def __init__(self, window):
        self.window = window
        self.time = 1000.0
        window.now = lambda: self.time
        window.has_focus = True
        window.held_inputs.clear()
        window.notify("")
        window.read_home()
        window.change_settings("sound", volume=0, music=0)

    @property
    def view(self):
        return self.window.current_view

    @property
    def showing(self):
        return type(self.view).__name__

    def close_views(self):
        """As closing the window does, but the other tests still need that."""
        while self.window.views:
            self.window.views.pop().on_remove()
        self.window.hide_view()

    def home(self):
        self.close_views()
        self.window.push(view_named("home")())

    def menu(self):
        self.home()
        self.window.push(view_named("custom")())
        self.frame()

    def open(self, name, *arguments, **keywords):
        """Show a view, with the Custom menu under it."""
        self.close_views()
        self.window.views += [view_named("home")(), view_named("custom")()]
        if name == "campaign":
            self.window.top.show()  # a broken campaign opens nothing
            view_named(name)(self.window, *arguments)
        else:
            self.window.push(view_named(name)(*arguments, **keywords))
        return self.view

    def shelf(self, name):
        self.home()
        shelves = view_named("shelves")(self.window)
        shelves.open_create() if name == "create" else shelves.open(name)
        self.frame()

    def watch_bot(self, rules, seed, pieces, bot):
        watched = WatchedBot(Game(rules, seed, handling=BOT_HANDLING), pieces, bot)
        return self.open("replay", watched.replay(), watched)

    def play(self, *names, settings=(), seed=1):
        names = [str(name) for name in names]
        self.window.change_settings("display", countdown=False)
        self.open("play", LiveRules(names, settings, inspect(names, settings)), seed=seed)
        self.frame()
        return self.view

    def edit(self, name):
        self.open("workshop", Document.open(str(name)))
        self.frame()
        return self.view

    def send(self, event, *arguments):
        from pyglet.event import EventDispatcher

        # Past the window's queue, which would also bring in whatever happens on the desktop.
        EventDispatcher.dispatch_event(self.window, event, *arguments)

    def frame(self, seconds=1 / 60, draw=True):
        self.time += seconds
        self.send("on_update", seconds)
        if draw:
            self.send("on_draw")

    def wait(self, seconds):
        for _ in range(round(seconds * 20)):
            self.frame(1 / 20, draw=False)
        self.frame(0)

    def wait_for(self, is_done):
        """For what another process or thread has to do, which takes real time."""
        for _ in range(6000):
            if is_done():
                self.frame(0)
                return
            self.frame(1 / 60, draw=False)
            time.sleep(0.005)
        raise AssertionError("it never came to that")

    def key(self, name, event):
        from arcade import key

        *held, last = name.split("+") if isinstance(name, str) else [name]
        modifiers = sum(getattr(key, f"MOD_{modifier}") for modifier in held)
        self.send(event, getattr(key, last) if isinstance(last, str) else last, modifiers)

    def press(self, name):
        self.key(name, "on_key_press")

    def release(self, name):
        self.key(name, "on_key_release")

    def tap(self, *names):
        for name in names:
            self.press(name)
            self.release(name)
            self.frame()

    def click(self, box, button=1, drag_to=()):
        def place(box):
            scale = self.window.metrics.scale / self.window.get_pixel_ratio()
            return round(box.center_x * scale), round(self.window.height - box.center_y * scale)

        self.send("on_mouse_press", *place(box), button, 0)
        for other in drag_to:
            self.frame()
            self.send("on_mouse_drag", *place(other), 0, 0, button, 0)
        self.send("on_mouse_release", *place([box, *drag_to][-1]), button, 0)
        self.frame()

    def scroll_to(self, text):
        for _ in range(100):
            if any(label.text == text for label in self.view.canvas.texts):
                return
            self.tap("DOWN")

    def click_text(self, text):
        from blockgame.ui.drawing.geometry import Box

        metrics = self.window.metrics
        x, y, _ = next(label.position for canvas in self._canvases() for label in canvas.texts if label.text == text)
        self.click(Box(x / metrics.scale + 2, (metrics.pixel_height - y) / metrics.scale - 4, 0, 0))

    def texts(self):
        return " ".join(label.text for canvas in self._canvases() for label in canvas.texts)

    def _canvases(self):
        canvases = [self.view.canvas]
        if hasattr(self.view, "field"):
            canvases.append(self.view.field.front)
        if self.view.key_sheet.is_open:
            canvases.append(self.view.key_sheet.canvas)
        return canvases

    def picture(self, box):
        scale = self.window.metrics.scale
        left, top, right, bottom = (round(edge * scale) for edge in (box.x, box.y, box.right, box.bottom))
        from arcade import get_image

        return get_image().convert("RGB").crop((left, top, right, bottom))

    def color_at(self, box):
        picture = self.picture(box)
        return picture.getpixel((picture.width // 2, picture.height // 2))


def is_shade_of(seen, color):
    """Tiles are shaded, so a cell's middle is somewhat darker than its piece's colour."""
    return all(0.7 * wanted - 3 <= got <= wanted + 3 for got, wanted in zip(seen, color, strict=True))
