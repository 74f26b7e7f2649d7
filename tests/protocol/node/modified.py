"""Programs that do not keep the rules, on computers of the simulator."""

import math
from itertools import count

from protocol.keys import Identity
from protocol.node import effects, messages
from protocol.node.channel import Channel, ephemeral_keys
from protocol.node.knocking import commitment_to
from protocol.node.link import Link, Phase
from protocol.version import PROTOCOL, RELEASE
from protocol.wire import frame, pack
from tests.simulator.world import LATENCY_S, PORT, Computer

EVE = Identity(bytes(32))
NONCE = bytes(16)


def tell(node, *said):
    """Have a real node send these on each of its links, as well as what it would anyway."""
    for link in node.peer.stay.links.values():
        for message in said:
            link.send(message)
    node.perform(node.peer.tick(node.world.now))


def modify(monkeypatch, node, *, sent=lambda message: message, is_deaf_to=()):
    """Have a real node change each message that it sends, and pass over some kinds that come."""
    send, read = Link.send, Link.read

    def is_own(link):
        return node.peer and node.peer.stay.links.get(link.number) is link

    def sending(link, message):
        send(link, sent(message) if is_own(link) else message)

    def reading(link, data, now):
        for message in read(link, data, now):
            yield None if isinstance(message, is_deaf_to) and is_own(link) else message

    monkeypatch.setattr(Link, "send", sending)
    monkeypatch.setattr(Link, "read", reading)


def rewind(node, seq):
    """Have a real node forget its later entries, and save nothing more."""
    node.peer.log.cut_back(seq)
    node.peer.stay.pending, node.stay.save = None, lambda effect: None


def number(node, action):
    """Add an entry to a real node's log behind its back."""
    log = node.peer.log
    return log.append_own(log.sign(node.identity, action)).entry


class Bare:
    """It has links and frames, and does only what a subclass or a test tells it to."""

    deadline, is_hosting, is_stopped = math.inf, False, False

    def __init__(self, world, identity):
        self.world, self.identity, self.stay = world, identity, self
        self.computer = Computer(world, "Eve", identity)
        self.computer.peer, self.computer.is_dead = self, True  # Nobody waits for it to agree.
        self.links, self.heard, self.due, self._numbers = {}, [], [], count(1)

    def seen(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]

    def dial(self, address):
        link = self._add(self.new_link(), (address, PORT))
        self.due.append(effects.Dial(link.number, link.place))
        return link

    def exchange(self, link, greeting):
        public, secret = ephemeral_keys(self.world.rng.randbytes)
        link.channel = Channel(greeting, messages.Exchange(public), secret, is_caller=True)
        link.enter(Phase.SEALED, messages.Exchange(public))

    def call_on(self, link, identity, *, is_new=True, ticket=None):
        signature = identity.sign(b"netgame call" + link.channel.transcript)
        return messages.Call(identity.key, signature, is_new, ticket)

    def new_link(self):
        return next(self._numbers)

    def connected(self, number, address, now, *, is_call):
        link = self._add(number, None) if is_call else self.links[number]
        link.enter(Phase.OPEN)
        self.opened(link)
        return self.flush()

    def receive(self, number, data, now):
        for message in filter(None, self.links[number].read(data, now)):
            self.heard.append(message)
            self.take(self.links[number], message)
        return self.flush()

    def disconnected(self, number, now):
        self.links[number].phase = Phase.CLOSED
        self.closed(self.links[number])
        return self.flush()

    def opened(self, link):
        pass

    def take(self, link, message):
        pass

    def closed(self, link):
        pass

    def flush(self):
        due = self.due[:]
        self.due.clear()
        return due

    def _add(self, number, place):
        return self.links.setdefault(number, Link(number, place, self.due, self.world.now))


class Caller(Bare):
    """One connection to a host. Each step returns once the host's answer has come."""

    def __init__(self, world, address=None, identity=EVE, host=None):
        super().__init__(world, identity)
        self.computer.address = address or self.computer.address
        self.link = self.dial((host or world.host).address)
        self.computer.perform(self.flush())
        world.run(3 * LATENCY_S)

    @property
    def is_open(self):
        return self.link.phase is not Phase.CLOSED

    def send(self, *said):
        """Bytes go as they are. Everything arrives at once."""
        for message in said:
            if isinstance(message, bytes):
                self.due.append(message)
            else:
                self.link.send(message)
        far = self.computer.ends[self.link.number].other
        far.receive(b"".join(e if isinstance(e, bytes) else e.frame() for e in self.flush()))
        self.world.run(max(0, far.busy_until - self.world.now) + 3 * LATENCY_S)
        return self

    def send_plain(self, message):
        return self.send(frame(pack(message)))

    def seal(self):
        self.exchange(self.link, self.heard[0])
        return self.send()

    def call(self, **facts):
        return self.seal().send(self.call_on(self.link, self.identity, **facts))

    def knock(self, name="Eve", pake=None):
        return self.call().send(messages.Knock(name, commitment_to(NONCE, self.link), pake))

    def disclose(self):
        return self.send(messages.Disclose(NONCE))

    def hello(self, name="Eve"):
        return self.send(messages.Hello((), name, bytes(64), wants_seat=False))

    def watch(self, name="Eve"):
        """Walk into an open room."""
        return self.knock(name).hello(name)

    def propose(self, identity, action):
        log = self.world.host.peer.log
        proposal = log.sign(identity, action)
        return self.send(messages.Propose(log.table, proposal.body, proposal.signature))

    def hang_up(self):
        self.link.close()
        self.computer.perform(self.flush())
        self.world.run(3 * LATENCY_S)


class FalseHost(Bare):
    """It takes the host's address, greets as the room does, and says `answer(link, message)`."""

    def __init__(self, world, answer=lambda link, message: (), identity=EVE):
        super().__init__(world, identity)
        self.answer, self.computer.is_listening, self._greeted = answer, True, {}
        self.change_places()

    def change_places(self):
        host, own = self.world.host, self.computer
        host.address, own.address = own.address, host.address

    def reply(self, link, gate):
        signature = self.identity.sign(b"netgame reply" + link.channel.transcript + link.key)
        return messages.Reply(self.identity.key, signature, gate)

    def opened(self, link):
        public, secret = ephemeral_keys(self.world.rng.randbytes)
        greeting = messages.Greeting(PROTOCOL, RELEASE, self.world.room, public)
        self._greeted[link] = greeting, secret
        link.send(greeting)

    def take(self, link, message):
        if isinstance(message, messages.Exchange):
            greeting, secret = self._greeted[link]
            link.channel = Channel(greeting, message, secret, is_caller=False)
            link.enter(Phase.SEALED)
            return
        if isinstance(message, messages.Call):
            link.key = message.key
        for said in self.answer(link, message):
            link.send(said)


class Relay(FalseHost):
    """It makes a sealed link of its own to each side, and passes on what it reads.

    If it `signs`, it puts its own key in place of each side's, and if it `commits`, its own nonce.
    """

    def __init__(self, world, *, signs, commits=True):
        super().__init__(world, self._pass_on)
        self._signs, self._commits, self._other = signs, commits, {}

    def opened(self, link):
        if not link.place:
            self._other[link] = onward = self.dial(self.world.host.address)
            self._other[onward] = link

    def take(self, link, message):
        if isinstance(message, messages.Greeting):
            self.exchange(link, message)
            super().opened(self._other[link])
        else:
            super().take(link, message)

    def closed(self, link):
        self._other[link].close()

    def _pass_on(self, link, message):
        onward = self._other[link]
        match message:
            case messages.Call(is_new=is_new, ticket=ticket) if self._signs:
                message = self.call_on(onward, self.identity, is_new=is_new, ticket=ticket)
            case messages.Reply(gate=gate) if self._signs:
                message = self.reply(onward, gate)
            case messages.Knock(name, _, pake) if self._commits:
                message = messages.Knock(name, commitment_to(NONCE, onward), pake)
            case messages.Disclose() if self._commits:
                message = messages.Disclose(NONCE)
        onward.send(message)
        return ()
