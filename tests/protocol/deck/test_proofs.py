"""The shuffle, key and share proofs, against their equations."""

from dataclasses import replace
from random import Random

import pytest

from engines.cards import PACK
from protocol.deck import group, proofs
from protocol.deck.group import ORDER, BadElement, G, Point, join_scalars, split_scalars
from protocol.deck.joint import card_point, unmask
from protocol.deck.shuffle import Cipher, Statement, prove, shuffle, verify

X = 1234567
PK = X * G
CONTEXT = b"table, deal and author"
SMALL_ORDER = [
    Point(bytes.fromhex("01" + "00" * 31)),
    Point(bytes.fromhex("ec" + "ff" * 30 + "7f")),
    Point(bytes(32)),
    Point(bytes.fromhex("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a")),
]
"""Of orders 1, 2, 4 and 8."""


def entropy(seed=0):
    return Random(seed).randbytes


def pile(count):
    return [Cipher(card_point(card) + PK, G) for card in PACK[:count]]


def opened(ciphers):
    return [unmask(cipher, [X * cipher.B]) for cipher in ciphers]


def altered(proof, points):
    """The proof with each 32-byte field in turn changed to another valid point or scalar."""
    for index in range(len(proof) // 32):
        field = proof[32 * index : 32 * index + 32]
        other = (
            (Point(field) + G).data
            if index < points
            else join_scalars([split_scalars(field, 1)[0] + 1])
        )
        yield proof[: 32 * index] + other + proof[32 * index + 32 :]


@pytest.mark.parametrize("count", [1, 2, 52])
def test_an_honest_shuffle_verifies_and_keeps_the_cards(count):
    statement, proof = shuffle(CONTEXT, PK, pile(count), entropy())
    verify(statement, proof)
    assert sorted(opened(statement.after)) == list(PACK[:count])
    assert not set(statement.after) & set(statement.before)


def test_every_order_comes_up_about_equally_often():
    rng = entropy()
    orders = [tuple(opened(shuffle(CONTEXT, PK, pile(3), rng)[0].after)) for _ in range(240)]
    assert len(set(orders)) == 6 and all(20 < orders.count(order) < 60 for order in orders)


def test_each_field_of_a_shuffle_proof_matters():
    statement, proof = shuffle(CONTEXT, PK, pile(4), entropy())
    forgeries = [*altered(proof, points=8), proof[:-32], proof + bytes(32), b""]
    assert len(forgeries) == 8 + 5 + 8 + 3
    for forgery in forgeries:
        with pytest.raises(BadElement):
            verify(statement, forgery)


def test_each_part_of_a_shuffles_statement_matters():
    statement, proof = shuffle(CONTEXT, PK, pile(4), entropy())
    for change in [
        {"context": b"another deal"},
        {"PK": PK + G},
        {"before": statement.before[::-1]},
        {"after": statement.after[::-1]},
    ]:
        with pytest.raises(BadElement):
            verify(replace(statement, **change), proof)


@pytest.mark.parametrize("torsion", SMALL_ORDER[1:], ids=["2", "4", "8"])
@pytest.mark.parametrize("half", ["A", "B"])
def test_a_card_marked_with_a_point_outside_the_subgroup_is_refused(torsion, half):
    """Such a mark would survive every later shuffle."""
    statement, proof = shuffle(CONTEXT, PK, pile(2), entropy())
    first, second = statement.after
    marked = replace(
        statement, after=[first._replace(**{half: getattr(first, half) + torsion}), second]
    )
    with pytest.raises(BadElement):
        verify(marked, proof)
    with pytest.raises(BadElement):
        verify(marked, prove(marked, [0, 1], [1, 1], entropy()))


@pytest.mark.parametrize(
    "point",
    [
        *SMALL_ORDER,
        *(G + torsion for torsion in SMALL_ORDER[1:]),
        Point(b"\xff" * 32),
        Point(b"\x02" + bytes(31)),
    ],
)
def test_only_points_of_the_subgroup_can_be_multiplied(point):
    with pytest.raises(BadElement):
        5 * point


def test_a_scalar_has_one_encoding():
    proof = proofs.prove_key(CONTEXT, X, entropy())
    wrapped = (int.from_bytes(proof[64:], "little") + ORDER).to_bytes(32, "little")
    with pytest.raises(BadElement):
        proofs.proved_key(CONTEXT, proof[:64] + wrapped)


def test_each_field_of_a_key_proof_matters():
    proof = proofs.prove_key(CONTEXT, X, entropy())
    assert proofs.proved_key(CONTEXT, proof) == PK
    for context, forgery in [
        (b"other", proof),
        *((CONTEXT, f) for f in [*altered(proof, 1), bytes(96)]),
    ]:
        with pytest.raises(BadElement):
            proofs.proved_key(context, forgery)


def test_each_field_of_a_share_proof_matters():
    B = 99 * G
    proof = proofs.prove_share(CONTEXT, X, PK, B, entropy())
    proofs.verify_share(CONTEXT, PK, B, proof)
    assert Point(proof[:32]) == X * B
    for arguments in [
        (b"other", PK, B, proof),
        (CONTEXT, PK + G, B, proof),
        (CONTEXT, PK, B + G, proof),
        (CONTEXT, PK, B, proofs.prove_share(CONTEXT, X + 1, PK, B, entropy())),
        *((CONTEXT, PK, B, forgery) for forgery in altered(proof, 1)),
    ]:
        with pytest.raises(BadElement):
            proofs.verify_share(*arguments)


def test_a_card_is_the_same_point_on_every_machine():
    assert (
        card_point(PACK[0]).data.hex()
        == "989cf3f1a7b2d3d4af8a0fe9c6bcf09021f8ebef35ad985b086f464cdd59ddc8"
    )


@pytest.mark.parametrize("cores", [1, 2, 3, 64])
def test_work_on_several_cores_keeps_its_order(cores):
    checker = group.Checker(cores)
    assert len(list(checker.in_parts(len, range(52)))) == min(cores, 4)
    assert [checker.each(str, range(n)) for n in (1, 5, 54)] == [
        list(map(str, range(n))) for n in (1, 5, 54)
    ]


def test_a_statement_is_not_a_proof():
    with pytest.raises(BadElement):
        verify(Statement(CONTEXT, PK, pile(2), pile(2)), G.data * 4 + bytes(32 * 9))
