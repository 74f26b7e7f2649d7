"""A Mancala guest written from docs/protocol.md, with none of netgame's own code."""

import hashlib
import hmac
import json
import socket

import msgpack
import spake2
from nacl import bindings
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


class SecondClient:
    def __init__(self, port, password=None):
        self.sock = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.stream = self.sock.makefile("rb")
        self.signer = SigningKey(bytes(range(32)))
        self.shared, self.counter = None, 0
        _, _, _, self.table, _, _, locked, _, host_nonce = self.receive("netgame")
        if locked:
            secret = sha256(b"netgame password" + self.table + password.encode())
            exchange = spake2.SPAKE2_A(secret, idA=host_nonce, idB=self.table)
            self.send(["knock", exchange.start()])
            _, pake, confirmation = self.receive("unlock")
            self.shared = exchange.finish(pake)
            assert confirmation == hmac.digest(self.shared, b"confirm", "sha256")
        nonces = self.table + host_nonce + bytes(16)
        proof = self.signer.sign(b"netgame hello" + nonces).signature
        self.send(["hello", bytes(self.signer.verify_key), "Other", False, bytes(16), proof])
        _, _, digest, signature = self.receive("welcome")
        VerifyKey(self.table).verify(b"netgame welcome" + nonces + digest, signature)
        self.digests = [self.table]
        self.seat, self.turn, self.sides = None, 0, None

    def send(self, message):
        if self.shared:
            self.counter += 1
            key, nonce = (
                hmac.digest(self.shared, b"from guest", "sha256"),
                self.counter.to_bytes(12),
            )
            seal = bindings.crypto_aead_chacha20poly1305_ietf_encrypt
            message = ["sealed", self.counter, seal(msgpack.packb(message), None, nonce, key)]
        payload = msgpack.packb(message)
        self.sock.sendall(len(payload).to_bytes(4) + payload)

    def receive(self, *kinds):
        while True:
            message = msgpack.unpackb(self.stream.read(int.from_bytes(self.stream.read(4))))
            if message[0] == "sealed":
                key = hmac.digest(self.shared, b"from host", "sha256")
                unseal = bindings.crypto_aead_chacha20poly1305_ietf_decrypt
                message = msgpack.unpackb(unseal(message[2], None, message[1].to_bytes(12), key))
            if message[0] in kinds:
                return message

    def fold(self, seq, author, body, signature, digest):
        seen, action = msgpack.unpackb(body)
        VerifyKey(author).verify(
            b"netgame entry" + self.table + self.digests[seen] + body, signature
        )
        match action:
            case ["open", 3, "mancala", 1, "house", rules, _, _, False]:
                self.sides = [[0] + [dict(rules)["beads"]] * dict(rules)["cups"] for _ in range(2)]
            case ["admit", seat, [key, _, None, 0]] if key == bytes(self.signer.verify_key):
                self.seat = seat
            case ["play", seat, move, [], *_]:
                assert seat == self.turn
                self.turn = sow(self.sides, seat, int(move))
        state = json.dumps(["mancala", True, self.turn, *self.sides], separators=(",", ":"))
        assert digest == sha256(
            self.digests[-1] + sha256(state.encode()) + author + signature + body
        )
        self.digests.append(digest)

    def play(self):
        """Sow the first full cup until the game ends, and return the last digest."""
        self.send(["fetch", 1])
        proposal = []
        while self.turn is not None:
            match self.receive("entries", "landed"):
                case ["landed", seq, digest]:
                    entries = [[seq, bytes(self.signer.verify_key), *proposal, digest]]
                case [_, entries]:
                    pass
            fresh = [entry for entry in entries if entry[0] >= len(self.digests)]
            if not fresh or fresh[0][0] > len(self.digests):
                self.send(["fetch", len(self.digests)])
                continue
            for entry in fresh:
                self.fold(*entry)
            if self.turn == self.seat:
                cup = next(n for n, beads in enumerate(self.sides[self.seat]) if n and beads)
                body = msgpack.packb([len(self.digests) - 1, ["play", self.seat, str(cup), []]])
                text = b"netgame entry" + self.table + self.digests[-1] + body
                proposal = [body, self.signer.sign(text).signature]
                self.send(["propose", *proposal])
        self.send(["bye", "left", 0])
        self.stream.close()
        self.sock.close()
        return self.digests[-1].hex()
