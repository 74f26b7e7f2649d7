"""A stand-in for the deck's curve, in which a point is its own logarithm.

It hides nothing. But every proof is made, sent and checked as ever, and a false one still fails, at
a tenth of the cost. It is for tests of what peers do, not of what they can know.
"""

import builtins
from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

from nacl.exceptions import CryptoError

from protocol.deck import group, joint


def _number(data):
    return int.from_bytes(data, "little")


def _point(number):
    return (number % group.ORDER).to_bytes(group.SIZE, "little")


def _times(factor, point):
    if not (product := _number(factor) * _number(point) % group.ORDER):
        raise CryptoError
    return _point(product)


_ARITHMETIC = SimpleNamespace(
    crypto_core_ed25519_add=lambda a, b: _point(_number(a) + _number(b)),
    crypto_core_ed25519_sub=lambda a, b: _point(_number(a) - _number(b)),
    crypto_core_ed25519_from_uniform=lambda data: _point(_number(data)),
    crypto_scalarmult_ed25519_noclamp=_times,
    crypto_scalarmult_ed25519_base_noclamp=lambda factor: _times(factor, group.G.data),
)


def _forget_points():
    group.hash_to_point.cache_clear()
    joint._cards_by_point.cache_clear()


def without_threads():
    """The group's work is then mapped in the calling thread."""
    return mock.patch.object(group, "_threads", lambda: builtins)


@contextmanager
def toy_group():
    _forget_points()
    try:
        with mock.patch.object(group, "bindings", _ARITHMETIC), without_threads():
            yield
    finally:
        _forget_points()
