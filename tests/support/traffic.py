"""What a Mancala move costs on the wire, counted between two real processes."""

from random import Random

from tests.support.programs import Program, play_one
from tests.support.proxy import Proxy

MOST_BYTES_A_MOVE = 300


def bytes_a_move(home, *options):
    """The most that a move by each player takes in a game, in both directions together.

    A heartbeat, which goes each second whether or not anyone moves, can fall within a move and
    cannot be told from it once sealed. So each move is made three times, and the least counts.
    """
    env, rng, most = {"NETGAME_HOME": home}, Random(1), {"host": 0, "guest": 0}
    with (
        Program("host", "mancala", "--bind", "127.0.0.1", "--port", 0, *options, env=env) as host,
        Proxy(host.expect("listening")["port"]) as proxy,
        Program("join", proxy.address, *options, env=env) as guest,
    ):
        pair = [host, guest]

        def cost(seed):
            before = len(proxy.carried)
            play_one(pair, Random(seed))
            return sum(map(len, proxy.carried[before:]))

        def undo():
            host.send("undo")
            guest.expect("ask")
            guest.send("yes")
            for program in pair:
                program.expect("state")

        for program in pair:
            program.expect("state")
        while host.state["to_move"]:
            mover, seed = "host" if host.state["legal"] else "guest", rng.random()
            costs = [cost(seed)]
            for _ in range(2):
                undo()
                costs.append(cost(seed))
            if host.state["to_move"]:  # The last is followed by the room's new score.
                most[mover] = max(most[mover], min(costs))
    return most
