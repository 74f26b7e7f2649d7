"""Proofs about one secret x: that a key is xG (Schnorr), and a share xB (Chaum-Pedersen).

Each proves knowledge of an x with Y = xP for each of some pairs (P, Y):

    prover      T = wP for a fresh w;  e = hash(context, every P, Y and T);  s = w - ex
    verifier    T = sP + eY, and the hash must come to e again

For many points at once, the pairs are (G, X) and (sum(u_i P_i), sum(u_i Y_i)), with weights u that
are hashed from every P and Y. One Y with another multiplier would then spoil the sum.

`context` names the table, the deal and the author, so a proof is worthless anywhere else.
"""

from collections.abc import Sequence

from protocol.deck.group import (
    CHECKER,
    BadElement,
    Checker,
    G,
    Point,
    hash_to_scalar,
    join_points,
    join_scalars,
    random_scalar,
    split_points,
    split_scalars,
)
from protocol.keys import Entropy

Pairs = Sequence[tuple[Point, Point]]


def prove_key(context: bytes, x: int, entropy: Entropy) -> bytes:
    """X, e and s. Without the proof, a peer could choose a key that cancels the others."""
    X = x * G
    return X.data + _prove(context, x, [(G, X)], entropy)


def proved_key(context: bytes, proof: bytes) -> Point:
    """Raises BadElement."""
    [X] = split_points(proof[:32], 1)
    _verify(context, [(G, X)], proof[32:])
    return X


def prove_share(context: bytes, x: int, X: Point, B: Point, entropy: Entropy) -> bytes:
    """S = xB, e and s."""
    S = x * B
    return S.data + _prove(context, x, [(G, X), (B, S)], entropy)


def verify_share(context: bytes, X: Point, B: Point, proof: bytes) -> None:
    """Raises BadElement."""
    [S] = split_points(proof[:32], 1)
    _verify(context, [(G, X), (B, S)], proof[32:])


def prove_mask(context: bytes, r: int, PK: Point, entropy: Entropy) -> bytes:
    """rG, rPK, e and s. Adding those points to a card's B and A hides the same card anew."""
    R = r * G
    return R.data + prove_share(context, r, R, PK, entropy)


def mask_in(proof: bytes) -> list[Point]:
    """rG and rPK, as they are claimed to be. Raises BadElement."""
    return split_points(proof[:64], 2)


def verify_mask(context: bytes, PK: Point, proof: bytes) -> None:
    """Raises BadElement."""
    verify_share(context, mask_in(proof)[0], PK, proof[32:])


def prove_multiples(
    context: bytes, x: int, P: Sequence[Point], entropy: Entropy, checker: Checker = CHECKER
) -> bytes:
    """X, each xP, e and s."""
    X, Y = x * G, checker.each(lambda point: x * point, P)
    mean = checker.weighted(_weights(context, [X, *P, *Y], len(P)), P)
    return join_points([X, *Y]) + _prove(context, x, [(G, X), (mean, x * mean)], entropy)


def multiples_in(proof: bytes, count: int) -> tuple[Point, list[Point]]:
    """X and each xP, as they are claimed to be. Raises BadElement."""
    X, *Y = split_points(proof[:-64], count + 1)
    return X, Y


def verify_multiples(context: bytes, P: Sequence[Point], proof: bytes, checker: Checker) -> None:
    """Raises BadElement."""
    X, Y = multiples_in(proof, len(P))
    u = _weights(context, [X, *P, *Y], len(P))
    _verify(context, [(G, X), (checker.weighted(u, P), checker.weighted(u, Y))], proof[-64:])


def _weights(context: bytes, statement: Sequence[Point], count: int) -> list[int]:
    seed = join_scalars([hash_to_scalar(b"netgame multiples", context, join_points(statement))])
    return [hash_to_scalar(seed, i.to_bytes(4, "big")) for i in range(count)]


def _prove(context: bytes, x: int, pairs: Pairs, entropy: Entropy) -> bytes:
    w = random_scalar(entropy)
    e = _challenge(context, pairs, [w * P for P, _ in pairs])
    return join_scalars([e, w - e * x])


def _verify(context: bytes, pairs: Pairs, proof: bytes) -> None:
    e, s = split_scalars(proof, 2)
    if e != _challenge(context, pairs, [s * P + e * Y for P, Y in pairs]):
        raise BadElement


def _challenge(context: bytes, pairs: Pairs, T: Sequence[Point]) -> int:
    statement = join_points(point for pair in pairs for point in pair)
    return hash_to_scalar(b"netgame secret", context, statement, join_points(T))
