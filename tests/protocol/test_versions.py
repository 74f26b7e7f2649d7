"""Rules versions, protocols and log formats, when peers or logs differ in them."""

from dataclasses import replace
from unittest import mock

import pytest

from engines.registry import GAMES, oldest_rules
from protocol.actions import Hint, Play, RaiseFormat, Resign
from protocol.log import Log
from protocol.match import fold, format_1
from protocol.peers import handshake, messages
from protocol.peers.effects import Diverged, VersionClash
from protocol.refusals import NotAllowed, Unsupported
from protocol.version import takes_offers
from tests.simulator.world import World
from tests.support.toy import FIRST, SECOND, Count

THIRD = replace(SECOND, version=3, only_adds=False, start=lambda setup, first: Count(9, first, 2))


def _after(before, match, author, action):
    action = Resign(action.seat) if isinstance(action, Hint) else action
    return format_1.after(before, match, author, action)


FORMAT_3 = fold.LogFormat(protocol=2, after=_after)
"""A toy, in which a hint costs the game."""


@pytest.fixture
def install(monkeypatch):
    """Makes these the only versions of the toy game that this release has."""

    def install(*games):
        monkeypatch.setitem(GAMES._games, "count", {game.version: game for game in games})

    return install


@pytest.fixture
def format_3(monkeypatch):
    monkeypatch.setitem(fold.LOG_FORMATS, 3, FORMAT_3)


def entries(world):
    return [item.entry for item in world.host.peer.log.since(0)]


def played(**options):
    world = World(game="count", **options)
    world.join("Ben")
    world.settle()
    world.host.propose(Play(0, "2"))
    world.settle()
    return world


def join_speaking_only_1(world, name, **options):
    """Its links are what a guest of 0.1.0 would have, for as long as it needs no new one."""
    with mock.patch.object(handshake, "takes_offers", lambda release: False):
        guest = world.join(name, **options)
        world.settle()
    return guest


def test_an_ordinary_game_is_byte_for_byte_what_the_first_version_plays(install):
    install(FIRST)
    before = entries(played(rules={"goal": 9}))
    install(FIRST, SECOND)
    assert entries(played(rules={"goal": 9, "most": 2})) == before


def test_a_table_that_uses_something_new_claims_the_later_version(install):
    install(FIRST, SECOND)
    world = played(rules={"most": 3})
    assert world.nodes[1].peer.log.match.game is SECOND
    install(FIRST)
    with pytest.raises(
        Unsupported, match="version 2 of the rules of Count, and this has version 1"
    ):
        Log(world.host.key, entries(world))
    late = world.join("Wen", watch=True)
    world.run(1)
    assert late.seen(VersionClash)[0].they_are_newer


def test_changed_rules_are_for_new_tables_and_an_old_log_keeps_its_own(install):
    install(FIRST)
    world = played()
    install(FIRST, SECOND, THIRD)
    assert oldest_rules(THIRD, THIRD.setup())[0] is THIRD
    assert played().host.peer.log.match.state.left == 7
    assert Log(world.host.key, entries(world)).match.state.left == 5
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


@pytest.mark.parametrize(
    ("release", "takes"), [("0.1.0", False), ("0.2.0.dev0", True), ("0.10", True), ("x", False)]
)
def test_only_a_later_release_is_offered_a_higher_protocol(release, takes):
    assert takes_offers(release) == takes


@pytest.mark.parametrize("password", [None, "sesame"])
def test_each_link_speaks_the_highest_protocol_that_both_ends_know(password):
    world = World(password=password)
    nodes = [join_speaking_only_1(world, "Ben"), world.join("Wen", watch=True)]
    world.settle()
    with mock.patch.object(handshake, "max", lambda _: 9, create=True):
        nodes.append(world.join("Zed", watch=True))
        world.run(1, until=lambda: nodes[-1].peer._handshake)
    world.settle()
    assert [node.peer._link.protocol for node in nodes] == [1, 2, 2]
    assert [link.protocol for link in world.host.peer._guests()] == [1, 2, 2]


def test_an_entry_raises_the_format_and_the_log_chooses_the_fold_from_there(install, format_3):
    install(FIRST)
    world = played()
    ben = world.nodes[1]
    for node, action in [(ben, Hint(1)), (world.host, RaiseFormat(3)), (ben, Hint(1))]:
        assert not ben.peer.log.match.result
        node.propose(action)
        world.settle()
    assert Log(world.host.key, entries(world)).match.result.reason == "resigned"
    del fold.LOG_FORMATS[3]
    with pytest.raises(Unsupported, match="format 3, and this reads up to 2"):
        Log(world.host.key, entries(world))
    fold.LOG_FORMATS[3] = FORMAT_3


@pytest.mark.parametrize(("author", "number"), [(1, 3), (0, 1), (0, 4)])
def test_only_the_host_raises_the_format_and_only_to_a_later_known_one(format_3, author, number):
    world = World()
    world.join("Ben")
    world.settle()
    with pytest.raises(NotAllowed):
        world.nodes[author].propose(RaiseFormat(number))


def test_the_format_is_not_raised_past_a_player_who_is_there(format_3):
    world = World()
    join_speaking_only_1(world, "Ben")
    with pytest.raises(NotAllowed, match="Ben should upgrade"):
        world.host.propose(RaiseFormat(3))


def test_an_old_watcher_is_cut_off_before_it_could_take_the_log_for_a_false_one(format_3):
    world = World()
    wen = join_speaking_only_1(world, "Wen", watch=True)
    with mock.patch.object(messages, "PROTOCOLS", (1,)):
        world.host.propose(RaiseFormat(3))
        world.run(1)
    assert wen.seen(VersionClash) and not wen.seen(Diverged) and wen.peer.log.head == 1
