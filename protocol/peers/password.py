"""Table passwords: SPAKE2 to agree on a key, then a seal on every frame.

Someone who listens learns nothing to test guesses against, so each guess costs one connection.
"""

import hashlib
import hmac
import unicodedata
from typing import Literal

from nacl import bindings
from nacl.exceptions import CryptoError

from protocol.keys import Entropy
from protocol.limits import GUESS_RATE, TABLE_GUESS_RATE, Allowance
from protocol.peers.messages import Greeting, Sealed
from protocol.wire import ProtocolError

_REPLAY_WINDOW = 1024


def table_secret(table: bytes, password: str) -> bytes:
    """What stands for the password at one table, so that the words are never saved."""
    words = unicodedata.normalize("NFKC", password).encode("utf-8", "surrogatepass")
    return hashlib.sha256(b"netgame password" + table + words).digest()


class Seal:
    """One link's encryption. Frames may be lost or overtaken, but none is accepted twice."""

    def __init__(self, shared: bytes, side: Literal["host", "guest"]) -> None:
        def derive(label: str) -> bytes:
            return hmac.digest(shared, label.encode(), "sha256")

        self.confirmation = derive("confirm")
        self._sending_key = derive(f"from {side}")
        self._receiving_key = derive("from guest" if side == "host" else "from host")
        self._sent = 0
        self._newest = 0
        self._opened = 0  # Bit n is set if frame `_newest - n` has been opened.

    def close(self, payload: bytes) -> Sealed:
        self._sent += 1
        box = bindings.crypto_aead_chacha20poly1305_ietf_encrypt(
            payload, None, self._sent.to_bytes(12, "big"), self._sending_key
        )
        return Sealed(self._sent, box)

    def open(self, sealed: Sealed) -> bytes | None:
        """The payload, or None for a repeat."""
        try:
            payload = bindings.crypto_aead_chacha20poly1305_ietf_decrypt(
                sealed.box, None, sealed.counter.to_bytes(12, "big"), self._receiving_key
            )
        except (CryptoError, ValueError) as error:
            raise ProtocolError("a frame with a broken seal") from error
        if sealed.counter > self._newest:
            self._opened <<= min(sealed.counter - self._newest, _REPLAY_WINDOW)
            self._opened &= (1 << _REPLAY_WINDOW) - 1
            self._newest = sealed.counter
        age = self._newest - sealed.counter
        if age >= _REPLAY_WINDOW or self._opened >> age & 1:
            return None
        self._opened |= 1 << age
        return payload


class Exchange:
    """One side of one SPAKE2 run. Send `message`, then `finish` with the other side's."""

    def __init__(
        self, side: Literal["host", "guest"], secret: bytes, greeting: Greeting, entropy: Entropy
    ) -> None:
        import spake2  # Slow to import, and most tables have no password.

        role = spake2.SPAKE2_A if side == "guest" else spake2.SPAKE2_B
        self._side = side
        self._run = role(secret, idA=greeting.nonce, idB=greeting.table, entropy_f=entropy)
        self.message: bytes = self._run.start()

    def finish(self, theirs: bytes) -> Seal:
        """A wrong password only yields a different key: compare the seal's confirmation."""
        try:
            shared = self._run.finish(theirs)
        except Exception as error:  # The library raises unrelated types for bad input.
            raise ProtocolError("a malformed password exchange") from error
        return Seal(shared, self._side)


class GuessLimit:
    """Every exchange counts as a wrong guess until the guest shows that it had the password."""

    def __init__(self, now: float) -> None:
        self._everyone = Allowance(TABLE_GUESS_RATE, now)
        self._by_address: dict[str, Allowance] = {}

    def spend(self, address: str, now: float) -> bool:
        if self._everyone.left(now) < 1:
            return False
        self._by_address = {
            known: allowance
            for known, allowance in self._by_address.items()
            if allowance.left(now) < GUESS_RATE.burst
        }
        own = self._by_address.setdefault(address, Allowance(GUESS_RATE, now))
        return own.spend(now) and self._everyone.spend(now)

    def refund(self, address: str) -> None:
        self._everyone.refund()
        if address in self._by_address:
            self._by_address[address].refund()
