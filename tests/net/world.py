"""A server and its clients with no sockets. Time is made up, and a link can be slowed or cut."""

import itertools
import random
from collections import deque
from functools import cache

import msgspec

from blockgame import Button, Handling
from blockgame.engine.stream import Receive
from blockgame.net import messages, online_rules
from blockgame.net.bots import BotsInThisProcess
from blockgame.net.client.client import Client
from blockgame.net.client.wire import Cut, Received
from blockgame.net.server.hub import Hub
from blockgame.net.visit import Guest
from blockgame.play.verify import rerun_match
from tests.helpers import bundled

CODE = "TESTROOM"
STEP = 1 / 60
STEPS_A_TICK = 3
DUEL = "modern duel"
JABS = 'modern duel triggers.jab={on="lock",send=2}'
"""Every piece attacks, so a test needs no skill to send garbage."""


@cache
def rules_text(stack):
    return online_rules.text_of(bundled(stack))


def hello(name="", **fields):
    return msgspec.structs.replace(Guest(name, Handling(guard_ms=0)).hello(), **fields)


class Link:
    """How one client's connections behave. Like TCP, they delay messages but keep their order."""

    def __init__(self, delay=0.0, jitter=0.0):
        self.delay = delay
        self.jitter = jitter
        self.is_down = False


class Wire:
    def __init__(self, world, link, code, address):
        self.peer = next(world.peers)
        self.is_open = not link.is_down and world.is_serving
        self._world = world
        self._link = link
        self._up = deque()
        self._down = deque()
        if self.is_open:
            world.wires[self.peer] = self
            world.hub.connect(self.peer, address, code, world.now)
        else:
            self._post(self._down, Cut("cannot connect", is_refused=not world.is_serving))

    def send(self, data):
        if self.is_open:
            self._post(self._up, data)

    def receive(self):
        if not self._down or self._down[0][0] > self._world.now:
            return None
        arrival = self._down.popleft()[1]
        return arrival if isinstance(arrival, Cut) else Received(arrival, self._world.now)

    def close(self, *, wait=False):
        self.send(None)

    def deliver(self, data):
        self._post(self._down, data)

    def cut(self):
        """All that is on its way is lost."""
        self._down.clear()
        self.end()

    def end(self):
        if self.is_open:
            self.is_open = False
            self._up.clear()
            self._post(self._down, Cut("cut"))
            del self._world.wires[self.peer]
            self._world.hub.disconnect(self.peer, self._world.now)

    def pass_to_server(self):
        world = self._world
        while self._up and self._up[0][0] <= world.now:
            data = self._up.popleft()[1]
            if data is None:
                self.end()
            elif message := world.hub.read(self.peer, data, world.now):
                world.hub.receive(self.peer, message, world.now)
            world.deliver()

    def _post(self, queue, item):
        due = self._world.now + self._link.delay + self._world.roll.random() * self._link.jitter
        queue.append((max(due, queue[-1][0]) if queue else due, item))


class Player:
    """An honest client."""

    def __init__(self, world, greeting, link, code, bot, address):
        self.link = link
        self.address = address or f"player {next(world.peers)}"
        self.wire = None
        self.is_frozen = False
        """Its program does not run, as on a laptop whose lid is shut."""
        self.notices = []
        self._world = world
        self._code = code
        self.client = Client(self._dial, greeting, world.now, BotsInThisProcess(bot))

    @property
    def seat(self):
        return self.client.matches[-1].own_seat

    @property
    def game(self):
        return self.client.round.round.games[self.seat]

    @property
    def controls(self):
        round_ = self.client.round
        return next(iter(round_.controls.values()), None) if round_ else None

    def tap(self, button):
        self.controls.press(button, self._world.now)
        self.controls.release(button, self._world.now)

    def drop(self):
        self.tap(Button.HARD_DROP)

    def advance(self):
        if not self.is_frozen:
            self.client.advance(self._world.now)
            self.notices += self.client.notices
            self.client.notices.clear()

    def _dial(self):
        self.wire = Wire(self._world, self.link, self._code, self.address)
        return self.wire


class Stranger:
    """A client that sends whatever a test gives it."""

    def __init__(self, world, code, address):
        self.wire = Wire(world, Link(), code, address)
        self.heard = []
        self._world = world

    def send(self, *things):
        for thing in things:
            self.wire.send(thing if isinstance(thing, bytes) else messages.encode(thing))
        self._world.step()
        return self

    def advance(self):
        while arrival := self.wire.receive():
            if isinstance(arrival, Received):
                self.heard.append(messages.read_from_server(arrival.data))

    def all_of(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]

    @property
    def refusals(self):
        return [refusal.reason for refusal in self.all_of(messages.Refusal)]


class World:
    def __init__(self, seed=0, password="", cpu_time=lambda: 0.0):
        self.hub = Hub(password, cpu_time)
        self.now = 100.0
        self.roll = random.Random(seed)
        self.peers = itertools.count()
        self.wires = {}
        self.clients = []
        self.is_serving = True
        self._steps = 0

    @property
    def room(self):
        return self.hub.rooms[CODE].room

    @property
    def referee(self):
        return self.room.series.referee

    def host(self, stack=DUEL, *, wins=1, seats=100, **others):
        return self.join("Host", rules=rules_text(stack), options=messages.Options(wins=wins, seats=seats), **others)

    def join(self, name="Guest", *, link=None, code=CODE, bot=None, address="", **fields):
        player = Player(self, hello(name, **fields), link or Link(), code, bot, address)
        self.clients.append(player)
        self.run_until(lambda: player.client.lobby or player.client.line.status in ("closed", "knocking"))
        return player

    def stranger(self, code=CODE, address="stranger"):
        self.clients.append(Stranger(self, code, address))
        return self.clients[-1]

    def start(self, host):
        """Returns the round's referee, once the countdown is over."""
        host.client.send(messages.Start())
        self.run_until(lambda: self.referee and self.referee.seconds(self.now) > 0.5)
        return self.referee

    def duel(self, stack=DUEL, *, delay=0.0, wins=1):
        host = self.host(stack, wins=wins, link=Link(delay))
        guest = self.join(link=Link(delay))
        return host, guest, self.start(host)

    def top_out(self, *players):
        while not all(player.game.over for player in players):
            for player in players:
                player.drop()
            self.step()

    def kill_server(self):
        self.is_serving = False
        for wire in list(self.wires.values()):
            wire.cut()

    def step(self):
        self.now += STEP
        self._steps += 1
        for wire in list(self.wires.values()):
            wire.pass_to_server()
        if self.is_serving and self._steps % STEPS_A_TICK == 0:
            self.hub.tick(self.now)
        self.deliver()
        for client in self.clients:
            client.advance()

    def deliver(self):
        for peers, message in self.hub.take_deliveries():
            data = messages.encode(message)
            for wire in [self.wires[peer] for peer in peers if peer in self.wires]:
                wire.deliver(data)
                if isinstance(message, messages.Refusal) and message.final:
                    wire.end()

    def run(self, seconds):
        for _ in range(round(seconds / STEP)):
            self.step()

    def run_until(self, is_done, seconds=60):
        until = self.now + seconds
        while not is_done():
            assert self.now < until, "it did not happen in time"
            self.step()

    def result_of(self, player):
        self.run_until(lambda: player.client.finished)
        return player.client.finished[-1]


def rows_received(stream):
    return sum(entry.rows for entry in stream if isinstance(entry, Receive))


def verifies(replay):
    _, wrong_rounds = rerun_match(replay)
    return wrong_rounds == []
