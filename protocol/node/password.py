"""A room's password. It is stretched once, and checked by SPAKE2 inside the sealed link.

Neither end learns anything to test guesses against, so each guess costs one connection.
"""

import hmac
import unicodedata

from nacl import bindings

from engines.words import Message
from protocol.keys import Entropy
from protocol.node.link import Link
from protocol.wire import ProtocolError

_PASSES, _MEMORY_BYTES = 2, 64 * 1024 * 1024


def room_secret(room: bytes, password: str) -> bytes:
    """Stretch the password with Argon2id, so that the words are never saved."""
    words = unicodedata.normalize("NFKC", password).encode("utf-8", "surrogatepass")
    argon2id = bindings.crypto_pwhash_ALG_ARGON2ID13
    return bindings.crypto_pwhash_alg(32, words, room[:16], _PASSES, _MEMORY_BYTES, argon2id)


class PasswordCheck:
    """One side of one SPAKE2 run. Send `message`, and then `finish` with the other side's."""

    def __init__(self, secret: bytes, link: Link, entropy: Entropy) -> None:
        import spake2  # Slow to import, and most rooms have no password.

        side = spake2.SPAKE2_A if link.place else spake2.SPAKE2_B
        self._run = side(secret, idA=b"netgame", idB=link.channel.transcript, entropy_f=entropy)
        self.message: bytes = self._run.start()

    def finish(self, theirs: bytes) -> tuple[bytes, bytes]:
        """Return the host's confirmation and the caller's. A wrong password only changes them."""
        try:
            shared = self._run.finish(theirs)
        except Exception as error:  # The library raises unrelated types for bad input.
            raise ProtocolError(
                Message("The other program sent a malformed password exchange.")
            ) from error
        return hmac.digest(shared, b"host", "sha256"), hmac.digest(shared, b"caller", "sha256")
