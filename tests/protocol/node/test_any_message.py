"""No well-formed message, at any moment and from any peer, can end another peer's program."""

from contextlib import suppress
from random import Random
from typing import get_args

import pytest

from protocol.actions import Handover, Resign
from protocol.node import messages
from protocol.refusals import NotAllowed
from protocol.wire import pack
from tests.simulator.world import World


def an_evening(world):
    """It takes every role, and uses every kind of message. Any step may be spoilt."""
    ana = world.host
    backup = ana.disk.backup()
    ben, cleo = world.join("Ben"), world.join("Cleo", password="sesame")

    def restore():
        ana.crash()
        ana.disk = backup

    def let_in_after_removal():
        for person in ana.peer.room.people[2:]:
            ana.perform(ana.peer.edit(ana.peer.room.removing(person), world.now))
        world.run(0.1)
        cleo.crash()
        cleo.boot()

    steps = [
        lambda: ben.say("hello"),
        lambda: ben.want("nudge"),
        let_in_after_removal,
        lambda: [ana.answer(knock) for knock in ana.peer.knocks],
        lambda: ben.propose(Resign(1)),
        lambda: ana.next("mancala"),
        lambda: (cleo.crash(), ana.propose(Handover(ben.key, name="Ben"))),
        cleo.boot,
        ben.die,
        lambda: cleo.peer and cleo.take_over(),
        restore,
    ]
    for step in steps:
        world.run(1.5)
        with suppress(NotAllowed):
            if ben.is_dead or (ben.peer.log.head and not ben.peer.is_stopped):
                step()
    ana.boot()
    world.run(3)


@pytest.fixture(scope="module")
def samples():
    world, found = World(password="sesame"), {}
    world.drop_if = lambda node, message: found.setdefault(type(message), []).append(message)
    an_evening(world)
    found.pop(type(None), None)
    [entries] = found[messages.Entries][-1:]
    found[messages.Version] = [messages.Version(2, "0.2.0")]
    found[messages.Call] = [messages.Call(world.host.key, bytes(64), False)]
    found[messages.Bring] = [messages.Bring(entries.table, entries.entries)]
    found[messages.Bye] = list(map(messages.Bye, ["left", "removed", "full", "crowded"]))
    assert found.keys() == set(get_args(messages.Message))
    return list(found.values())


@pytest.mark.parametrize("seed", range(20))
def test_any_message_may_come_in_any_phase(samples, seed):
    world, rng, sent = World(password="sesame"), Random(seed), []
    chance = rng.choice([0.03, 0.08, 0.2])

    def meddle(node, due):
        for link in node.peer.stay.links.values():
            if hasattr(link, "channel") and rng.random() < chance:
                link.send_packed(pack(rng.choice(rng.choice(samples))))
                due.insert(rng.randint(0, len(due)), node.peer.stay.effects.pop())
                sent.append(link.phase)
        return due

    world.tamper = meddle
    an_evening(world)
    assert sent
