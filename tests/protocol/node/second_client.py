"""A Mancala guest written from docs/protocol.md, with none of netgame's own code."""

import hashlib
import hmac
import json
import select
import socket
import time
import unicodedata
from random import Random

import msgpack
import spake2
from nacl import bindings
from nacl.pwhash import argon2id
from nacl.signing import SigningKey, VerifyKey


def sha256(data):
    return hashlib.sha256(data).digest()


def sow(sides, seat, cup):
    """House rules. Returns the seat to move."""
    own, other = sides[seat], sides[1 - seat]
    cups = range(1, len(own))
    ring = [(own, n) for n in cups] + [(own, 0)] + [(other, n) for n in cups]
    beads, own[cup] = own[cup], 0
    for step in range(beads):
        side, last = ring[(cup + step) % len(ring)]
        side[last] += 1
    if side is own and last and own[last] == 1:
        own[0] += 1 + other[-last]
        own[last] = other[-last] = 0
    if not any(own[1:]) or not any(other[1:]):
        sides[:] = [[sum(side)] + [0] * len(cups) for side in sides]
        return None
    return seat if last == 0 else 1 - seat


def three_cards(transcript, guest_nonce, host_nonce):
    number = int.from_bytes(sha256(b"netgame code" + transcript + guest_nonce + host_nonce))
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    pack, cards = [rank + suit for suit in "CDHS" for rank in ranks], []
    for _ in range(3):
        number, place = divmod(number, len(pack))
        cards.append(pack.pop(place))
    return cards


class Table:
    """One log, checked and folded."""

    def __init__(self, table, key):
        self.id, self.key, self.digests = table, key, [table]
        self.seat = self.sides = self.host = None
        self.turn, self.empty_seats = 0, 2

    @property
    def head(self):
        return len(self.digests) - 1

    def text(self, seen, body):
        return b"netgame entry" + self.id + self.digests[seen] + body

    def fold(self, seq, author, body, signature, digest):
        if seq != self.head + 1:
            return
        seen, action = msgpack.unpackb(body)
        VerifyKey(author).verify(self.text(seen, body), signature)
        match action:
            case ["open", 3, "mancala", 1, "house", rules, _, seats, False, nonce, _, _]:
                assert self.id == sha256(b"netgame table" + author + nonce)
                self.sides = [[0] + [dict(rules)["beads"]] * dict(rules)["cups"] for _ in range(2)]
                self.host, self.empty_seats = author, seats.count(None)
            case ["admit", seat, [key, *_]]:
                self.seat = seat if key == self.key else self.seat
                self.empty_seats -= 1
            case ["play", seat, move, *_]:
                assert seat == self.turn
                self.turn = sow(self.sides, seat, int(move))
        state = json.dumps(["mancala", True, self.turn, *self.sides], separators=(",", ":"))
        assert digest == sha256(
            self.digests[-1] + sha256(state.encode()) + author + signature + body
        )
        self.digests.append(digest)


class SecondClient:
    def __init__(self, port, show_cards):
        self.sock = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.show_cards, self.random = show_cards, Random(0).randbytes
        self.signer = SigningKey(self.random(32))
        self.key = bytes(self.signer.verify_key)
        self.counter, self.opened, self.unanswered = 0, set(), []
        self.began_at = self.pulsed_at = time.monotonic()
        self.room = self.table = None

    def sign(self, text):
        return self.signer.sign(text).signature

    def send(self, message):
        if message[0] != "exchange":
            self.counter += 1
            seal = bindings.crypto_aead_chacha20poly1305_ietf_encrypt
            box = seal(msgpack.packb(message), None, self.counter.to_bytes(12), self.guests_key)
            message = ["sealed", self.counter, box]
        payload = msgpack.packb(message)
        self.sock.sendall(len(payload).to_bytes(4) + payload)

    def insist(self, *messages):
        self.unanswered = messages
        for message in messages:
            self.send(message)

    def pulse(self):
        self.pulsed_at = time.monotonic()
        self.insist(*self.unanswered)
        if table := self.table:
            ms = round((self.pulsed_at - self.began_at) * 1000)
            self.send(["beat", table.id, table.head, table.digests[-1], ms, None, [0, 0], [], 0])

    def read(self, count):
        data = b""
        while len(data) < count:
            more = self.sock.recv(count - len(data))
            assert more, "the host hung up"
            data += more
        return data

    def receive(self, *kinds):
        while True:
            if time.monotonic() > self.pulsed_at + 1:
                self.pulse()
            if not select.select([self.sock], [], [], 0.1)[0]:
                continue
            message = msgpack.unpackb(self.read(int.from_bytes(self.read(4))))
            if message[0] == "sealed":
                _, counter, box = message
                if counter in self.opened:
                    continue
                self.opened.add(counter)
                unseal = bindings.crypto_aead_chacha20poly1305_ietf_decrypt
                message = msgpack.unpackb(unseal(box, None, counter.to_bytes(12), self.hosts_key))
            match message:
                case ["room", room]:
                    self.send(["heard", room[6].to_bytes(16)])
                    self.room = max(self.room or room, room, key=lambda each: each[6])
                case ["chat", line, _, _]:
                    self.send(["heard", line])
            assert message[0] != "bye", message
            if message[0] in kinds:
                return message

    def call(self):
        """Open the link, and return the gate."""
        _, protocol, release, self.room_id, theirs = self.receive("netgame")
        assert protocol == 3
        secret = self.random(32)
        own = bindings.crypto_scalarmult_base(secret)
        keys = hashlib.blake2b(bindings.crypto_scalarmult(secret, theirs) + own + theirs).digest()
        self.hosts_key, self.guests_key = keys[:32], keys[32:]
        self.transcript = sha256(b"netgame link" + self.room_id + theirs + own + release.encode())
        call = ["call", self.key, self.sign(b"netgame call" + self.transcript), True, None]
        self.insist(["exchange", own], call)
        _, self.host, signature, gate, _ = self.receive("reply")
        VerifyKey(self.host).verify(b"netgame reply" + self.transcript + self.key, signature)
        return gate

    def come_in(self, password):
        assert self.call() == ("password" if password else "knock")
        nonce = self.random(16)
        knock = ["knock", "Other", sha256(b"netgame knock" + self.transcript + nonce)]
        if password:
            words = unicodedata.normalize("NFKC", password).encode()
            secret = argon2id.kdf(32, words, self.room_id[:16], opslimit=2, memlimit=64 * 2**20)
            exchange = spake2.SPAKE2_A(secret, idA=b"netgame", idB=self.transcript)
            self.insist([*knock, exchange.start()])
            _, pake, confirmation = self.receive("unlock")
            shared = exchange.finish(pake)
            assert confirmation == hmac.digest(shared, b"host", "sha256")
            self.insist(["confirm", hmac.digest(shared, b"caller", "sha256")])
        else:
            self.insist([*knock, None])
        answer = self.receive("challenge", "claim")
        if answer[0] == "challenge":
            self.insist(["disclose", nonce])
            self.show_cards(three_cards(self.transcript, nonce, answer[1]))
            answer = self.receive("claim")
        self.room = answer[1]
        assert self.room[2][-1][0] == self.host

    def settle(self):
        """Say hello, and fetch the log of the room's table."""
        host, nonce, *_ = self.room[2][-1]
        backing = self.sign(b"netgame backing" + self.room_id + host + nonce)
        had = [[self.table.id, self.table.head]] if self.table else []
        changes = self.room[6]
        self.insist(["hello", had, "Other", backing, True, True, not had, changes])
        while (welcome := self.receive("welcome"))[5] != changes:
            pass
        present, head, _ = welcome[2][-1]
        self.table = Table(present, self.key)
        while self.table.head < head:
            self.insist(["fetch", present, self.table.head + 1])
            self.take(self.receive("entries"), None)
        assert self.table.host == self.host

    def take(self, message, proposal):
        """Return the last entry that the message shows the host to have."""
        table = self.table
        match message:
            case ["entries", table.id, entries]:
                for entry in entries:
                    table.fold(*entry)
                return entries[-1][0]
            case ["landed", table.id, seq, digest]:
                if proposal:
                    table.fold(seq, self.key, *proposal, digest)
                return seq
            case ["beat", table.id, head, *_]:
                return head
        return 0

    def play(self):
        """Sow the first full cup until the game ends, and return the last digest."""
        table, hosts_head = self.table, 0
        while table.turn is not None:
            head, proposal = table.head, None
            if head < hosts_head:
                self.insist(["fetch", table.id, head + 1])
            elif table.turn == table.seat and not table.empty_seats:
                cup = next(n for n, beads in enumerate(table.sides[table.seat]) if n and beads)
                body = msgpack.packb([head, ["play", table.seat, str(cup), []]])
                proposal = [body, self.sign(table.text(head, body))]
                self.insist(["propose", table.id, *proposal])
            known = hosts_head
            while table.head == head and hosts_head == known:
                message = self.receive("entries", "landed", "beat")
                hosts_head = max(hosts_head, self.take(message, proposal))
            self.insist()
        return table.digests[-1].hex()

    def follow(self):
        """Wait for the room to go to its next table."""
        while self.room[1] == self.table.id:
            self.receive("room")
        self.settle()

    def spend_evening(self, password=None):
        """Play at two tables, and return the last digest of each."""
        with self.sock:
            self.come_in(password)
            self.settle()
            first = self.play()
            self.follow()
            second = self.play()
            self.send(["bye", "left", 0])
        return [first, second]
