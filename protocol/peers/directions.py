"""How a host vouches for its next table to a guest of an earlier one, and hands it the password.

Anyone can ask, so the answer is of use only to the holder of the key that asked.
"""

from nacl import bindings
from nacl.exceptions import CryptoError

from protocol import wire
from protocol.keys import Entropy, Identity
from protocol.peers.messages import Directions, Moved

_NONCE_BYTES = 24


def boxed(directions: Directions, old_host: Identity, guest: bytes, entropy: Entropy) -> Moved:
    """Raises ProtocolError."""
    nonce = entropy(_NONCE_BYTES)
    try:
        key = old_host.shared_key(guest)
    except CryptoError as error:
        raise wire.ProtocolError("a key that is none") from error
    return Moved(nonce + bindings.crypto_box_afternm(wire.pack(directions), nonce, key))


def unboxed(moved: Moved, guest: Identity, old_table: bytes) -> Directions:
    """Raises ProtocolError."""
    nonce, box = moved.box[:_NONCE_BYTES], moved.box[_NONCE_BYTES:]
    try:
        packed = bindings.crypto_box_open_afternm(box, nonce, guest.shared_key(old_table))
    except CryptoError as error:
        raise wire.ProtocolError("directions that the host did not give") from error
    return wire.shaped(wire.unpack(packed), Directions)
