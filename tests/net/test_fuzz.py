"""Real messages, spoiled at random. Whatever one side sends, the other refuses it or carries on."""

import json
import random

import pytest

from blockgame import Handling
from blockgame.net import messages
from blockgame.net.refusals import REASONS
from tests.net.world import DUEL, JABS, Wire, hello, rules_text

NUMBERS = [0, 1, 2, 3, 99, 100, -1, 0.5, -3, 4000, 999_999, 2**53, 10**30, 1e308]
TEXTS = ["", "0x", "0<999999:1", "1<1:99", "0@7", "0@weakest", "999999999+left", "0*1", "\x00\x1b", "{0}", "é" * 300]
OTHERS = [None, True, [], {}, [[]], [0] * 101]
MESSAGES_A_RUN = 60


def spoiled(value, roll):
    if isinstance(value, dict | list) and value and roll.random() < 0.9:
        place = roll.choice(list(value) if isinstance(value, dict) else range(len(value)))
        changed = value.copy()
        if roll.random() < 0.1:
            del changed[place]
        else:
            changed[place] = spoiled(value[place], roll)
        return changed
    if roll.random() < 0.1:
        return roll.choice(NUMBERS + TEXTS + OTHERS)
    return roll.choice(TEXTS if isinstance(value, str) else NUMBERS)


def fuzzed(data, roll):
    chance = roll.random()
    if chance < 0.03:
        return roll.choice([data[: len(data) // 2], b"\xff\xfe", b"", b'{"a":' + b"[" * 50_000])
    if chance < 0.3:  # a proper message at the wrong time
        return data
    return json.dumps(spoiled(json.loads(data), roll)).encode()


def client_messages(world):
    referee = world.referee
    number, frame = (referee.begin.round, referee.round.frame) if referee else (1, 0)
    chunks = [messages.Chunk(0, corrections, f"{frame}+hard_drop", frame, "ab") for corrections in range(3)]
    return [
        messages.Play(number, chunks),
        messages.Play(number, [messages.Chunk(0, 0, "", frame)]),
        messages.Rules(rules_text(JABS)),
        messages.Options(3, 2, 4),
        messages.AddBot(1),
        messages.Remove(2),
        messages.Start(),
        messages.Team(0, 1),
        messages.Answer(1, True),
        messages.Relink(),
        messages.Tune(Handling()),
        messages.Watch(True),
        messages.Watch(False),
        messages.Ready(True),
        messages.Chat("hi"),
        messages.Ping(1, 1),
    ]


@pytest.mark.parametrize("seed", range(10))
def test_a_server_survives_whatever_a_host_sends_and_another_room_does_not_notice(world, seed, caplog):
    roll = random.Random(seed)
    bystander = world.join(code="OTHERROOM", rules=rules_text(DUEL))
    host = world.stranger().send(hello(rules=rules_text(JABS)))
    (welcome,) = host.all_of(messages.Welcome)
    guest = world.join()
    host.send(messages.Start())
    world.run(3.5)
    for _ in range(MESSAGES_A_RUN):
        if not host.wire.is_open:
            assert host.refusals[-1] in REASONS
            greeting = messages.encode(hello("Host", secret=welcome.secret))
            host = world.stranger().send(fuzzed(greeting, roll) if roll.random() < 0.2 else greeting)
        host.send(fuzzed(messages.encode(roll.choice(client_messages(world))), roll))
        world.run(0.2)
    assert caplog.records == []
    assert "makes no sense" not in guest.client.line.failure
    assert (bystander.client.line.status, bystander.notices) == ("good", [])


@pytest.mark.parametrize("seed", range(40))
def test_a_client_survives_whatever_a_server_sends(world, seed, monkeypatch):
    roll = random.Random(seed)
    host, guest = world.host(JABS), world.join()
    deliver = Wire.deliver
    heard = {}

    def deliver_with_noise(wire, data):
        deliver(wire, data)
        if wire is guest.wire:
            heard[json.loads(data)["type"]] = data
            if roll.random() < 0.05:
                deliver(wire, fuzzed(roll.choice(list(heard.values())), roll))

    host.client.send(messages.Start())
    monkeypatch.setattr(Wire, "deliver", deliver_with_noise)
    world.run(0.5)
    for _ in range(30):
        if host.controls:
            host.drop()
        world.run(0.25)
    line = guest.client.line
    assert line.status != "closed" or line.failure.startswith("The server sent something that makes no sense")
    guest.client.leave()
    assert host.client.line.is_up
