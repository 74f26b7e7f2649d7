"""One seeded evening in which changes of game meet changes of host, and the room must stay one."""

from collections import Counter
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from engines.registry import GAMES
from protocol.actions import Answer, Ask, Close, Handover, Leave, Resign, Sit
from protocol.limits import MAX_COUNT
from protocol.match.match import Party
from protocol.match.stand_ins import bots_for
from protocol.node import effects
from protocol.node.absence import replaceable
from protocol.refusals import NotAllowed
from protocol.room.score import Score
from tests.simulator.promises import is_benign, require
from tests.simulator.world import Faults, Observer, World, simulating

CONVERGE_WITHIN_S = 180
SPELLS = 5
PATIENCE_S = 15
NAMES = ["Ben", "Cleo", "Dev", "Eli"]


def simulate_upheaval(game, seed):
    """Returns a count of what happened. Raises Violation."""
    with simulating(f"--upheaval --game {game}", seed):
        return _Upheaval(game, seed).run()


def _settings(room):
    return bool(room.door), room.is_announced, room.is_narrow, room.gate, room.clock_ms


class _Promises(Observer):
    def __init__(self):
        self.tally = Counter()
        self.before = {}
        """For each table, how every game ended at the tables that led to it."""
        self.strangers = []
        self.settings = None
        self._logs = {}

    def booted(self, node):
        self._logs[node] = node.peer.log

    def performed(self, node, effect):
        match effect:
            case effects.SaveTable(room, _, _, _, left):
                was, self._logs[node] = self._logs[node], node.peer.log
                if room.table not in self.before and node.is_hosting:
                    earlier = self.before.get(left.table, [])
                    self.before[room.table] = [*earlier, *was.tally.endings.values()]
                    self.tally["tables"] += 1
            case effects.SaveRoom(room) | effects.RoomChanged(room):
                require(node not in self.strangers, "a stranger was told of the room")
                is_kept = self.settings in (None, _settings(room))
                require(is_kept, f"the room's settings changed under {node.name}")
            case effects.SetAside() | effects.FoundRestored() | effects.Knocked():
                self.tally[type(effect).__name__] += 1
            case effects.Diverged() | effects.TurnedAway() | effects.LinkLost(why="misconduct"):
                is_cut_short = effect in map(effects.TurnedAway, ("unanswered", "knocks"))
                is_fine = node in self.strangers or is_benign(effect) or is_cut_short
                require(is_fine, f"among honest peers, {node.name} met {effect}")


class _Upheaval:
    def __init__(self, game, seed):
        self.rng = rng = Random(f"upheaval {game} {seed}")
        self.game, self.promises = game, _Promises()
        offer = GAMES[game].variant_of(GAMES[game].setup())
        others = rng.choices(["remote", "human"], [3, 1], k=rng.choice(offer.players) - 2)
        password, gate = "sesame" if rng.random() < 0.1 else None, rng.choice(["ask", "open"])
        self.world = world = World(
            seed, game, ["human", "remote", *others], None, None, password, self.promises, gate
        )
        room = world.host.peer.room.with_door(is_open=rng.random() < 0.5)
        room = replace(room, is_announced=rng.random() < 0.5, is_narrow=rng.random() < 0.5)
        world.host.perform(world.host.peer.edit(room, world.now))
        self.promises.settings = _settings(room)
        self.is_restless, self.patience_s = False, None
        self._loaded = {}
        self.dozers = rng.sample(NAMES, 2)
        """The clock makes their moves."""
        self._think()
        for name in NAMES[: rng.randint(1, len(NAMES))]:
            world.join(name)
            require(world.run(30, until=world.agrees), "a friend did not get in")

    def run(self):
        world, rng = self.world, self.rng
        troubles = [
            self._split,
            self._split,
            self._hand_over_in_silence,
            self._sleep_through_a_change,
            self._die_in_a_change_of_table,
            self._restore_a_backup,
            self._meet_strangers,
            self._lose_a_laptop,
        ]
        for _ in range(SPELLS):
            most = Faults(0.2, 0.2, 0.2, 0.5, 0.02, 0.01, 0.003)
            world.faults = Faults(
                *(rng.uniform(0, m) * (rng.random() < 0.3) for m in vars(most).values())
            )
            self.is_restless, self.patience_s = True, rng.choice([1, 5, PATIENCE_S])
            world.run(rng.uniform(0, 4))
            for trouble in rng.choices(troubles, k=rng.choice([1, 1, 2])):
                if world.hosts:
                    trouble(rng.choice(world.hosts))
                    self.promises.tally[trouble.__name__.strip("_").replace("_", " ")] += 1
            self._calm()
        room = world.hosts[0].peer.room
        return self.promises.tally + Counter(results=room.score.games, terms=room.term.number)

    def _split(self, host):
        world, rng = self.world, self.rng
        world.split(*rng.sample(world.living, rng.randint(1, len(world.living) - 1)))
        world.run(rng.uniform(5, 45))
        world.split()
        world.run(rng.uniform(0, 3))

    def _hand_over_in_silence(self, host):
        world, heir = self.world, self.rng.choice([n for n in self.world.living if n is not host])
        world.split(self.rng.choice([heir, heir, host]))
        with suppress(NotAllowed):
            host.propose(Handover(heir.key, name=heir.name))
        world.run(self.rng.uniform(0, 20))
        world.split()

    def _sleep_through_a_change(self, host):
        world, rng = self.world, self.rng
        sleeper = rng.choice([node for node in world.living if node is not host])
        with suppress(NotAllowed):
            if sleeper.is_linked and (seats := sleeper.peer.log.match.seats_of(sleeper.key)):
                sleeper.propose(Leave(seats[0], "random"))
        world.run(rng.choice([0, 1]))
        sleeper.crash(quietly=rng.random() < 0.5)
        world.run(rng.uniform(10, 30))
        for host in world.hosts:
            with suppress(NotAllowed):
                heir = rng.choice(world.living)
                host.propose(Handover(heir.key, name=heir.name))
        world.run(rng.uniform(0, 10))
        sleeper.boot()

    def _die_in_a_change_of_table(self, host):
        world, steps_left = self.world, [self.rng.randrange(25)]

        def is_the_moment(node, effect):
            steps_left[0] -= node is host
            if is_now := node is host and steps_left[0] < 0:
                world.crash_if, host.is_dead = lambda node, effect: False, True
            return is_now

        with suppress(NotAllowed):
            if not host.peer.log.match.result:
                host.propose(Close())
            world.crash_if = is_the_moment
            if host.is_hosting:
                host.next(self.game)
        world.run(self.rng.uniform(5, 40))
        world.crash_if, host.is_dead = lambda node, effect: False, False
        host.boot()

    def _restore_a_backup(self, host):
        world, backup, term = self.world, host.disk.backup(), host.peer.room.term
        world.run(self.rng.uniform(0, 10))
        if host.is_hosting and host.peer.room.term == term and len(world.hosts) == 1:
            host.crash()
            host.disk = backup
            world.run(self.rng.uniform(0, 5))
            host.boot()
            world.run(self.rng.uniform(0, 10))

    def _meet_strangers(self, host):
        """They use a member's name, guess at any password, and are told no."""
        world = self.world
        if world.password or host.peer.room.gate != "open":
            password = world.password and "a guess"
            callers = [world.join(name, password=password) for name in self.rng.choices(NAMES, k=6)]
            self.promises.strangers += callers
            self.rng.choice([node for node in world.living if node not in callers]).crash()
            world.run(self.rng.uniform(0, 5))
            for caller in callers:
                caller.die(quietly=False)
            for node in world.living:
                node.boot()

    def _lose_a_laptop(self, host):
        """Its owner comes back between games with a new key, and the host gives him his place."""
        world = self.world
        guests = [n for n in world.living if n.is_linked and n.key not in host.peer.room.hosts]
        if guests and host.peer.room.gate != "open" and world.agrees():
            self.is_restless, world.faults, self.patience_s = False, Faults(), None
            (lost := self.rng.choice(guests)).die(quietly=False)
            world.run(6)
            if not host.peer.log.match.result:
                host.propose(Close())
            world.join(lost.name)
            world.run(5, until=world.agrees)
            self.is_restless, self.patience_s = True, PATIENCE_S

    def _calm(self):
        """Nobody moves, but someone takes over who stays cut off, and bots stand in."""
        world = self.world
        world.faults, self.is_restless, self.patience_s = Faults(), False, None
        world.run(8)
        self.patience_s = PATIENCE_S
        require(world.run(CONVERGE_WITHIN_S, until=self._is_at_rest), "the room stayed apart")
        host = world.hosts[0]
        room, log = host.peer.room, host.peer.log
        names = sorted(p.name for p in room.members if not p.name.startswith("Ana ("))
        require(names == sorted(node.name for node in world.living), f"the room holds {names}")
        endings = [*self.promises.before.get(room.table, []), *log.tally.endings.values()]
        require(room.score == Score().after(endings), "the standings do not match the logs")
        earlier = {t: self._saved(host, t) for t in host.stay.tables().keys() - {log.table}}
        for node in (node for node in world.living if node is not host):
            for table in node.stay.tables().keys() & earlier.keys():
                own, hosts = self._saved(node, table), earlier[table]
                is_behind = len(own) < len(hosts) and own == hosts[: len(own)]
                require(not is_behind, f"{node.name} has not completed an earlier game")

    def _saved(self, node, table):
        """Return a node's entries of an earlier table, and load them if they have changed."""
        entries = list(node.stay.entries(table, 1, MAX_COUNT))
        if self._loaded.get((node.disk, table)) != entries:
            require(node.stay.load(table).log.entries == entries, f"{node.name} loads another log")
            self._loaded[node.disk, table] = entries
        return entries

    def _is_at_rest(self):
        world = self.world
        if not world.agrees():
            return False
        host = world.hosts[0].peer
        return not (host.log.match.working or host.presence(world.now).away_s)

    def _think(self):
        world = self.world
        world.after(self.rng.expovariate(8), self._think)
        node = self.rng.choice(world.living)
        if node not in self.promises.strangers:
            node.try_again_if_turned_away()
            if node.peer and node.peer.log.head and not node.peer.is_stopped:
                with suppress(NotAllowed):
                    self._act(node)

    def _act(self, node):
        rng, peer, match = self.rng, node.peer, node.peer.log.match
        presence, request = peer.presence(self.world.now), match.request
        patience_s = float("inf") if self.patience_s is None else self.patience_s
        friends = [n.address for n in self.world.living if n not in self.promises.strangers]
        if peer.knocks:
            node.answer(peer.knocks[0], yes=peer.knocks[0].address in friends)
        elif node.is_cut_off and presence.host_away_s > patience_s:
            node.take_over()
        elif peer.is_changing_host:
            return
        elif request and Party(node.key) in request.awaited:
            node.propose(Answer(request.seq, yes=True))
        elif (
            max(presence.away_s.values(), default=0) > patience_s
            and not node.is_cut_off
            and match.started
        ):
            bots = bots_for(match, presence.away_s, "random")
            node.propose(Ask("standin", stand_ins=tuple(bots.items())))
        elif not self.is_restless:
            return
        elif node.is_hosting and (match.result or not match.started) and rng.random() < 0.4:
            node.next(self.game)
        elif idle := replaceable(match, ()) - {*match.places_of(Party(node.key))}:
            node.propose(Ask("standin", stand_ins=tuple(bots_for(match, idle, "random").items())))
            self.promises.tally["idle"] += 1
        elif (
            own := match.stand_ins.keys() & match.places_of(Party(node.key))
        ) and rng.random() < 0.1:
            node.propose(Sit(min(own)))
        elif match.result and rng.random() < 0.1:
            node.propose(Ask("again"))
        elif seats := sorted(match.to_move & {*match.seats_of(node.key)}):
            seat = rng.choice(seats)
            move = rng.choice(match.state.legal(seat, peer.dealer.known(match, seat)))
            by_clock = node.name in self.dozers and not match.is_bot(seat)
            play = peer.dealer.play(match, seat, move, by_clock=by_clock)
            node.propose(Resign(seat) if rng.random() < 0.1 else play)
