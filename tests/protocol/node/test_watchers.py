"""However many are watching, the players do not wait for them."""

from collections import Counter

import pytest

from protocol.actions import Ask, Play, Resign
from protocol.node.effects import Send
from protocol.node.messages import Chat, RoomNews
from protocol.refusals import NotAllowed
from protocol.wire import pack
from tests.simulator.world import World


@pytest.fixture
def world():
    world = World()
    world.watchers = [world.join(f"Watcher {number}", watch=True) for number in range(3)]
    world.run(1)
    world.ben = world.join("Ben")
    world.settle()
    return world


@pytest.fixture
def packed(world, monkeypatch):
    """How many messages of each kind have been packed since the game began."""
    counts = Counter()

    def counting(value):
        counts[type(value)] += 1
        return pack(value)

    for module in ("guests", "hosting", "link"):
        monkeypatch.setattr(f"protocol.node.{module}.pack", counting)
    return counts


def test_a_player_is_sent_a_move_before_watchers_who_came_earlier(world):
    effects = world.host.peer.propose(Play(0, "1"), world.now)
    sent_to = [world.host.ends[e.link].other.node for e in effects if isinstance(e, Send)]
    assert sent_to == [world.ben, *world.watchers]


def test_a_new_score_is_packed_once_for_everyone_and_for_every_repeat(world, packed):
    world.drop_if = lambda node, message: node is world.host
    world.host.propose(Resign(0))
    world.run(2)
    assert world.ben.peer.room.score.games == 0
    world.drop_if = None
    world.settle(within_s=5)
    assert [node.peer.room.score.games for node in world.nodes] == [1] * 5
    assert packed[RoomNews] == 1


def test_so_is_a_line_of_chat(world, packed):
    world.host.say("good luck")
    world.run(1)
    assert [node.peer.chat[-1].text for node in world.nodes] == ["good luck"] * 5
    assert packed[Chat] == 1


def test_a_watcher_cannot_ask_for_a_stand_in(world):
    log = world.host.peer.log
    with pytest.raises(NotAllowed, match="You are watching"):
        log.follow(world.watchers[0].key, Ask("standin", stand_ins=()), log.head)
