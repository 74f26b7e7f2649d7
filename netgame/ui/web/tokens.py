"""The unguessable part of a page's address."""

import base64
import hashlib
import hmac
import os
from urllib.parse import unquote

from protocol.keys import Identity

_CHARS = 22  # About 130 bits, and short enough for a QR code that fits the console.


def fresh_token() -> str:
    return _spelled(os.urandom(32))


def seat_token(host: Identity, browser: int) -> str:
    """Derived from the saved key, so that a friend's link works again after a restart."""
    return _spelled(hmac.digest(host.seed, f"netgame browser {browser}".encode(), "sha256"))


def device_of(query: str) -> str:
    """A page sends its browser's secret. Everyone in the room is told this, so it is a hash."""
    return query and _spelled(hashlib.sha256(query.encode(errors="replace")).digest())


def token_in(pasted: str) -> str:
    """A link that was copied out of a sentence may bring its punctuation along."""
    return unquote(pasted).rstrip(" .,;:!)]>'\"")


def _spelled(secret: bytes) -> str:
    """Letters and digits only, since terminals cut a link short at trailing punctuation."""
    return base64.b64encode(secret, b"xy").decode()[:_CHARS]
