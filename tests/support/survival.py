"""Tables in the simulator whose peers can go, and whose host can change."""

from protocol.actions import Answer, Ask
from protocol.match.match import Party
from protocol.match.stand_ins import bots_for
from tests.simulator.world import World

NAMES = ["Ana", "Ben", "Cleo", "Dev", "Eli"]


def seated_world(game="durak", variant="podkidnoy", guests=2, seed=0, **options):
    """Ana hosts in seat 0, and each node's place in `world.nodes` is its seat."""
    world = World(seed, game, ("human", *["remote"] * guests), variant, **options)
    for name in NAMES[1 : guests + 1]:
        world.join(name)
        world.settle()
    world.run(0.1)
    return world


def match_of(world):
    return world.hosts[0].peer.log.match


def hand(node):
    match = node.peer.log.match
    [seat] = match.people_of(Party(node.key))
    known = node.peer.dealer.known(match, seat)
    return {
        slot: match.state.position.card(slot, known) for slot in match.state.position.hands[seat]
    }


def ask_for(node, *seats):
    bots = bots_for(node.peer.log.match, seats, "random")
    node.propose(Ask("standin", stand_ins=tuple(bots.items())))


def stand_in(world, *gone, settle=True):
    """They die, the host asks, and everyone agrees."""
    [host] = world.hosts
    for node in gone:
        if node.peer:
            node.die(quietly=False)
    world.run(0.05)
    ask_for(host, *host.peer.log.match.seats_of(*(node.key for node in gone)))
    agree(world, [node for node in world.living if node.side == host.side])
    if settle:
        world.settle(10)


def agree(world, nodes):
    for node in nodes:

        def is_ready(peer=node.peer):
            return peer.log.match.request and not peer.pending

        if (
            world.run(0.2, until=is_ready)
            and Party(node.key) in node.peer.log.match.request.awaited
        ):
            node.propose(Answer(node.peer.log.match.request.seq, yes=True))


def move(world, nodes=None, choose=lambda moves: moves[0]):
    """One move, by whichever of these nodes is due, and the dealing after it."""
    nodes = nodes or world.living
    for node in nodes:
        peer, match = node.peer, node.peer.log.match
        for seat in sorted(match.to_move.intersection(match.seats_of(node.key))):
            moves = match.state.legal(seat, peer.dealer.known(match, seat))
            node.propose(peer.dealer.play(match, seat, choose(moves)))
            world.run(2, until=lambda: world.agrees(nodes))
            return True
    return False


def move_until(world, condition, nodes=None):
    node = (nodes or world.living)[0]
    while not condition(node.peer.log.match):
        assert move(world, nodes), "play stopped first"


def take_over(world, heir, followers=()):
    assert world.run(6, until=lambda: heir.is_cut_off)
    heir.take_over()
    assert world.run(15, until=lambda: world.agrees([heir, *followers]) and heir.is_hosting)
