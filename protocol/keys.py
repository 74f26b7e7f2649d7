"""Ed25519 identities. A person has one for their whole stay in a room."""

import hashlib
from collections.abc import Callable

from nacl import bindings
from nacl.exceptions import BadSignatureError, CryptoError

Entropy = Callable[[int], bytes]
"""Returns that many unpredictable bytes."""


class Identity:
    def __init__(self, seed: bytes) -> None:
        self.seed = seed
        self.key, self._secret = bindings.crypto_sign_seed_keypair(seed)
        self._shared: dict[bytes, bytes] = {}

    def sign(self, message: bytes) -> bytes:
        return bindings.crypto_sign(message, self._secret)[: bindings.crypto_sign_BYTES]

    def shared_with(self, other: bytes) -> bytes:
        """Work out a secret that only this identity and the other can. It is X25519 of the two."""
        if other not in self._shared:
            own = bindings.crypto_sign_ed25519_sk_to_curve25519(self._secret)
            try:
                theirs = bindings.crypto_sign_ed25519_pk_to_curve25519(other)
                self._shared[other] = bindings.crypto_scalarmult(own, theirs)
            except CryptoError:  # A dishonest host listed it, and nobody can have it.
                self._shared[other] = own
        return self._shared[other]


def signed_by(key: bytes, message: bytes, signature: bytes) -> bool:
    try:
        bindings.crypto_sign_open(signature + message, key)
    except BadSignatureError:
        return False
    return True


def table_id(opener: bytes, nonce: bytes) -> bytes:
    return hashlib.sha256(b"netgame table" + opener + nonce).digest() if nonce else opener
