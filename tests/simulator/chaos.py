"""One seeded game: spells of faults and random play, each followed by a calm that must converge."""

from contextlib import suppress
from random import Random

from engines.registry import GAMES
from protocol.actions import Answer, Ask, Go, Resign
from protocol.match.match import Party
from protocol.refusals import NotAllowed
from tests.simulator.promises import Promises, require
from tests.simulator.world import Faults, World, simulating
from tests.support.games import random_setup

CONVERGE_WITHIN_S = 20
"""A restart (3 s), a delayed frame (3 s), silence (5 s), a redial (2 s), and some to spare."""
GUESSES_RECOVER_S = 30
LONGEST_PLAY_S = 120
SPELLS = 3


def simulate(game, seed, tamper=None):
    """Returns a count of what happened. Raises Violation."""
    with simulating(f"--game {game}", seed):
        return _Chaos(game, seed, tamper).run()


class _Chaos:
    def __init__(self, game, seed, tamper):
        self.rng = rng = Random(f"{game} {seed}")
        variant, offer = rng.choice(list(GAMES[game].variants.items()))
        players = rng.choice(offer.players)
        seats = ["remote", *rng.choices(["remote", "human", "bot"], k=players - 1)]
        rng.shuffle(seats)
        password = "sesame" if rng.random() < 0.05 else None
        rules = (
            random_setup(GAMES[game], variant, rng, players).rules
            if offer.pack and seed % 2
            else None
        )
        self.promises = Promises()
        self.world = world = World(seed, game, seats, variant, rules, password, self.promises)
        world.tamper = tamper or world.tamper
        self.within_s = CONVERGE_WITHIN_S + (GUESSES_RECOVER_S if password else 0)
        self.mood = "quiet"
        for number in range(seats.count("remote")):
            world.after(rng.uniform(0, 1), lambda n=number: world.join(f"Guest {n}"))
        if rng.random() < 0.5:
            world.after(rng.uniform(0, 5), lambda: world.join("Watcher", watch=True))
        self._think()

    def run(self):
        world, rng = self.world, self.rng
        for _ in range(SPELLS):
            limits = Faults(0.3, 0.3, 0.3, 0.5, 0.03, 0.02, 0.02)
            chances = [
                rng.uniform(0, most) * (rng.random() < 0.7) for most in vars(limits).values()
            ]
            world.faults, self.mood = Faults(*chances), "restless"
            world.run(rng.uniform(5, 15))
            self._calm()
        self.mood, self.give_up_at = "earnest", world.now + LONGEST_PLAY_S
        ended = world.run(3600, until=lambda: world.host.peer.log.match.result)
        require(ended, "the game did not end")
        self._calm()
        self.promises.tally["entries"] = len(self.promises.saved_by_host)
        return self.promises.tally

    def _calm(self):
        """Nobody moves, so nothing but the protocol itself can repair what was lost."""
        world, began = self.world, self.world.now
        world.faults, self.mood = Faults(), "quiet"
        require(world.run(self.within_s, until=world.in_step), "the peers did not converge")
        for node in world.nodes:
            self.promises.require_resolved(node)
        slowest = self.promises.tally["slowest convergence, ms"]
        self.promises.tally["slowest convergence, ms"] = max(
            slowest, int((world.now - began) * 1e3)
        )

    def _think(self):
        world = self.world
        world.after(self.rng.expovariate(10), self._think)
        node = self.rng.choice(world.nodes)
        node.try_again_if_turned_away()
        if self.mood == "quiet" or not node.peer or not node.peer.log.head:
            return
        with suppress(NotAllowed):
            if self.mood == "restless" and self.rng.random() < 0.05:
                node.say(f"line {next(world.numbers)}")
            elif action := self._choose(node):
                node.propose(action)

    def _choose(self, node):
        rng, match = self.rng, node.peer.log.match
        seats = match.seats_of(node.key)
        if not seats:
            return None
        if self.mood == "restless":
            if match.request and Party(node.key) in match.request.awaited and rng.random() < 0.7:
                return Answer(match.request.seq, yes=rng.random() < 0.8)
            if match.result and rng.random() < 0.7:
                return Ask("again")
            if rng.random() < 0.15:
                steps = rng.choice([1, 1, 1, 2, None])
                return rng.choice([Ask("undo", steps), Ask("redo", steps), Go()])
            if rng.random() < 0.02:
                return Resign(rng.choice(seats))
            if match.request and rng.random() < 0.8:
                return None
        seat = rng.choice(seats)
        dealer = node.peer.dealer
        moves = match.state.legal(seat, dealer.known(match, seat)) if match.to_move else []
        if self.mood == "earnest" and self.world.now > self.give_up_at and match.playing:
            return Resign(seat)
        with_cards = [move for move in moves if move.held]  # Or classic Crazy Eights never ends.
        moves = with_cards if with_cards and rng.random() < 0.8 else moves
        return dealer.play(match, seat, rng.choice(moves)) if moves else None
