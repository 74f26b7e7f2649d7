"""Simulated computers that change host as a session does, on a network that can split."""

from netgame.store.rooms import follow_host
from protocol.limits import SEARCH_S
from protocol.peers import claims, effects, roles
from protocol.peers.heir import Heir
from protocol.peers.lasting_host import LastingHost
from protocol.peers.messages import Seek
from tests.simulator.rooms import PORT, RoomNode, RoomWorld
from tests.simulator.world import End, Node


class Survivor(RoomNode):
    """Its address is its name."""

    side = 0
    usual = "Ana"
    is_dead = False

    def boot(self):
        if self.is_dead or self.peer:
            return
        saved = self.claim()
        kept = saved.load_kept()
        if saved.role == "host" and kept.log.host != kept.identity.key:
            self.usual = kept.room.with_key(kept.log.host).address
            self.take(saved, kept, as_guest=True)
            return
        self.take(saved, kept)
        if not kept.log.head and self.role == "host":
            self.propose(self.world.opening)
        elif self.role == "host" and (rival := self._rival(is_listening=False)):
            self._as_guest(rival)

    def take(self, saved, kept=None, **options):
        super().take(saved, kept, **options)
        self._lead, self._was_in_vain = None, False
        self._watch(self.peer)

    def make_peer(self, kept, *common, as_guest=False, winner=None, **options):
        if self.role == "host" and not as_guest:
            return super().make_peer(kept, *common, **options)
        watch, was_host = self.role == "watcher", self.role == "host"
        return roles.as_guest(
            kept, *common, name=self.name, watch=watch, waits=True, was_host=was_host, winner=winner
        )

    def die(self, *, quietly=True):
        self.is_dead = True
        self.crash(quietly=quietly)

    @property
    def is_hosting(self):
        return isinstance(self.peer, LastingHost) and self.peer._is_host

    @property
    def is_cut_off(self):
        is_guest = self.peer and not isinstance(self.peer, LastingHost | Heir)
        return is_guest and self.peer.presence(self.world.now).host_away_s is not None

    def take_over(self):
        world, was = self.world, self.peer
        heir = Heir(
            was.kept, self.saved.settings.secret, world.rng.randbytes, world.now, was.cut_off_at
        )
        self._close_links()
        self.peer = heir
        self._watch(heir)
        self.perform(heir.tick(world.now))

    def perform(self, due):
        peer = self.peer
        Node.perform(self, due)
        for notice in due if self.peer is peer else ():
            match notice:
                case effects.Welcomed() | effects.MovedOn():
                    self.usual, self._lead, self._was_in_vain = self._dialled, None, False
                    role = "guest" if self.role == "host" else self.role
                    self.saved.become(role, self.saved.settings)
                    self.role = role
                    if isinstance(notice, effects.MovedOn):
                        self._change(follow_host(self.disk, self.saved, peer, notice))
                case effects.BecameHost():
                    kept = peer.kept
                    if self.role != "host" and kept.room:
                        kept = kept._replace(
                            room=roles.inherited(kept.room, notice, (self.usual, PORT))
                        )
                    self.saved.become("host", self.saved.settings)
                    self._change(self.saved, kept=kept, is_new_table=True)
                case effects.BecameGuest():
                    self._as_guest(self._rival_found)

    _rival_found = None

    def _as_guest(self, rival):
        kept, self._rival_found = self.peer.kept, None
        heir = kept.room and kept.room.with_key(kept.log.host)
        if isinstance(self.peer, LastingHost):
            self.usual = rival.name if rival else (heir and heir.address) or self.usual
        winner = self._winner if rival and isinstance(self.peer, LastingHost) else None
        self._change(self.saved, kept=kept, as_guest=True, winner=winner)
        self._lead = rival and rival.name

    def _close_links(self):
        for end in list(self.ends.values()):
            end.close()

    def _listening_at(self, address):
        """The node that would answer there."""
        for node in self.world.nodes:
            is_listening = node.is_hosting or (
                isinstance(node.peer, Heir) and not node.peer._stopped
            )
            if (
                node.name == address
                and node is not self
                and node.side == self.side
                and is_listening
            ):
                return node
        return None

    def _search(self, addresses, is_wanted):
        own, now = self.peer, self.world.now
        is_listening = isinstance(own, LastingHost | Heir)
        seek = own.seek(now) if is_listening else Seek(own.log.table, bytes(16))
        for node in filter(None, map(self._listening_at, dict.fromkeys(addresses))):
            peer = node.peer
            claim = (
                peer.claim(seek) if isinstance(peer, Heir) else peer._claim(seek, self.name, now)
            )
            node.perform(peer._flush(now))
            if claim and claims.answers(claim, seek) and is_wanted(claim):
                self._winner = claim.host
                return node
        return None

    def _rival(self, *, is_listening=True):
        peer = self.peer
        if not peer.log.head:
            return None
        addresses = [self.usual] if isinstance(peer, Heir) else []
        return self._search(
            [*addresses, *(address for address, _ in peer.places)],
            lambda claim: (
                peer.gives_way_to(claim) or (claim.stage == "gathering" and not is_listening)
            ),
        )

    def _watch(self, peer):
        def look():
            if self.peer is not peer or peer._stopped:
                return
            if peer._leave_by is None and (rival := self._rival()):
                self._rival_found = rival
                self.perform(peer.step_down(self.world.now))
            else:
                self._watch(peer)

        if isinstance(peer, LastingHost | Heir):
            self.world.after(SEARCH_S if isinstance(peer, Heir) else 2, look)

    def _connect(self, peer):
        if peer is not self.peer:
            return
        now, usual = self.world.now, self._listening_at(self.usual)
        lead, self._lead = self._lead and self._listening_at(self._lead), None
        was_in_vain, self._was_in_vain = self._was_in_vain, False
        if not lead and (was_in_vain or not usual):
            lead = self._search([address for address, _ in peer.places], peer.would_follow)
            self._lead = lead and lead.name
            # Answering a search can make a peer crash.
            lead, usual = self._listening_at(self._lead), self._listening_at(self.usual)
        if not (target := lead or usual):
            self.perform(peer.unreachable(now))
            return
        self._dialled, self._was_in_vain = target.name, not lead
        near, far = End(self), End(target)
        near.other, far.other = far, near
        self.perform(peer.connected(near.number, target.name, now))
        target.perform(target.peer.connected(far.number, self.name, now))


class SurvivalWorld(RoomWorld):
    node_class = Survivor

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

    def agrees(self, nodes=None):
        """They have one host between them, and its log, and nothing in flight."""
        nodes = nodes or self.living
        hosts = [node for node in nodes if node.is_hosting]
        if len(hosts) != 1 or not all(node.peer for node in nodes):
            return False
        log = hosts[0].peer.log
        return not hosts[0].peer._can_work and all(
            node is hosts[0]
            or (
                getattr(node.peer, "_live_link", None)
                and not (node.peer.pending or node.peer._can_work)
                and node.peer.log.digest_at(node.peer.log.head) == log.digest_at(log.head)
            )
            for node in nodes
        )

    def in_step(self):
        return self.agrees()
