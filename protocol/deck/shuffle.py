"""Shuffling encrypted cards, with the Terelius-Wikström proof that none was changed.

A card M is the ElGamal pair (A, B) = (M + m PK, m G). A shuffle of the pile e gives

    e'_i = e_p(i) + (m_i PK, m_i G)                       for a secret order p and fresh m_i

and, with independent generators H_0 .. H_n, commits to p:

    c_p(i) = r_p(i) G + H_i
    u_j    = hash(context, PK, e, e', c, j),   v_i = u_p(i)
    d_0    = H_0,   d_i = l_i G + v_i d_(i-1)

One Fiat-Shamir proof, with the same v_i throughout, then shows knowledge of k1 .. k4 and the l_i:

    1.  sum(c_j) - sum(H_i)              = k1 G           c commits to a matrix whose rows sum to 1
    2.  d_n - product(u_j) H_0           = k2 G           v has u's product: that is a permutation
    3.  sum(u_j c_j) - sum(v_i H_i)      = k3 G           v is u in the committed order
    4.  sum(v_i e'_i) - sum(u_j e_j)     = (k4 PK, k4 G)  and e' is e in that order
    5.  d_i                              = l_i G + v_i d_(i-1)

Each secret k has a nonce w and the response s = w - ch k, where ch is the challenge. In the code,
i runs from 0: `H[i]` is H_(i+1), and `d[i]` is the link before `d[i + 1]`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from protocol.deck.group import (
    CHECKER,
    ORDER,
    BadElement,
    Checker,
    G,
    Point,
    hash_to_point,
    hash_to_scalar,
    join_points,
    join_scalars,
    random_scalar,
    split_points,
    split_scalars,
    total,
)
from protocol.keys import Entropy


class Cipher(NamedTuple):
    A: Point
    B: Point


Pile = Sequence[Cipher]


@dataclass(frozen=True, slots=True)
class Statement:
    """That `after` is `before`, permuted and masked afresh under PK."""

    context: bytes
    PK: Point
    before: Pile
    after: Pile

    def encoded(self) -> list[bytes]:
        return [self.context, self.PK.data, join_pile(self.before), join_pile(self.after)]


def join_pile(pile: Pile) -> bytes:
    return join_points(point for cipher in pile for point in cipher)


def split_pile(data: bytes, count: int) -> list[Cipher]:
    points = split_points(data, 2 * count)
    return [Cipher(A, B) for A, B in zip(points[::2], points[1::2], strict=True)]


def shuffle(
    context: bytes, PK: Point, e: Pile, entropy: Entropy, checker: Checker = CHECKER
) -> tuple[Statement, bytes]:
    p = sorted(range(len(e)), key=lambda _: entropy(16))
    m = [random_scalar(entropy) for _ in e]
    after = checker.each(
        lambda i: Cipher(e[p[i]].A + m[i] * PK, e[p[i]].B + m[i] * G), range(len(e))
    )
    statement = Statement(context, PK, e, after)
    return statement, prove(statement, p, m, entropy, checker)


def prove(
    statement: Statement,
    p: Sequence[int],
    m: Sequence[int],
    entropy: Entropy,
    checker: Checker = CHECKER,
) -> bytes:
    """The points c and d_1 .. d_n; then the scalars ch, s1 .. s4, the s_l and the s_v."""
    n, PK, each, weighted = len(p), statement.PK, checker.each, checker.weighted
    H0, *H = _generators(n, checker)
    r, ell, w_l, w_v = ([random_scalar(entropy) for _ in range(n)] for _ in range(4))
    w1, w2, w3, w4 = (random_scalar(entropy) for _ in range(4))

    position = {j: i for i, j in enumerate(p)}
    c = each(lambda j: r[j] * G + H[position[j]], range(n))
    u = _weights(statement, c)
    v = [u[j] for j in p]
    links = [(0, 1)]  # Each d_i as (a, b), for a G + b H_0, so that none waits for the one before.
    for i in range(n):
        a, b = links[i]
        links.append(((ell[i] + v[i] * a) % ORDER, v[i] * b % ORDER))
    d = [H0, *each(lambda link: link[0] * G + link[1] * H0, links[1:])]
    k1, k2, k3, k4 = sum(r), links[n][0], _dot(u, r), _dot(v, m)

    # sum(w_v e') is taken from e and the masks, since every B of a new pile is the same point.
    unmasked, mask = [statement.before[j] for j in p], _dot(w_v, m) - w4
    t = [
        w1 * G,
        w2 * G,
        w3 * G + weighted(w_v, H),
        weighted(w_v, (e.A for e in unmasked)) + mask * PK,
        weighted(w_v, (e.B for e in unmasked)) + mask * G,
        *each(lambda i: w_l[i] * G + w_v[i] * d[i], range(n)),
    ]
    ch = _challenge(statement, c, d, t)
    nonces, secrets = [w1, w2, w3, w4, *w_l, *w_v], [k1, k2, k3, k4, *ell, *v]
    s = [w - ch * k for w, k in zip(nonces, secrets, strict=True)]
    return join_points(c + d[1:]) + join_scalars([ch, *s])


def verify(statement: Statement, proof: bytes, checker: Checker = CHECKER) -> None:
    """Raises BadElement."""
    n, PK, before, after = len(statement.before), statement.PK, statement.before, statement.after
    H0, *H = _generators(n, checker)
    each, weighted = checker.each, checker.weighted
    points = split_points(proof[: 64 * n], 2 * n)
    c, d = points[:n], [H0, *points[n:]]
    ch, s1, s2, s3, s4, *s = split_scalars(proof[64 * n :], 5 + 2 * n)
    s_l, s_v = s[:n], s[n:]
    u = _weights(statement, c)

    t = [
        ch * total(each(lambda j: c[j] - H[j], range(n))) + s1 * G,
        ch * (d[n] - prod(u) * H0) + s2 * G,
        ch * weighted(u, c) + s3 * G + weighted(s_v, H),
        ch * weighted(u, (e.A for e in before)) + weighted(s_v, (e.A for e in after)) - s4 * PK,
        ch * weighted(u, (e.B for e in before)) + weighted(s_v, (e.B for e in after)) - s4 * G,
        *each(lambda i: ch * d[i + 1] + s_l[i] * G + s_v[i] * d[i], range(n)),
    ]
    if ch != _challenge(statement, c, d, t):
        raise BadElement


def _generators(n: int, checker: Checker) -> list[Point]:
    return checker.each(hash_to_point, [f"generator {i}" for i in range(n + 1)])


def _weights(statement: Statement, c: Sequence[Point]) -> list[int]:
    seed = join_scalars([hash_to_scalar(b"netgame weights", *statement.encoded(), join_points(c))])
    return [hash_to_scalar(seed, j.to_bytes(4, "big")) for j in range(len(c))]


def _challenge(statement: Statement, *commitments: Sequence[Point]) -> int:
    return hash_to_scalar(b"netgame shuffle", *statement.encoded(), *map(join_points, commitments))


def _dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(a * b for a, b in zip(left, right, strict=True))
