"""Ed25519's prime-order subgroup, with operators so that proofs can be written as equations.

Scalars are Python integers modulo ORDER. libsodium refuses to multiply anything but a canonical
point of the subgroup other than the identity, or to give the identity as a product. Every proof
multiplies each point that it brings, so that refusal is also the check on points from outside.
"""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, reduce
from typing import TypeVar

from nacl import bindings
from nacl.exceptions import CryptoError

from protocol.keys import Entropy

ORDER = 2**252 + 27742317777372353535851937790883648493
SIZE = 32
"""Bytes in a point or a scalar."""
_WORKERS = 4

T = TypeVar("T")
U = TypeVar("U")


class BadElement(Exception):
    """Bytes are no point or scalar, or arithmetic met the identity. Either rejects a proof."""


@dataclass(frozen=True, slots=True)
class Point:
    data: bytes

    def __add__(self, other: "Point") -> "Point":
        try:
            return Point(bindings.crypto_core_ed25519_add(self.data, other.data))
        except CryptoError as error:
            raise BadElement from error

    def __sub__(self, other: "Point") -> "Point":
        try:
            return Point(bindings.crypto_core_ed25519_sub(self.data, other.data))
        except CryptoError as error:
            raise BadElement from error

    def __rmul__(self, scalar: int) -> "Point":
        factor = (scalar % ORDER).to_bytes(SIZE, "little")
        try:
            if self is G:  # Four times faster.
                return Point(bindings.crypto_scalarmult_ed25519_base_noclamp(factor))
            return Point(bindings.crypto_scalarmult_ed25519_noclamp(factor, self.data))
        except CryptoError as error:
            raise BadElement from error


G = Point(b"\x58" + b"\x66" * 31)


def total(points: Iterable[Point]) -> Point:
    return reduce(Point.__add__, points)


@dataclass(frozen=True, slots=True)
class Checker:
    """How a log's proofs are made and checked."""

    cores: int = _WORKERS
    """Work is split no further than that, since more threads than cores wait for each other."""
    needs_proof: bool = True
    """False for folding again an entry whose every proof this peer has found sound."""

    def weighted(self, scalars: Iterable[int], points: Iterable[Point]) -> Point:
        """sum(s_i P_i). A point that recurs, as G does in a new pile, is multiplied once."""
        weights = Counter[Point]()
        for scalar, point in zip(scalars, points, strict=True):
            weights[point] += scalar
        return total(self.in_parts(lambda part: total(weights[P] * P for P in part), list(weights)))

    def each(self, work: Callable[[T], U], items: Sequence[T]) -> list[U]:
        """`[work(item) for item in items]`."""
        parts = self.in_parts(lambda part: list(map(work, part)), items)
        return [result for part in parts for result in part]

    def in_parts(self, work: Callable[[Sequence[T]], U], items: Sequence[T]) -> Iterable[U]:
        """Do the work on several cores, since libsodium lets go of Python's lock."""
        if len(items) < _WORKERS:
            return [work(items)]
        size = -(-len(items) // min(self.cores, _WORKERS))
        return _threads().map(work, [items[at : at + size] for at in range(0, len(items), size)])


CHECKER = Checker()


@cache
def _threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_WORKERS)


def random_scalar(entropy: Entropy) -> int:
    return int.from_bytes(entropy(2 * SIZE), "little") % ORDER


def hash_to_scalar(*parts: bytes) -> int:
    """Each part is led by its length, so no two lists of parts hash alike."""
    data = b"".join(len(part).to_bytes(4, "big") + part for part in parts)
    return int.from_bytes(hashlib.sha512(data).digest(), "little") % ORDER


@cache
def hash_to_point(name: str) -> Point:
    """A point that is no known multiple of any other."""
    uniform = hashlib.sha256(f"netgame {name}".encode()).digest()
    return Point(bindings.crypto_core_ed25519_from_uniform(uniform))


def join_points(points: Iterable[Point]) -> bytes:
    return b"".join(point.data for point in points)


def join_scalars(scalars: Iterable[int]) -> bytes:
    return b"".join((scalar % ORDER).to_bytes(SIZE, "little") for scalar in scalars)


def split_points(data: bytes, count: int) -> list[Point]:
    return [Point(piece) for piece in _split(data, count)]


def split_scalars(data: bytes, count: int) -> list[int]:
    scalars = [int.from_bytes(piece, "little") for piece in _split(data, count)]
    if any(scalar >= ORDER for scalar in scalars):
        raise BadElement
    return scalars


def _split(data: bytes, count: int) -> Sequence[bytes]:
    if len(data) != count * SIZE:
        raise BadElement
    return [data[start : start + SIZE] for start in range(0, len(data), SIZE)]
