"""The guide for friends far away, as far as it can be checked without network namespaces."""

import re
import shlex

import pytest

from netgame.cli.main import build_parser, parse_arguments
from scripts.far_away import guide
from tests.support.programs import ROOT

COMMANDS = re.findall(r"^ *netgame (.*)", (ROOT / "docs/tunnels.md").read_text("utf-8"), re.M)


@pytest.mark.parametrize("command", COMMANDS)
def test_netgame_takes_each_command_and_is_told_where_the_page_is(command):
    words = shlex.split(command)
    args = parse_arguments(build_parser(words[0]), words)
    assert args.page_port == 7560 and args.via[-1].startswith("http")


def test_lan_check_finds_what_it_runs():
    for way in (guide.FORWARDED, guide.SSH, guide.HTTPS):
        assert guide.arguments(way, "netgame")[:2] == ["host", "durak"]
    for way in (guide.SSH, guide.HTTPS):
        assert guide.arguments(way, "ssh")[-1] == "example.org"
    assert "GatewayPorts" in guide.block(guide.SSH, "sshd_config")
    assert "proxy_pass" in guide.block(guide.HTTPS, "nginx")
    assert guide.arguments(guide.NEW_HOST, "sudo ss")[-1] == "7460"
    assert "--via" in guide.arguments(guide.NEW_HOST, "netgame resume")
