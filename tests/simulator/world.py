"""The real host, guest and store, under a fake clock, network and disk."""

import heapq
import itertools
import math
import sqlite3
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest import mock

from nacl import bindings

from engines.registry import GAMES
from netgame.store.database import Database
from netgame.store.peers import Settings, saved_peers
from netgame.store.running import RunningPeer
from netgame.store.schema import MIGRATIONS
from protocol.actions import Open, Player
from protocol.deck import shuffle
from protocol.keys import Identity
from protocol.match.fold import LOG_FORMAT
from protocol.peers.effects import (
    Dial,
    HangUp,
    Save,
    SaveChat,
    SaveCut,
    SavePending,
    SaveRoom,
    Send,
    TurnedAway,
)
from protocol.peers.guest import Guest
from protocol.peers.host import Host
from protocol.peers.password import table_secret

LATENCY_S = 0.001
_PURE_FUNCTIONS = [
    "crypto_core_ed25519_add",
    "crypto_core_ed25519_sub",
    "crypto_scalarmult_ed25519_base_noclamp",
    "crypto_scalarmult_ed25519_noclamp",
    "crypto_sign_open",
]


@contextmanager
def doing_each_sum_once():
    """Every node of a world would otherwise repeat the same arithmetic, in the same process."""
    real, sound = shuffle.verify, set()

    def verify(statement, proof, *checker):
        if (key := (*statement.encoded(), proof)) not in sound:
            real(statement, proof, *checker)
            sound.add(key)

    remembering = {name: lru_cache(2**17)(getattr(bindings, name)) for name in _PURE_FUNCTIONS}
    with mock.patch.object(shuffle, "verify", verify), mock.patch.multiple(bindings, **remembering):
        yield


@dataclass
class Faults:
    """Chances for each frame, and for a crash before each effect."""

    drop: float = 0
    double: float = 0
    delay: float = 0
    split: float = 0
    cut: float = 0
    half_open: float = 0
    crash: float = 0


class MemoryDisk(Database):
    """Keeps what was committed when its process crashes, and nothing else."""

    def __init__(self):
        self.folder = self.path = Path("memory")
        self.sql = sqlite3.connect(":memory:", isolation_level=None)
        self._migrate(0, MIGRATIONS)

    def try_lock(self, key):
        return SimpleNamespace(release=lambda: None)


class End:
    """One end of a connection."""

    def __init__(self, node):
        self.node, self.peer, self.number = node, node.peer, next(node.world.numbers)
        self.other = None
        self.is_open = True
        self.carries = True
        """False once what this end sends goes nowhere."""
        self.busy_until = 0.0
        node.ends[self.number] = self

    def receive(self, data):
        if self.is_open and self.other.carries:
            self.node.perform(self.peer.receive(self.number, data, self.node.world.now))

    def hear_close(self):
        if self.is_open:
            self.forget()
            self.node.perform(self.peer.disconnected(self.number, self.node.world.now))

    def forget(self):
        self.is_open = False
        del self.node.ends[self.number]

    def close(self):
        self.forget()
        if self.carries:
            world = self.node.world
            world.at(max(self.busy_until, world.now) + 2 * LATENCY_S, self.other.hear_close)

    def cut(self):
        for end in (self, self.other):
            end.carries = False
            self.node.world.after(self.node.world.rng.uniform(0, 0.3), end.hear_close)

    def send(self, frame):
        world = self.node.world
        faults, roll = world.faults, world.rng.random
        if world.drop_if(self.node, frame) or roll() < faults.drop:
            return
        if roll() < faults.half_open:
            self.carries = False
            self.other.carries &= roll() < 0.5
        for _ in range(2 if roll() < faults.double else 1):
            if roll() < faults.delay:
                world.after(world.rng.uniform(0, 3), lambda: self.is_open and self._stream(frame))
            else:
                self._stream(frame)

    def _stream(self, frame):
        world = self.node.world
        middle = world.rng.randrange(1, len(frame))
        cut = world.rng.random() < world.faults.cut
        split = cut or world.rng.random() < world.faults.split
        for piece in [frame[:middle], frame[middle:]] if split else [frame]:
            self.busy_until = max(self.busy_until, world.now) + LATENCY_S
            world.at(self.busy_until, lambda piece=piece: self.other.receive(piece))
            if cut:
                world.at(self.busy_until, self.cut)
                cut = False


class Node:
    """A computer: its disk outlives each process that runs on it."""

    def __init__(self, world, role, name, identity, table, password):
        self.world, self.role, self.name, self.key = world, role, name, identity.key
        self.disk = MemoryDisk()
        secret = table_secret(table, password) if password else None
        RunningPeer.create(self.disk, table, identity, role, Settings(name, secret=secret))
        self.notices = []
        self.is_turned_away = False
        self.subscribers = []
        self.ends = {}
        self.peer = None

    def boot(self):
        world = self.world
        self.take(self.claim())
        if self.role == "host" and not self.peer.log.head:
            self.propose(world.opening)

    def claim(self):
        return RunningPeer.claim(self.disk, saved_peers(self.disk))

    def take(self, saved, **options):
        self.saved, (identity, log, pending) = saved, saved.load()
        common = (identity, log, saved.settings.secret, self.world.rng.randbytes, self.world.now)
        if self.role != "host":
            options |= {"name": self.name, "watch": self.role == "watcher", "pending": pending}
        self.peer = self.make_peer(*common, **options)
        self.world.observer.booted(self)

    def make_peer(self, *common, **options):
        return (Host if self.role == "host" else Guest)(*common, **options)

    def crash(self, *, quietly=False):
        """`quietly` is a power cut: the other ends are not even told."""
        for end in list(self.ends.values()):
            end.carries &= not quietly
            end.close()
        self.peer, self.subscribers = None, []

    def try_again_if_turned_away(self):
        """As its player was told to."""
        if self.peer and self.is_turned_away:
            self.is_turned_away = False
            self.crash()
            self.world.after(5, self.boot)

    def propose(self, action):
        self.perform(self.peer.propose(action, self.world.now))

    def seen(self, kind):
        return [notice for notice in self.notices if isinstance(notice, kind)]

    def perform(self, effects):
        world = self.world
        world.deadlines.pop(self.peer, None)
        world.observer.stepped(self)
        for effect in world.tamper(self, effects):
            if world.rng.random() < world.faults.crash:
                self.crash(quietly=world.rng.random() < 0.3)
                world.after(world.rng.uniform(0, 3), self.boot)
                return
            match effect:
                case Save(items):
                    self.saved.save(items)
                case SavePending(proposal):
                    self.saved.save_pending(proposal)
                case SaveCut():
                    self.saved.save_cut(effect)
                case SaveRoom(room):
                    self.saved.save_room(room)
                case SaveChat():
                    self.saved.save_chat(effect)
                case Send(link, data):
                    if link in self.ends:
                        self.ends[link].send(data)
                case HangUp(link):
                    if link in self.ends:
                        self.ends[link].close()
                case Dial():
                    world.after(LATENCY_S, lambda peer=self.peer: self._connect(peer))
                case _:
                    self.notices.append(effect)
                    self.is_turned_away |= isinstance(effect, TurnedAway)
                    for subscriber in self.subscribers:
                        subscriber(effect)
            world.observer.performed(self, effect)

    def _connect(self, peer):
        host, now = self.world.host, self.world.now
        if peer is not self.peer:
            return
        if host.peer is None:
            self.perform(peer.unreachable(now))
            return
        near, far = End(self), End(host)
        near.other, far.other = far, near
        self.perform(peer.connected(near.number, "host", now))
        host.perform(host.peer.connected(far.number, self.name, now))


class Observer:
    def booted(self, node):
        pass

    def stepped(self, node):
        pass

    def performed(self, node, effect):
        pass


class World:
    """`seats` has `human`, `bot` or `remote` for each seat."""

    node_class = Node

    def __init__(
        self,
        seed=0,
        game="mancala",
        seats=("human", "remote"),
        variant=None,
        rules=None,
        password=None,
        observer=None,
    ):
        self.rng = Random(seed)
        self.now = 0.0
        self.faults = Faults()
        self.drop_if = lambda node, frame: False
        self.tamper = lambda node, effects: effects
        self.observer = observer or Observer()
        self.numbers = itertools.count(1)
        self.password = password
        self._agenda = []
        self.deadlines = {}
        """Each peer's, until it next does anything."""

        identity, game = Identity(self.rng.randbytes(32)), GAMES[game]
        setup = game.setup(variant, len(seats), rules)
        kinds = {"human": Player(identity.key, "Ana"), "bot": Player(identity.key, "Bot", "random")}
        self.opening = Open(
            LOG_FORMAT,
            game.name,
            game.version,
            setup.variant,
            tuple(setup.rules.items()),
            "Ana",
            tuple(kinds.get(kind) for kind in seats),
        )
        self.host = self.node_class(self, "host", "Ana", identity, identity.key, password)
        self.nodes = [self.host]
        self.host.boot()

    def join(self, name, *, watch=False, password=..., identity=None):
        identity = identity or Identity(self.rng.randbytes(32))
        password = self.password if password is ... else password
        table = self.host.saved.table
        node = self.node_class(
            self, "watcher" if watch else "guest", name, identity, table, password
        )
        self.nodes.append(node)
        node.boot()
        return node

    def at(self, when, action):
        heapq.heappush(self._agenda, (when, next(self.numbers), action))

    def after(self, delay_s, action):
        self.at(self.now + delay_s, action)

    def in_step(self):
        """Everyone is running, holds the host's log, and has nothing in flight."""
        peers = [node.peer for node in self.nodes]
        if not all(peers) or any(peer.pending for peer in peers):
            return False
        if self.host.peer.log.head and self.host.peer.log.match.working:
            return False
        return len({peer.log.digest_at(peer.log.head) for peer in peers}) == 1

    def settle(self, within_s=2):
        assert self.run(within_s, until=self.in_step), f"not in step after {within_s} s"

    def run(self, seconds, until=lambda: False):
        """Whether `until` came true in the time."""
        end, known = self.now + seconds, self.deadlines
        known.clear()
        while not until():
            running = [node for node in self.nodes if node.peer]
            deadlines = [
                known.get(n.peer) or known.setdefault(n.peer, n.peer.deadline) for n in running
            ]
            tick_at = min(deadlines, default=math.inf)
            event_at = self._agenda[0][0] if self._agenda else math.inf
            if min(tick_at, event_at) > end:
                self.now = end
                return False
            self.now = max(self.now, min(tick_at, event_at))
            if event_at <= tick_at:
                heapq.heappop(self._agenda)[2]()
            else:
                node = running[deadlines.index(tick_at)]
                node.perform(node.peer.tick(self.now))
        return True
