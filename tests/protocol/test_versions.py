"""Versions of the rules, when peers or logs differ in them."""

from dataclasses import replace

import pytest

from engines.registry import GAMES
from protocol.actions import Play
from protocol.log import Log
from protocol.node.effects import VersionClash
from protocol.refusals import Unsupported
from tests.simulator.world import World
from tests.support.toy import FIRST, SECOND, Count

THIRD = replace(SECOND, version=3, start=lambda setup, first: Count(9, first, 2))


@pytest.fixture
def install(monkeypatch):
    """Makes these the only versions of the toy game that this release has."""

    def install(*games):
        monkeypatch.setitem(GAMES._games, "count", {game.version: game for game in games})

    return install


def entries(world):
    return [item.entry for item in world.host.peer.log.since(0)]


def played(**options):
    world = World(game="count", **options)
    world.join("Ben")
    world.settle()
    world.host.propose(Play(0, "2"))
    world.settle()
    return world


def test_a_new_table_claims_the_newest_rules(install):
    install(FIRST, SECOND)
    world = played()
    assert world.nodes[1].peer.log.match.game is SECOND
    install(FIRST)
    with pytest.raises(
        Unsupported, match="version 2 of the rules of Count, and this netgame has version 1"
    ):
        Log(world.room, entries(world))
    late = world.join("Wen", watch=True)
    world.run(1)
    assert late.seen(VersionClash)[0].they_are_newer


def test_changed_rules_are_for_new_tables_and_an_old_log_keeps_its_own(install):
    install(FIRST)
    world = played()
    install(FIRST, SECOND, THIRD)
    assert played().host.peer.log.match.state.left == 7
    assert Log(world.room, entries(world)).match.state.left == 5
    late = world.join("Wen", watch=True)
    world.settle()
    assert late.peer.log.match.game is FIRST


def test_a_package_cannot_replace_a_version_or_add_one_to_a_built_in_game(install):
    install(FIRST)
    GAMES.add(SECOND)
    assert GAMES["count"] is SECOND
    for game in (replace(FIRST, title="Other"), replace(SECOND, name="mancala")):
        with pytest.raises(ValueError, match="already"):
            GAMES.add(game)
