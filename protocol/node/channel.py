"""One link's key exchange and sealed frames. A frame may be lost or late, but counts once."""

import hashlib

from nacl import bindings

# PyNaCl's wrappers check every argument afresh, which takes over twenty calls for each frame.
from nacl._sodium import ffi, lib  # type: ignore[import-not-found]
from nacl.exceptions import CryptoError

from engines.words import Message
from protocol.keys import Entropy
from protocol.node.messages import Exchange, Greeting, Sealed
from protocol.wire import ProtocolError, pack

_encrypt = lib.crypto_aead_chacha20poly1305_ietf_encrypt
_decrypt = lib.crypto_aead_chacha20poly1305_ietf_decrypt
_TAG_BYTES = 16
_NONCES = 2**96
_REPLAY_WINDOW = 1024
_WINDOW_MASK = (1 << _REPLAY_WINDOW) - 1


def ephemeral_keys(entropy: Entropy) -> tuple[bytes, bytes]:
    """Make a public and a secret key for one link."""
    return bindings.crypto_kx_seed_keypair(entropy(32))


class Channel:
    def __init__(
        self, greeting: Greeting, exchange: Exchange, secret: bytes, *, is_caller: bool
    ) -> None:
        """Raises ProtocolError."""
        called, caller = greeting.ephemeral, exchange.ephemeral
        try:
            self._receiving_key, self._sending_key = (
                bindings.crypto_kx_client_session_keys(caller, secret, called)
                if is_caller
                else bindings.crypto_kx_server_session_keys(called, secret, caller)
            )
        except CryptoError as error:
            raise ProtocolError(
                Message("The other program sent a key that cannot be used.")
            ) from error
        said = greeting.room + called + caller + greeting.release.encode()
        self.transcript = hashlib.sha256(b"netgame link" + said).digest()
        """Signatures, the password and the cards all cover it, so they serve this link alone."""
        self._sent = 0
        self._newest = 0
        self._opened = 0  # Bit n is set if frame `_newest - n` has been opened.

    def seal(self, payload: bytes) -> bytes:
        self._sent += 1
        size, nonce, none = len(payload), self._sent.to_bytes(12, "big"), ffi.NULL
        box = ffi.new("unsigned char[]", size + _TAG_BYTES)
        _encrypt(box, none, payload, size, none, 0, none, nonce, self._sending_key)
        return pack(Sealed(self._sent, ffi.buffer(box)[:]))

    def open(self, counter: int, box: bytes) -> bytes | None:
        """Return the payload, or None for a repeat. Raises ProtocolError."""
        size, nonce, none = len(box), (counter % _NONCES).to_bytes(12, "big"), ffi.NULL
        payload = ffi.new("unsigned char[]", size)
        is_broken = _decrypt(payload, none, none, box, size, none, 0, nonce, self._receiving_key)
        if is_broken or not 0 <= counter < _NONCES:
            raise ProtocolError(Message("The other program sent a frame with a broken seal."))
        if counter > self._newest:
            shift = min(counter - self._newest, _REPLAY_WINDOW)
            self._opened, self._newest = self._opened << shift & _WINDOW_MASK, counter
        age = self._newest - counter
        if age >= _REPLAY_WINDOW or self._opened >> age & 1:
            return None
        self._opened |= 1 << age
        opened: bytes = ffi.buffer(payload)[: size - _TAG_BYTES]
        return opened
