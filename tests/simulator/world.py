"""The real node and store, under a fake clock, network and disk."""

import copy
import heapq
import itertools
import math
import sqlite3
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest import mock

from msgspec.structs import replace
from nacl import bindings

from engines.registry import GAMES
from netgame.store.database import Database
from netgame.store.peers import Settings, saved_peers
from netgame.store.rooms import SavedStay
from netgame.store.running import RunningPeer
from netgame.store.schema import MIGRATIONS
from protocol.actions import Player
from protocol.deck import shuffle
from protocol.keys import Identity
from protocol.node import effects, joint_dealer, messages
from protocol.node.following import Following
from protocol.node.kept import Membership
from protocol.node.link import Phase
from protocol.node.node import Node
from protocol.node.password import room_secret
from protocol.node.seeking import Arrival
from protocol.room import seating
from protocol.wire import unpack

PORT = 7460
LATENCY_S = 0.001
secret_of = cache(room_secret)
_PURE_FUNCTIONS = [
    "crypto_core_ed25519_add",
    "crypto_core_ed25519_sub",
    "crypto_kx_client_session_keys",
    "crypto_kx_seed_keypair",
    "crypto_kx_server_session_keys",
    "crypto_scalarmult_ed25519_base_noclamp",
    "crypto_scalarmult_ed25519_noclamp",
    "crypto_sign",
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
    with (
        mock.patch.object(shuffle, "verify", verify),
        mock.patch.object(joint_dealer, "shuffle", _remembering(shuffle.shuffle)),
        mock.patch.multiple(bindings, **remembering),
    ):
        yield


def _remembering(real_shuffle):
    """Worlds with one seed draw the same bytes for the same pile, and so make the same shuffle."""
    made = {}

    def remembering_shuffle(context, PK, pile, entropy, checker):
        earlier, result = made.get(key := (context, PK, *pile), ([], None))
        drawn = [entropy(len(data)) for data in earlier]
        if result and drawn == earlier:
            return result
        unused = iter(drawn.copy())

        def draw(size):
            if not (data := next(unused, None)):
                drawn.append(data := entropy(size))
            return data

        made[key] = drawn, real_shuffle(context, PK, pile, draw, checker)
        return made[key][1]

    return remembering_shuffle


@contextmanager
def simulating(options, seed):
    """Any failure inside it says how to see it again."""
    try:
        with doing_each_sum_once():
            yield
    except Exception as error:
        error.add_note(f"Rerun with scripts/simulate {options} --seed {seed} --games 1")
        raise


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

    def __init__(self, original=None):
        self.folder = self.path = Path("memory")
        self.sql = sqlite3.connect(":memory:", isolation_level=None)
        if original:
            original.sql.backup(self.sql)
        else:
            self._migrate(0, MIGRATIONS)

    def try_lock(self, key):
        return SimpleNamespace(release=lambda: None)

    def backup(self):
        return MemoryDisk(self)


_empty_disk = cache(MemoryDisk)


class End:
    """One end of a connection."""

    def __init__(self, node, number):
        self.node, self.peer, self.number = node, node.peer, number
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

    def message_in(self, frame):
        """Open a frame as the other end would. None if it could not."""
        match unpack(frame[4:]):
            case ["sealed", counter, box]:
                link = self.other.peer.stay.links.get(self.other.number)
                if not hasattr(link, "channel"):
                    return None
                payload = copy.copy(link.channel).open(counter, box)
                return payload and messages.read(payload)
        return messages.read_opening(frame[4:])

    def send(self, frame):
        world = self.node.world
        faults, roll = world.faults, world.rng.random
        if world.capture is not None:
            world.capture.append(frame)
        if (
            world.drop_if and world.drop_if(self.node, self.message_in(frame))
        ) or roll() < faults.drop:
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
            world.at(self.busy_until, partial(self.other.receive, piece))
            if cut:
                world.at(self.busy_until, self.cut)
                cut = False


class Computer:
    """It does for its `peer` what a session does. Its disk outlives each of its processes."""

    def __init__(self, world, name, identity, *, watch=False, password=None, waits=True):
        self.world, self.name, self.identity, self.key = world, name, identity, identity.key
        self.watch, self.password, self.waits = watch, password, waits
        self.address = f"10.0.{len(world.nodes) // 200}.{len(world.nodes) % 200 + 1}"
        self.disk = _empty_disk().backup()
        self.side = 0
        """Computers on different sides cannot reach each other."""
        self.is_dead = self.is_listening = self.is_turned_away = False
        self.notices, self.subscribers, self.ends = [], [], {}
        self.told_from = 0
        """Where in `notices` its present table begins."""
        self.peer = None
        world.nodes.append(self)

    @property
    def saved(self):
        return self.stay.peer

    @property
    def role(self):
        """As it is saved: host, guest or watcher."""
        return self.saved.role

    @property
    def is_hosting(self):
        return bool(self.peer and self.peer.is_hosting and not self.peer.is_stopped)

    @property
    def is_linked(self):
        links = self.peer.stay.links.values() if self.peer else ()
        return any(link.place and link.phase is Phase.LIVE for link in links)

    @property
    def is_cut_off(self):
        is_guest = self.peer and isinstance(self.peer.role, Following)
        return is_guest and self.peer.presence(self.world.now).host_away_s is not None

    def boot(self, joining=None):
        """`netgame resume`; or `netgame join`, with the computer to join or nothing to resume."""
        if self.is_dead or self.peer:
            return
        world, peers = self.world, saved_peers(self.disk)
        saved = RunningPeer.claim(self.disk, sorted(peers, key=lambda p: -p.settings.tables))
        if not saved:
            role, settings = "watcher" if self.watch else "guest", Settings(self.name)
            saved = RunningPeer.create(self.disk, world.room, self.identity, role, settings)
        kept = saved.load_kept()
        if joining := joining or (not kept.log.head and next(iter(world.hosts), world.host)):
            secret = secret_of(world.room, self.password) if self.password else None
            own = replace(kept.membership, place=(joining.address, PORT), secret=secret)
            kept = kept._replace(membership=own)
        self.stay = SavedStay(self.disk, saved, kept.identity)
        arrival = Arrival(bool(joining), self.watch, self.waits)
        self.peer = Node(kept, self.name, self.stay, world.rng.randbytes, world.now, arrival)
        world.observer.booted(self)
        self.perform(self.peer.tick(world.now))

    def crash(self, *, quietly=False):
        """`quietly` is a power cut: the other ends are not even told."""
        for end in list(self.ends.values()):
            end.carries &= not quietly
            end.close()
        self.peer, self.subscribers, self.is_listening = None, [], False

    def die(self, *, quietly=True):
        self.is_dead = True
        self.crash(quietly=quietly)

    def quit(self):
        self.perform(self.peer.leave(self.world.now))
        self.world.run(4, until=lambda: not self.peer or self.peer.is_stopped)
        self.crash()

    def try_again_if_turned_away(self):
        """As its player was told to."""
        if self.peer and self.is_turned_away:
            self.is_turned_away = False
            self.crash()
            self.world.after(5, self.boot)

    def propose(self, action):
        self.perform(self.peer.propose(action, self.world.now))

    def say(self, text):
        self.perform(self.peer.say(text, self.world.now))

    def want(self, what):
        self.perform(self.peer.want(messages.Want(what), self.world.now))

    def answer(self, knock, *, yes=True):
        self.perform(self.peer.answer(knock.id, self.world.now, yes=yes))

    def edit(self, **changes):
        self.perform(self.peer.edit(replace(self.peer.room, **changes), self.world.now))

    def take_over(self):
        self.perform(self.peer.take_over(self.world.now))

    def next(self, game, seats=None, setup=None):
        game = GAMES[game]
        counts = [setup.players] if setup else game.variant_of(game.setup()).players
        seats = seats or seating.in_rotation(self.peer.room, counts, ["random"] * max(counts))
        lineup = seating.Lineup(game, setup or game.setup(players=len(seats)), seats)
        self.perform(self.peer.open_next(lineup, self.world.now))

    def seen(self, kind):
        return [notice for notice in self.notices if isinstance(notice, kind)]

    def perform(self, due):
        world, peer = self.world, self.peer
        world.deadlines.pop(peer, None)
        world.observer.stepped(self)
        for effect in (due := world.tamper(self, due)):
            if world.crash_if(self, effect) or world.rng.random() < world.faults.crash:
                self.crash(quietly=world.rng.random() < 0.3)
                world.after(world.rng.uniform(0, 3), self.boot)
                return
            match effect:
                case effects.Send(link):
                    if link in self.ends:
                        self.ends[link].send(effect.frame())
                case _ if isinstance(effect, effects.Saving):
                    self.stay.save(effect)
                case effects.HangUp(link):
                    if link in self.ends:
                        self.ends[link].close()
                case effects.Dial(link, place):
                    world.after(LATENCY_S, partial(self._connect, peer, link, place))
                case effects.Listen():
                    self.is_listening = True
                    due += peer.listening((self.address, PORT), world.now)
                case effects.StopListening():
                    self.is_listening = False
                case _:
                    self._notice(effect)
            world.observer.performed(self, effect)

    def _notice(self, notice):
        if isinstance(notice, effects.AtTable):
            self.subscribers, self.told_from = [], len(self.notices)
        self.notices.append(notice)
        self.is_turned_away |= isinstance(notice, effects.TurnedAway)
        if isinstance(notice, effects.Left):
            self.is_listening = False
        for subscriber in self.subscribers:
            subscriber(notice)

    def _connect(self, peer, link, place):
        """A computer on another side never answers, and one with no listener refuses at once."""
        if peer is not self.peer or link not in peer.stay.links:
            return
        now = self.world.now
        target = next((node for node in self.world.nodes if node.address == place[0]), None)
        if target and target.side != self.side:
            self.world.after(1, partial(self._connect, peer, link, place))
        elif not (target and target.is_listening and place[1] == PORT) or target is self:
            self.perform(peer.disconnected(link, now))
        else:
            near, far = End(self, link), End(target, target.peer.new_link())
            near.other, far.other = far, near
            self.perform(peer.connected(link, target.address, now, is_call=False))
            target.perform(target.peer.connected(far.number, self.address, now, is_call=True))


class Observer:
    def booted(self, node):
        pass

    def stepped(self, node):
        pass

    def performed(self, node, effect):
        pass


class World:
    """Ana hosts a new room. `seats` has `human`, `bot` or `remote` for each seat."""

    def __init__(
        self,
        seed=0,
        game="mancala",
        seats=("human", "remote"),
        variant=None,
        rules=None,
        password=None,
        observer=None,
        gate="open",
    ):
        self.rng = Random(seed)
        self.now = 0.0
        self.faults = Faults()
        self.drop_if = None
        """Given a computer and a message that it sends, it says whether to lose that frame."""
        self.crash_if = lambda node, effect: False
        self.tamper = lambda node, effects: effects
        self.capture = None
        """A list to which every frame is added."""
        self.observer = observer or Observer()
        self.numbers = itertools.count(1)
        self.password = password
        self.nodes = []
        self._agenda = []
        self.deadlines = {}
        """Each peer's, until it next does anything."""

        identity, game = Identity(self.rng.randbytes(32)), GAMES[game]
        kinds = {"human": Player(identity.key, "Ana"), "bot": Player(identity.key, "Bot", "random")}
        setup = game.setup(variant, len(seats), rules)
        opening = seating.opening_for(game, setup, "Ana", [kinds.get(kind) for kind in seats])
        log, room = seating.first_table(identity, opening, self.rng.randbytes)
        self.room = room.id
        self.host = host = Computer(self, "Ana", identity)
        saved = RunningPeer.create(host.disk, log.table, identity, "host", Settings("Ana"))
        saved.save(tuple(log.since(0)))
        secret = secret_of(room.id, password) if password else None
        saved.save_room(replace(room, gate=gate), Membership((host.address, PORT), "", secret))
        host.boot()

    def join(self, name, *, password=..., identity=None, **wishes):
        """`wishes` are `watch` and `waits`."""
        identity = identity or Identity(self.rng.randbytes(32))
        password = self.password if password is ... else password
        node = Computer(self, name, identity, password=password, **wishes)
        node.boot()
        return node

    @property
    def living(self):
        return [node for node in self.nodes if not node.is_dead]

    @property
    def hosts(self):
        return [node for node in self.living if node.is_hosting]

    def split(self, *apart):
        """With no nodes, heal it."""
        for node in self.nodes:
            node.side = int(node in apart)
        for end in (end for node in self.nodes for end in node.ends.values()):
            end.carries &= end.node.side == end.other.node.side

    def at(self, when, action):
        heapq.heappush(self._agenda, (when, next(self.numbers), action))

    def after(self, delay_s, action):
        self.at(self.now + delay_s, action)

    def agrees(self, nodes=None):
        """They have one host between them, and its room and log, and nothing in flight."""
        nodes = nodes or self.living
        hosts = [node.peer for node in nodes if node.is_hosting]
        if len(hosts) != 1 or not all(node.is_hosting or node.is_linked for node in nodes):
            return False
        log, room = hosts[0].log, hosts[0].room
        return all(
            peer.log.digest_at(peer.log.head) == log.digest_at(log.head)
            and not (peer.pending or peer.role.has_work)
            and peer.room == room
            for peer in (node.peer for node in nodes)
        )

    in_step = agrees

    def settle(self, within_s=2):
        assert self.run(within_s, until=self.in_step), f"not in step after {within_s} s"

    def run(self, seconds, until=lambda: False):
        """Whether `until` came true in the time."""
        end, known = self.now + seconds, self.deadlines
        known.clear()
        while not until():
            when, ticking = self._agenda[0][0] if self._agenda else math.inf, None
            for node in self.nodes:
                if peer := node.peer:
                    deadline = known.get(peer) or known.setdefault(peer, peer.deadline)
                    if deadline < when:
                        when, ticking = deadline, node
            if when > end:
                self.now = end
                return False
            if when > self.now:
                self.now = when
            if ticking:
                ticking.perform(ticking.peer.tick(self.now))
            else:
                heapq.heappop(self._agenda)[2]()
        return True
