"""A value that only one key can open and only one other could have closed, for use with no link.

It is how a host vouches for its next table and hands over the password, to anyone who asks; and how
a guest brings its log to an heir.
"""

from typing import TypeVar

from nacl import bindings
from nacl.exceptions import CryptoError

from protocol import wire
from protocol.keys import Entropy, Identity

_NONCE_BYTES = 24

T = TypeVar("T")


def boxed(value: wire.Record, sender: Identity, receiver: bytes, entropy: Entropy) -> bytes:
    """Raises ProtocolError."""
    nonce = entropy(_NONCE_BYTES)
    try:
        key = sender.shared_key(receiver)
    except CryptoError as error:
        raise wire.ProtocolError("a key that is none") from error
    return nonce + bindings.crypto_box_afternm(wire.pack(value), nonce, key)


def unboxed(box: bytes, shape: type[T], receiver: Identity, sender: bytes) -> T:
    """Raises ProtocolError."""
    nonce, box = box[:_NONCE_BYTES], box[_NONCE_BYTES:]
    try:
        packed = bindings.crypto_box_open_afternm(box, nonce, receiver.shared_key(sender))
    except CryptoError as error:
        raise wire.ProtocolError(f"{shape.__name__.lower()} that it cannot vouch for") from error
    return wire.shaped(wire.unpack(packed), shape)
