"""Card tables in the simulator, with the joint deck."""

from protocol.entries import Proposal
from protocol.node.messages import Entries, Propose
from tests.simulator.world import World


def card_world(game="durak", variant="podkidnoy", guests=2, seed=0, dealers=None, rules=None):
    """Ana hosts in seat 0. `dealers` maps a seat to a class that replaces its honest dealer."""
    world = World(seed, game, ("human", *["remote"] * guests), variant, rules)
    for seat, name in enumerate(["Ana", "Ben", "Cleo", "Dev", "Eve"][: guests + 1]):
        node = world.join(name) if seat else world.host
        if seat:  # A guest's dealer is made anew when it comes to the table.
            assert world.run(1, until=lambda node=node: node.peer.log.head)
        if dealer := (dealers or {}).get(seat):
            node.peer.dealer = dealer(node.peer.identity, node.peer.log, world.rng.randbytes)
        if 0 < seat < guests:
            world.settle()
    return world


def actions_in(message):
    """List the actions that a message carries."""
    signed = message.entries if isinstance(message, Entries) else []
    signed = [message] if isinstance(message, Propose) else signed
    return [Proposal.read(b"", each.body, b"").action for each in signed]


def legal(world, seat):
    peer = world.nodes[seat].peer
    match = peer.log.match
    return match.state.legal(seat, peer.dealer.known(match, seat))


def make(world, seat, move):
    peer = world.nodes[seat].peer
    world.nodes[seat].propose(peer.dealer.play(peer.log.match, seat, move))


def play_until(world, condition):
    """Make the first legal move, over and over."""
    world.settle()
    while not condition(match := world.host.peer.log.match):
        assert not match.result, "the game ended first"
        seat = min(match.to_move)
        make(world, seat, legal(world, seat)[0])
        world.settle()


def agreed_result(world):
    assert world.run(15, until=lambda: world.in_step() and world.host.peer.log.match.result)
    [result] = {node.peer.log.match.result for node in world.nodes}
    return result
