"""Ed25519 identities. A peer makes one for each table, and the host's key is the table's id."""

from collections.abc import Callable

from nacl import bindings
from nacl.exceptions import BadSignatureError

Entropy = Callable[[int], bytes]
"""Returns that many unpredictable bytes."""


class Identity:
    def __init__(self, seed: bytes) -> None:
        self.seed = seed
        self.key, self._secret = bindings.crypto_sign_seed_keypair(seed)

    def sign(self, message: bytes) -> bytes:
        return bindings.crypto_sign(message, self._secret)[: bindings.crypto_sign_BYTES]

    def shared_key(self, other: bytes) -> bytes:
        """A secret that only this key and the other can work out. Raises CryptoError."""
        public = bindings.crypto_sign_ed25519_pk_to_curve25519(other)
        own = bindings.crypto_sign_ed25519_sk_to_curve25519(self._secret)
        return bindings.crypto_box_beforenm(public, own)


def signed_by(key: bytes, message: bytes, signature: bytes) -> bool:
    try:
        bindings.crypto_sign_open(signature + message, key)
    except BadSignatureError:
        return False
    return True


def short_id(table: bytes) -> str:
    """A table's id as people and the JSON lines see it."""
    return table[:5].hex()
