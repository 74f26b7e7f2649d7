"""The table of a link's phases lists what really happens, and no more."""

from protocol.actions import Handover, Play, Remove, Resign
from protocol.node.link import NEXT_PHASES, Link
from tests.simulator.world import World
from tests.support.survival import take_over


def test_every_listed_change_of_phase_happens_between_honest_nodes(monkeypatch, toy_deck):
    happened, enter = set(), Link.enter

    def entering(link, phase, *repeating):
        happened.add((link.phase, phase))
        enter(link, phase, *repeating)

    monkeypatch.setattr(Link, "enter", entering)

    # Ben comes in by the password, is removed, and knocks. Then he follows Ana to a new table.
    world = World(0, "durak", ("human", "remote", "remote"), password="sesame", gate="ask")
    ana, ben = world.host, world.join("Ben")
    world.settle()
    ana.propose(Remove(1))
    world.run(0.1)
    ben.crash()
    ben.boot(ana)
    world.run(0.1)
    ana.answer(*ana.peer.knocks)
    world.settle()
    ana.next("mancala")
    world.settle()

    # The room moves on again while he is still fetching the table before.
    ana.propose(Resign(0))
    world.settle()
    ana.next("mancala")
    assert world.run(1, until=lambda: not ben.is_linked)
    ana.propose(Resign(0))
    ana.next("mancala")
    world.settle()

    # Without a password, Cleo knocks. Ana comes back from a backup, and Ben takes over.
    world = World(gate="ask")
    ana, ben, cleo = world.host, world.join("Ben"), world.join("Cleo")
    world.run(0.1)
    for knock in ana.peer.knocks:
        ana.answer(knock)
    world.settle()
    backup = ana.disk.backup()
    ana.propose(Play(0, "1"))
    world.settle()
    ana.crash()
    ana.disk = backup
    ana.boot()
    world.run(5)
    take_over(world, ben, [ana, cleo])
    ben.propose(Handover(ana.key))
    assert world.run(10, until=lambda: ana.is_hosting and world.agrees())

    assert happened == {(phase, then) for phase in NEXT_PHASES for then in NEXT_PHASES[phase]}
