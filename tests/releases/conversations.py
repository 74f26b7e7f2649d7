"""Scripted tables whose every frame is fixed by their seeds, clock and keys."""

from unittest import mock

from protocol.actions import (
    Admit,
    AllowHints,
    Answer,
    Ask,
    Close,
    Go,
    Handover,
    Hint,
    Keep,
    Leave,
    Play,
    Player,
    Remove,
    Reshuffle,
    Resign,
    Start,
)
from protocol.peers import handshake
from protocol.peers.messages import Version
from protocol.wire import frame, pack
from tests.simulator.rooms import RoomWorld
from tests.simulator.survivors import SurvivalWorld
from tests.simulator.world import World
from tests.support.card_worlds import agreed_result, play_until
from tests.support.survival import stand_in, take_over

ANY_RELEASE = {1: "0.0.0", 2: "0.2"}
"""For each protocol, what a host that speaks no later one greets with."""


def do(node, *actions):
    for action in actions:
        node.propose(action)
        node.world.settle()


def mancala(world):
    ana, ben = world.host, world.join("Ben")
    world.settle()
    do(ana, Play(0, "1"))
    do(ben, Hint(1), Play(1, "2"), Ask("undo", 1))
    do(ana, Answer(ana.peer.log.head, True), AllowHints(False), Ask("redo"))
    do(ben, Answer(ana.peer.log.head, False), Resign(1), Ask("again"))
    do(ana, Ask("again"), Close())
    ben.perform(ben.peer.say("thanks, Aña", world.now))
    world.join("Wen", watch=True)
    world.run(1.5)
    ben.perform(ben.peer.leave(world.now))
    world.run(0.05)


def locked(world):
    ben = world.join("Ben")
    world.settle()
    do(world.host, Play(0, "1"))
    do(ben, Play(1, "2"))


def bot_and_browser(world):
    ana = world.host
    world.join("Wen", watch=True)
    do(ana, Keep(1), Remove(1), Keep(1))
    cleo = ana.peer.log.head
    do(ana, Admit(1, Player(ana.key, "Cleo", browser=cleo)), Play(0, "1"), Play(1, "2"))
    do(ana, Ask("undo", browser=cleo), Go())
    ana.perform(ana.peer.browser_moved(cleo, False, world.now))
    world.run(1.5)


def durak(world):
    ben = world.join("Ben")
    world.settle()
    do(world.host, Start())
    play_until(world, lambda match: match.timeline.step.moves == 8)
    do(ben, Resign(1))
    assert agreed_result(world).audited


def evening(world):
    ana, ben = world.host, world.join("Ben")
    world.settle()
    ben.want("nudge")
    do(ben, Resign(1))
    ana.next("mancala")
    world.settle()


def survival(world):
    ana, ben, cleo = world.host, world.join("Ben"), world.join("Cleo")
    world.settle()
    world.split(cleo)
    take_over(world, cleo)
    world.split()
    assert world.run(20, until=world.agrees) and world.hosts == [ana]
    do(ana, Handover(ben.key))
    ben.die(quietly=False)
    take_over(world, cleo, [ana])
    stand_in(world, ben)
    do(ana, Reshuffle(), Leave(0, "random"))
    ana.crash()
    ana.boot()
    do(cleo, Resign(2), Ask("again"))
    wen = world.join("Wen", watch=True)
    wen.usual = "Cleo"
    world.settle()


TABLES = {
    mancala: {"variant": "kalah", "rules": {"beads": 3}},
    locked: {"password": "sesame"},
    bot_and_browser: {"seats": ("bot", "remote")},
    durak: {"game": "durak", "variant": "podkidnoy", "seats": ("human", "remote", "remote")},
}


def transcript(protocol):
    """A line for each frame: its table, its sender and its bytes."""
    release = ANY_RELEASE[protocol]
    worlds = {evening: RoomWorld, survival: SurvivalWorld}
    later = {evening: {}, survival: TABLES[durak]} if protocol >= 2 else {}
    lines = [f"version Ben {frame(pack(Version(protocol, release))).hex()}"]
    with mock.patch.multiple(handshake, RELEASE=release, PROTOCOLS=range(1, protocol + 1)):
        for script, options in (TABLES | later).items():
            world = worlds.get(script, World)(1, **options)
            world.drop_if = lambda node, sent, table=script.__name__: lines.append(
                f"{table} {node.name} {sent.hex()}"
            )
            script(world)
    return lines
