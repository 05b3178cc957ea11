"""A client takes the server's word for a round's result only if the round's inputs lead to it."""

import msgspec
import pytest

from blockgame.net import messages


def with_wrong_checksum(end):
    first, *others = end.checksums
    return msgspec.structs.replace(end, checksums=[first[::-1], *others])


def with_swapped_places(end):
    return msgspec.structs.replace(end, places=end.places[::-1])


@pytest.mark.parametrize("alter", [with_wrong_checksum, with_swapped_places])
def test_a_result_that_the_inputs_do_not_give_ends_the_connection(world, monkeypatch, alter):
    host, guest, _ = world.duel()
    deliver = guest.wire.deliver

    def deliver_altered(data):
        message = messages.read_from_server(data)
        deliver(messages.encode(alter(message)) if isinstance(message, messages.End) else data)

    monkeypatch.setattr(guest.wire, "deliver", deliver_altered)
    world.top_out(host)
    assert world.result_of(host).is_settled
    world.run(1)
    assert "its streams do not lead to its result" in guest.client.line.failure
    assert not host.client.line.failure
