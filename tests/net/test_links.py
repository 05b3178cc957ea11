import pytest
from zeroconf import ServiceInfo

from blockgame.config.problems import Invalid
from blockgame.net.edge.discovery import room_in
from blockgame.net.links import has_link, new_code, read_link, read_server

LINK = "ws://192.168.1.5:7654/r/K7M2QX9A"


@pytest.mark.parametrize(
    "pasted",
    [
        LINK,
        f"  {LINK}\n",
        f"<{LINK}>.",
        LINK.upper(),
        LINK.lower(),
        LINK + "/",
        "192.168.1.5:7654/K7M2QX9A",
        "192.168.1.5/r/k7m2qx9a",
        "http://192.168.1.5:7654/r/K7M2QX9A",
        "192.168.1.5：7654/r/K7M2QX9A",
        f"join me at {LINK} tonight!",
        f"`{LINK}`",
        f"```\n{LINK}\n```",
        f"“{LINK}”",
        f"**{LINK}**",
        f"_{LINK}_",
        f"[my room]({LINK})",
        f"[{LINK}]({LINK})",
        f"快来{LINK}。",
        "房间：192.168.1.5:7654/r/K7M2QX9A，快来",
        "room:192.168.1.5:7654/r/K7M2QX9A",
        f"[20:41] Host: {LINK}?",
        f"blockgame join {LINK}",
        f"get it at https://example.org/download, then {LINK}",
        LINK[:-4] + "\u200b" + LINK[-4:],
    ],
)
def test_a_link_is_read_however_it_was_pasted(pasted):
    assert str(read_link(pasted)) == LINK


@pytest.mark.parametrize("link", ["wss://example.org:443/r/K7M2QX9A", "ws://[::1]:7654/r/K7M2QX9A"])
def test_other_kinds_of_link_are_kept_as_they_are(link):
    assert str(read_link(link)) == link


@pytest.mark.parametrize(
    "text", ["", "ws://", "host:port/K7M2QX9A", "ftp://a/K7M2QX9A", "a b/K7M2QX9A", "a:99999", "["]
)
def test_what_is_no_address_is_refused_with_an_example(text):
    with pytest.raises(Invalid, match="is not an address"):
        read_server(text)


def test_a_link_without_its_code_is_refused():
    with pytest.raises(Invalid, match="has no room's code"):
        read_link("192.168.1.5:7654")


def test_two_links_are_refused_as_ambiguous():
    with pytest.raises(Invalid, match="2 different links"):
        read_link(f"{LINK} or {LINK[:-1]}B")


@pytest.mark.parametrize(
    ("text", "is_link"), [(f"see {LINK}", True), (LINK[5:], True), ("https://example.org/r/programming", False)]
)
def test_the_home_screen_takes_no_web_page_for_a_room(text, is_link):
    assert has_link(text) == is_link


def test_a_new_code_has_no_letters_that_look_alike():
    assert not set("".join(new_code() for _ in range(200))) & set("IOS015")


def test_a_new_code_can_be_read_back():
    code = new_code()
    assert read_link(f"localhost/{code}").code == code


def announced(**properties):
    kind = "_blockgame._tcp.local."
    return room_in(ServiceInfo(kind, f"a.{kind}", 7654, properties=properties, addresses=[bytes([192, 168, 1, 5])]))


def test_a_room_nearby_is_listed_as_text():
    room = announced(code="K7M2QX9A", host="\x1b[2J" + "x" * 99, rules="Duel")
    assert str(room.link) == LINK
    assert room.host.isprintable()
    assert len(room.host) == 24


def test_an_announcement_with_no_proper_code_is_left_out():
    assert announced(code="../health") is None
