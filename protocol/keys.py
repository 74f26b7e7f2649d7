"""Ed25519 identities. A person has one for their whole stay in a room."""

import hashlib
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


def signed_by(key: bytes, message: bytes, signature: bytes) -> bool:
    try:
        bindings.crypto_sign_open(signature + message, key)
    except BadSignatureError:
        return False
    return True


def table_id(opener: bytes, nonce: bytes) -> bytes:
    return hashlib.sha256(b"netgame table" + opener + nonce).digest() if nonce else opener


def short_id(table: bytes) -> str:
    """A table's id as people and the JSON lines see it."""
    return table[:5].hex()
