"""One seeded evening: changes of table, arrivals and departures, under the simulator's faults."""

from collections import Counter
from contextlib import suppress
from random import Random

from netgame.store.logs import load_log
from netgame.store.peers import saved_peers
from protocol.actions import Admit, Answer, Ask, Close, Player, Resign
from protocol.match.match import Party
from protocol.node import effects
from protocol.refusals import NotAllowed
from tests.simulator.promises import Violation, is_benign, require
from tests.simulator.world import Faults, Observer, World, simulating

CONVERGE_WITHIN_S = 60
SPELLS = 4
MOST_PEOPLE = 6


class _Honesty(Observer):
    def __init__(self):
        self.tally = Counter()

    def booted(self, node):
        self.tally["starts"] += 1

    def performed(self, node, effect):
        is_fault = isinstance(effect, effects.Diverged | effects.TurnedAway) or (
            isinstance(effect, effects.LinkLost) and effect.why == "misconduct"
        )
        if is_fault and not is_benign(effect):
            raise Violation(f"among honest peers, {node.name} met {effect}")
        self.tally["followed"] += isinstance(effect, effects.SaveTable) and not node.is_hosting


def simulate_evening(games, seed):
    """Returns a count of what happened. Raises Violation."""
    with simulating(" --game ".join(["--rooms", *games]), seed):
        return _Evening(games, seed).run()


class _Evening:
    def __init__(self, games, seed):
        self.rng, self.games, self.watch = Random(f"evening {seed}"), games, _Honesty()
        password = "sesame" if self.rng.random() < 0.1 else None
        self.world = World(seed, password=password, observer=self.watch)
        self.is_calm = False
        self.world.join("Guest 1")
        self.world.settle()
        self._think()

    def run(self):
        world, rng = self.world, self.rng
        for _ in range(SPELLS):
            most = Faults(0.2, 0.2, 0.2, 0.5, 0.02, 0.01, 0.01)
            world.faults = Faults(
                *(rng.uniform(0, m) * (rng.random() < 0.7) for m in vars(most).values())
            )
            self.is_calm = False
            world.run(rng.uniform(10, 25))
            world.faults, self.is_calm = Faults(), True
            world.run(12)  # Those who are away come back, and delayed frames arrive.
            require(world.run(CONVERGE_WITHIN_S, until=self._agree), "the peers did not converge")
            self._check_score()
        room = world.host.peer.room
        return self.watch.tally + Counter(tables=room.tables, results=room.score.games)

    def _agree(self):
        """A latecomer is told only the recent chat, and each peer keeps it in its own order."""
        world = self.world
        if not world.in_step() or any(node.peer.stay.chat.unheard for node in world.nodes):
            return False
        latest = {line.id for line in list(world.host.peer.chat)[-10:]}
        return all(latest <= {line.id for line in node.peer.chat} for node in world.nodes)

    def _check_score(self):
        """Against a count made afresh from every log that the host has."""
        host, counted = self.world.host, Counter()
        logs = {p.table: load_log(host.disk, p)[1] for p in saved_peers(host.disk)}
        endings = [match for log in logs.values() for match in log.tally.endings.values()]
        for match in endings:
            outcome = match.result.outcome
            for seat in match.people:
                place = (seat in outcome.winners) - (seat in outcome.losers)
                counted[match.names[seat], place] += 1
        for node in self.world.nodes:
            room, told = node.peer.room, Counter()
            for s in (s for s in room.score.standings if not s.is_bot):
                told += Counter({(s.name, 1): s.wins, (s.name, 0): s.draws, (s.name, -1): s.losses})
            require(told == counted, f"{node.name} has the score {told}, not {counted}")
            require(room.score.games == len(endings), f"{node.name} has miscounted the games")
            require(node.name in [p.name for p in room.members], f"{node.name} is not in the room")
            require(len(room.members) == len(self.world.nodes), "someone is in the room twice")
            for peer in (p for p in saved_peers(node.disk) if p.entries and p.table in logs):
                is_whole = peer.entries == logs[peer.table].head
                require(
                    is_whole or not logs[peer.table].match.started, f"{node.name} lacks an ending"
                )

    def _think(self):
        world, rng = self.world, self.rng
        world.after(rng.expovariate(8), self._think)
        node = rng.choice(world.nodes)
        node.try_again_if_turned_away()
        if self.is_calm or not node.peer or not node.peer.log.head:
            return
        roll = rng.random()
        with suppress(NotAllowed):
            if roll < 0.01 and len(world.nodes) < MOST_PEOPLE and not world.password:
                self._arrive()
            elif roll < 0.02:
                node.crash(quietly=rng.random() < 0.5)
                world.after(rng.uniform(0, 10), node.boot)
            elif roll < 0.06:
                node.want(rng.choice(["sit", "sit", "stand", "nudge"]))
            elif roll < 0.1:
                node.say(f"line {next(world.numbers)}")
            else:
                self._play(node)

    def _arrive(self):
        if self.world.host.peer:
            self.world.join(f"Guest {len(self.world.nodes)}")

    def _play(self, node):
        rng, match, key = self.rng, node.peer.log.match, node.peer.identity.key
        seats = match.seats_of(key)
        if node.is_hosting and (match.result or not match.started) and rng.random() < 0.3:
            node.next(rng.choice(self.games))
        elif node.is_hosting and rng.random() < 0.03:
            bot = Player(key, "Bot", "random")
            node.propose(Admit(match.free_seats[0], bot) if match.free_seats else Close())
        elif not seats:
            return
        elif match.request and Party(key) in match.request.awaited:
            node.propose(Answer(match.request.seq, yes=rng.random() < 0.8))
        elif match.result:
            node.propose(rng.choice([Ask("again"), Ask("undo", 1)]))
        elif rng.random() < 0.2:
            node.propose(Resign(rng.choice(seats)))
        elif movers := sorted(match.to_move.intersection(seats)):
            dealer = node.peer.dealer
            move = rng.choice(match.state.legal(movers[0], dealer.known(match, movers[0])))
            node.propose(dealer.play(match, movers[0], move))
