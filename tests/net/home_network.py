"""A host, a router that runs miniupnpd, and a friend outside, each in a network namespace.

`test_router.py` runs this under `unshare`, so this process is the host, and nothing here can reach a real network.
"""

import contextlib
import json
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import miniupnpc

from blockgame.net.edge import addresses, discovery, router
from blockgame.net.edge.hosting import OwnServer
from blockgame.net.links import Link, read_link
from tests.net.processes import Processes, last_json, wait_until

HOST = "10.7.0.2"
OUTER = "198.51.100.1"
PUBLIC = "11.22.33.44"
"""What the router claims as its address, since it refuses a reserved one. No packet is ever sent to it."""
WIRING = f"""
    mount -t tmpfs none /run
    ip netns add router
    ip netns add friend
    ip link add home type veth peer name lan netns router
    ip link add unplugged type veth peer name spare
    ip -n router link add wan type veth peer name out netns friend
    ip address add 192.168.9.9/24 dev unplugged
    ip address add {HOST}/24 dev home
    ip -n router address add 10.7.0.1/24 dev lan
    ip -n router address add {OUTER}/24 dev wan
    ip -n friend address add 198.51.100.2/24 dev out
    for device in lo home; do ip link set $device up; done
    for device in lo lan wan; do ip -n router link set $device up; done
    for device in lo out; do ip -n friend link set $device up; done
    ip route add default via 10.7.0.1
    ip netns exec router sh -c 'echo 1 > /proc/sys/net/ipv4/ip_forward'
    ip netns exec router nft 'table inet filter {{
        chain miniupnpd {{ }}
        chain prerouting_miniupnpd {{ }}
        chain postrouting_miniupnpd {{ }}
        chain prerouting {{ type nat hook prerouting priority -100; jump prerouting_miniupnpd; }}
    }}'
"""
BLOCKGAME = [sys.executable, "-m", "blockgame"]
BOT = ["--bot", "1", "--pace", "10", "--json"]
HOSTING = ["host", "modern", "sprint", "--set", "goal.lines=2", "--rounds", "1", "--internet", *BOT]
processes = Processes()


def inside(namespace, *command):
    return processes.run("ip", "netns", "exec", namespace, *command)


def start_router(*settings):
    config = Path("/run/miniupnpd.conf")
    config.write_text("\n".join(["ext_ifname=wan", "listening_ip=lan", "http_port=5000", "secure_mode=yes", *settings]))
    daemon = inside("router", "sh", "-c", f"exec miniupnpd -d -f {config} -P /run/miniupnpd.pid 2>/run/log")
    wait_until(lambda: can_connect("10.7.0.1", 5000))
    return daemon


def can_connect(*address):
    with contextlib.suppress(OSError), socket.create_connection(address, 1):
        return True
    return False


def the_router():
    found = miniupnpc.UPnP()
    found.selectigd("http://10.7.0.1:5000/rootDesc.xml")
    return found


def forwarded(port=7654):
    """Whether the router's kernel has the rule. Asking miniupnpd would remind it to drop old ones."""
    return f"dport {port} " in inside("router", "nft", "list", "ruleset").communicate()[0]


def problem_of(forward):
    wait_until(lambda: forward.problem or forward.outside)
    return forward.problem


def a_friend_outside_plays_and_the_mapping_goes():
    start_router(f"ext_ip={PUBLIC}")
    server = OwnServer("0.0.0.0")
    before = inside("friend", *BLOCKGAME, "join", f"{OUTER}/r/TESTROOM", *BOT)
    assert "Cannot connect" in before.communicate()[1]
    server.close()
    host = processes.run(*BLOCKGAME, *HOSTING)
    link = read_link(host.stdout.readline())
    assert (link.server.host, link.server.port, forwarded()) == (PUBLIC, 7654, True)
    friend = inside("friend", *BLOCKGAME, "join", str(link).replace(PUBLIC, OUTER), *BOT)
    assert last_json(friend)["checksums"] == last_json(host)["checksums"]
    assert not forwarded()


def the_lease_is_renewed_and_ends_when_the_game_is_killed():
    start_router(f"ext_ip={PUBLIC}")
    code = "from blockgame.net.edge import router; router.LEASE_SECONDS = 3; router.PortForward(7654, None); input()"
    game = subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE)
    wait_until(forwarded)
    time.sleep(5)
    assert forwarded()
    game.kill()
    wait_until(lambda: not forwarded())


def a_port_that_is_mapped_is_left_alone():
    start_router(f"ext_ip={PUBLIC}")
    the_router().addportmapping(7654, "TCP", HOST, 22, "by hand", "", 0)
    forward = router.PortForward(7654, None)
    assert (problem_of(forward), forward.outside.port) == ("", 7655)
    forward.close()
    wait_until(lambda: not forwarded(7655))
    assert the_router().getspecificportmapping(7654, "TCP")[:3] == (HOST, 22, "by hand")
    for port in range(7655, 7662):
        the_router().addportmapping(port, "TCP", HOST, 22, "by hand", "", 0)
    assert "already forwarded" in problem_of(router.PortForward(7654, None))


def no_router():
    host = processes.run(*BLOCKGAME, *HOSTING)
    out, errors = host.communicate()
    assert (host.returncode, out) == (1, "")
    assert "No router answered" in errors and "VPN" in errors


def a_router_that_refuses():
    start_router(f"ext_ip={PUBLIC}", "deny 0-65535 0.0.0.0/0 0-65535")
    assert "refused to forward a port. It said: Action not authorized" in problem_of(router.PortForward(7654, None))
    assert "does not listen on the router's network" in problem_of(router.PortForward(7654, "192.168.9.9"))


def a_router_with_a_private_address():
    start_router()
    assert "no public address" in problem_of(router.PortForward(7654, None))
    assert not forwarded()


def a_router_that_stops():
    daemon = start_router(f"ext_ip={PUBLIC}")
    router.LEASE_SECONDS = 3
    forward = router.PortForward(7654, None)
    assert problem_of(forward) == ""
    daemon.kill()
    wait_until(lambda: not forward.outside)
    assert "stopped answering" in forward.problem


def a_router_that_answers_nonsense():
    fake = inside("router", sys.executable, "-m", __spec__.name, "answer_nonsense")
    fake.stdout.readline()
    assert "could not be understood" in problem_of(router.PortForward(7654, None))


def answer_nonsense():
    ssdp = socket.socket(type=socket.SOCK_DGRAM)
    ssdp.bind(("", 1900))
    group = socket.inet_aton("239.255.255.250") + socket.inet_aton("10.7.0.1")
    ssdp.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
    web = socket.create_server(("10.7.0.1", 5000))

    def serve():
        while True:
            with web.accept()[0] as client:
                client.recv(4096)
                client.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n<root\xff\x00<<")

    threading.Thread(target=serve, daemon=True).start()
    print("ready", flush=True)
    while True:
        answer = b"HTTP/1.1 200 OK\r\nST: upnp:rootdevice\r\nLOCATION: http://10.7.0.1:5000/\r\n\r\n"
        ssdp.sendto(answer, ssdp.recvfrom(2048)[1])


def the_local_link_has_the_default_routes_address_and_works_on_any_bind():
    assert addresses.own_address() == HOST
    for bind in ("0.0.0.0", "::"):
        server = OwnServer(bind, 0)
        assert server.for_others.host == HOST
        assert can_connect(HOST, server.for_others.port)


def a_neighbour_finds_the_room_at_the_address_that_they_can_reach():
    subprocess.run("ip link set spare up; ip link set unplugged up", shell=True, check=True)
    room = discovery.NearbyRoom(read_link("192.168.9.9/r/TESTROOM"), "Host", "Modern")
    discovery.Announcement(room, everywhere=True)
    neighbour = inside("router", sys.executable, "-m", __spec__.name, "list_a_room")
    assert read_link(last_json(neighbour)) == Link(room.link.server._replace(host=HOST), "TESTROOM")


def list_a_room():
    nearby = discovery.Nearby()
    wait_until(lambda: nearby.rooms)
    print(json.dumps(str(nearby.rooms[0].link)))


if __name__ == "__main__":
    if sys.argv[2:] == ["wire"]:
        assert [name for _, name in socket.if_nameindex()] == ["lo"], "this is not a namespace of its own"
        subprocess.run(["sh", "-ec", WIRING], check=True)
    globals()[sys.argv[1]]()
