"""Forwarding a port, against the real miniupnpd. Each test has network namespaces of its own."""

import os
import shutil
import subprocess
import sys
from unittest.mock import MagicMock

import pytest

from blockgame.net.edge import router
from tests.helpers import ROOT
from tests.net.processes import wait_until

UNSHARE = ["unshare", "--map-root-user", "--net", "--mount", "--pid", "--fork", "--kill-child"]


@pytest.fixture(scope="module")
def _namespaces():
    if not shutil.which("unshare") or subprocess.run([*UNSHARE, "true"], capture_output=True).returncode:
        pytest.skip("this machine cannot make network namespaces")
    if missing := [tool for tool in ("miniupnpd", "nft", "ip") if not shutil.which(tool)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{', '.join(missing)} is not on the PATH")


@pytest.mark.usefixtures("_namespaces")
@pytest.mark.parametrize(
    "case",
    [
        "a_friend_outside_plays_and_the_mapping_goes",
        "the_lease_is_renewed_and_ends_when_the_game_is_killed",
        "a_port_that_is_mapped_is_left_alone",
        "no_router",
        "a_router_that_refuses",
        "a_router_with_a_private_address",
        "a_router_that_stops",
        "a_router_that_answers_nonsense",
        "the_local_link_has_the_default_routes_address_and_works_on_any_bind",
        "a_neighbour_finds_the_room_at_the_address_that_they_can_reach",
    ],
)
def test_at_home(case):
    command = [*UNSHARE, sys.executable, "-m", "tests.net.home_network", case, "wire"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("refusal", [Exception("OnlyPermanentLeasesSupported"), None])
def test_a_mapping_that_would_outlive_the_game_is_not_kept(monkeypatch, refusal):
    mock = MagicMock(lanaddr="10.7.0.2")
    mock.externalipaddress.return_value = "11.22.33.44"
    mock.getspecificportmapping.side_effect = [None, ("10.7.0.2", 7654, "blockgame", True, 0)]
    mock.addportmapping.side_effect = refusal
    monkeypatch.setattr(router.miniupnpc, "UPnP", lambda: mock)
    forward = router.PortForward(7654, None)
    wait_until(lambda: forward.problem)
    assert "for ever" in forward.problem
    assert mock.deleteportmapping.called == (refusal is None)
