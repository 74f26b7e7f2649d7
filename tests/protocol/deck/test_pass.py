"""The secret pass: who can read a card, what a modified peer cannot do, and what it outlasts."""

from collections import Counter

import pytest
from msgspec.structs import replace

from engines.cards import PACK, Held, Pass
from engines.tricks.rules import PLAY, Phase
from protocol.actions import Ask, Handover, Leave, Play, Remask, Resign, Shares
from protocol.deck import proofs
from protocol.deck.fresh import afresh
from protocol.deck.group import ORDER, G
from protocol.deck.joint import card_point
from protocol.log import Log
from protocol.node.effects import SetAside
from protocol.node.exposure import Exposure
from protocol.node.joint_dealer import lock_secret
from protocol.refusals import NotAllowed
from tests.protocol.deck.test_cheating import assert_forfeits, tampering
from tests.protocol.deck.test_fresh_deal import showdown
from tests.protocol.deck.test_proofs import SMALL_ORDER, altered
from tests.protocol.node.modified import rewind
from tests.protocol.node.test_phones import table
from tests.support.card_worlds import agreed_result, card_world, legal, make, play_until
from tests.support.survival import agree, hand, match_of, move, stand_in, take_over

CARD_POINTS = {card_point(card) for card in PACK}
on_the_toy_deck = pytest.mark.usefixtures("toy_deck")


def dealt(game="hearts", **dealers):
    """`dealers` are by name. Each node's place in `world.nodes` is its seat."""
    seats = {["ana", "ben", "cleo", "dev"].index(name): each for name, each in dealers.items()}
    world = card_world(game, "standard", guests=3, dealers=seats)
    world.settle()
    return world


def pass_from(world, *seats, settle=True):
    """Each passes its three lowest cards. Returns them by slot."""
    gone = {}
    for seat in seats:
        world.settle()
        chosen = legal(world, seat)[0]
        gone |= {slot: hand(world.nodes[seat])[slot] for slot in chosen.face_down}
        make(world, seat, chosen)
    if settle:
        world.settle()
    return gone


def known(node, seat):
    return node.peer.dealer.known(node.peer.log.match, seat)


def all_that_was_logged(log, slot):
    """Find a slot's first A, each B that it has had, and every other point ever sent about it."""
    decks = [deck for item in log.since(0) if (deck := item.after.deck) and slot in deck.slots]
    decks += [d.in_transit for d in decks if d.in_transit and slot in d.in_transit.slots]
    (A, _), ciphers = decks[0].slots[slot], {deck.slots[slot] for deck in decks}
    points = {share for deck in decks for share in deck.shares.get(slot, {}).values()}
    return A, {B for _, B in ciphers}, points | {other - A for other, _ in ciphers if other != A}


def can_open(log, slot, secrets):
    """Whether any sum or difference of what is logged, and of what the secrets give, is a card."""
    A, masks, points = all_that_was_logged(log, slot)
    sums = {A}
    for point in points | {x * B for x in secrets for B in masks}:
        sums |= {total + point for total in sums} | {total - point for total in sums}
    return bool(sums & CARD_POINTS)


def test_only_its_giver_and_its_receiver_can_open_a_passed_card():
    world = dealt()
    slot = min(pass_from(world, 1))
    pass_from(world, 0, 2, 3)
    log = world.host.peer.log
    ana, ben, cleo, dev = (node.peer.dealer.secret(log.match.deck) for node in world.nodes)
    assert len(all_that_was_logged(log, slot)[2]) == 7, "three shares of each showing, and the mask"
    assert not can_open(log, slot, [ana, dev]), "even the host and the fourth player together"
    assert can_open(log, slot, [ben]) and can_open(log, slot, [cleo])
    assert [slot in known(node, seat) for seat, node in enumerate(world.nodes)] == [0, 1, 1, 0]


def test_between_phones_a_passed_card_opens_only_to_the_seeds_of_those_two():
    world, phones, _ = table("hearts", "standard", phones=("Ben", "Cleo"), guests=("Dev",))
    world.settle()
    before = [phone.hand for phone in phones]
    for _ in range(4):
        move(world)
    log, (ben, cleo) = world.host.peer.log, phones
    dev = world.nodes[1].peer.dealer.secret(log.match.deck)
    [given, from_cleo] = log.match.state.position.passed[1:3]
    assert {slot: cleo.hand[slot] for slot in given} == {slot: before[0][slot] for slot in given}
    assert not ben.hand.keys() & given
    for phone in phones:
        phone.listen()
    assert not can_open(log, given[0], [dev])
    assert can_open(log, given[0], map(lock_secret, cleo.seeds[-1:]))
    assert not can_open(log, from_cleo[0], map(lock_secret, ben.seeds[-1:]))


@on_the_toy_deck
def test_the_entry_has_only_the_word_and_the_slots():
    world = dealt()
    gone = pass_from(world, 2)
    assert world.host.peer.log.since(0)[-1].action == Play(2, "pass", slots=tuple(sorted(gone)))
    assert not any(made.move.cards for made in match_of(world).timeline.step.past)


@on_the_toy_deck
def test_nobody_is_given_anything_until_the_last_has_passed():
    world = dealt()
    log, dealt_at = world.host.peer.log, world.host.peer.log.head
    before = [known(node, seat) for seat, node in enumerate(world.nodes)]
    pass_from(world, 1, 2, 3)
    assert [known(node, seat) for seat, node in enumerate(world.nodes)] == before
    assert {type(item.action) for item in log.since(dealt_at)} == {Play}
    # Ana, who has yet to pass, gets no help from a peer that would start early either.
    deck, dev = log.match.deck, world.nodes[3].peer
    masks = Remask(tuple(dev.dealer._mask(deck, s) for s in log.match.state.position.passed[3]))
    for early in (masks, Shares(())):
        with pytest.raises(NotAllowed, match="No work on the deck is due"):
            log.follow(dev.identity.key, early, log.head)


@on_the_toy_deck
def test_a_giver_cannot_pass_what_it_lacks_nor_pass_twice():
    world = dealt()
    log, ben = world.host.peer.log, world.nodes[1]
    own, others = sorted(hand(ben)), sorted(hand(world.nodes[2]))
    shown = (ben.peer.dealer._opening(log.match, 1, Held(hand(ben)[own[0]], own[0])),)
    for entry in [
        Play(1, "pass", slots=(*own[:2], others[0])),
        Play(1, "pass", slots=(*own[:2], 9999)),
        Play(1, "pass", slots=(own[0], own[0], own[1])),
        Play(1, "pass", slots=(own[2], own[1], own[0])),
        Play(1, "pass", slots=tuple(own[:2])),
        Play(1, "pass", slots=tuple(own[:4])),
        Play(1, "pass"),
        Play(1, "pass", shown, slots=tuple(own[:3])),
        Play(1, legal(world, 1)[0].text, slots=legal(world, 1)[0].face_down),
        Play(2, "pass", slots=tuple(others[:3])),
    ]:
        with pytest.raises(NotAllowed):
            log.follow(ben.key, entry, log.head)
    log.follow(ben.key, Play(1, "pass", slots=tuple(own[:3])), log.head)
    pass_from(world, 1)
    with pytest.raises(NotAllowed, match="You have passed"):
        log.follow(ben.key, Play(1, "pass", slots=tuple(sorted(hand(ben))[:3])), log.head)


def swapped(dealer, match, work):
    """Turn the first card into another of the giver's, whose points it knows."""
    seen, [slot, *_] = dealer.known(match, 1), match.state.position.passed[1]
    other = seen[match.state.position.hands[1][0]]
    R, S = proofs.mask_in(work.proofs[0])
    S += card_point(other) - card_point(seen[slot])
    return Remask((R.data + S.data + work.proofs[0][64:], *work.proofs[1:]))


def from_another_slot(dealer, match, work):
    """Turn the first card into one that the giver has never seen."""
    slots, [slot, *_] = match.deck.slots, match.state.position.passed[1]
    theirs = slots[match.state.position.hands[0][0]]
    R, S = proofs.mask_in(work.proofs[0])
    points = R + theirs.B - slots[slot].B, S + theirs.A - slots[slot].A
    return Remask((points[0].data + points[1].data + work.proofs[0][64:], *work.proofs[1:]))


def with_first(change):
    return lambda dealer, match, work: Remask((change(work.proofs[0]), *work.proofs[1:]))


CHANGES = {
    "another of its cards": swapped,
    "another's card": from_another_slot,
    "in another order": lambda dealer, match, work: Remask(work.proofs[::-1]),
    "one left out": lambda dealer, match, work: Remask(work.proofs[1:]),
    "cut short": with_first(lambda proof: proof[:40]),
    **{f"field {n}": with_first(lambda p, n=n: list(altered(p, 2))[n]) for n in range(4)},
}


@on_the_toy_deck
@pytest.mark.parametrize("change", CHANGES)
def test_a_giver_that_changes_a_card_forfeits_before_any_share_is_given(change):
    world = dealt(ben=tampering(Remask, CHANGES[change]))
    pass_from(world, 0, 1, 2, 3, settle=False)
    assert_forfeits(world, 1, "changed as it was passed")
    assert type(world.host.peer.log.since(0)[-1].action) is Remask
    assert not match_of(world).deck.transit.shares


@pytest.mark.parametrize("R", [G - G, SMALL_ORDER[-1]], ids=["identity", "small order"])
def test_a_mask_that_would_hide_nothing_fails_its_proof(R):
    proof = proofs.prove_mask(b"", 5, 7 * G, lambda size: bytes([1]) * size)
    proofs.verify_mask(b"", 7 * G, proof)
    with pytest.raises(proofs.BadElement):
        proofs.verify_mask(b"", 7 * G, R.data * 2 + proof[64:])


@on_the_toy_deck
def test_a_false_share_of_a_passed_card_forfeits():
    def change(dealer, match, work):
        is_passing = isinstance(match.deck_request, Pass)
        return Shares(work.proofs[::-1]) if is_passing else work

    world = dealt(cleo=tampering(Shares, change))
    pass_from(world, 0, 1, 2, 3, settle=False)
    assert_forfeits(world, 2, "false share")


@on_the_toy_deck
def test_a_share_from_a_cards_first_showing_will_not_do_for_its_second():
    first = {}

    def replay(dealer, match, work):
        request = match.deck_request
        due = [d.slot for d in match.deck.due_shares(request, match.seat_keys, dealer._key)]
        given = zip(due, work.proofs, strict=True)
        if not isinstance(request, Pass):
            first.update(given)
            return work
        return Shares(tuple(first.get(slot, proof) for slot, proof in given))

    world = dealt(ben=tampering(Shares, replay))
    pass_from(world, 0, 1, 2, 3, settle=False)
    assert_forfeits(world, 1, "false share")


@on_the_toy_deck
def test_a_mask_that_cancels_the_old_one_forfeits():
    """In the toy group anyone can find it, as all the shufflers together could in the real one."""

    def cancel(dealer, match, work):
        deck, [slot, *_] = match.deck, match.state.position.passed[1]
        B, base = (int.from_bytes(point.data, "little") for point in (deck.slots[slot].B, G))
        context, r = deck.mask_context(dealer._key, slot), -B * pow(base, -1, ORDER)
        proof = proofs.prove_mask(context, r, deck.joint_key, dealer._entropy)
        return Remask((proof, *work.proofs[1:]))

    world = dealt(ben=tampering(Remask, cancel))
    pass_from(world, 0, 1, 2, 3, settle=False)
    assert_forfeits(world, 1, "changed as it was passed")


@on_the_toy_deck
def test_a_stand_in_never_knows_what_was_passed_before_it_came():
    world = dealt()
    pass_from(world, 0, 1, 2, 3)
    deck, owners = match_of(world).deck, match_of(world).seat_keys
    twice = afresh(afresh(deck, 98, owners, {1}), 99, owners, {3})
    assert (len(deck.seen_by(1)), len(twice.seen_by(1))) == (16, 13)


@on_the_toy_deck
def test_a_giver_that_plays_a_card_that_it_passed_forfeits():
    world = dealt()
    gone = pass_from(world, 1)
    pass_from(world, 0, 2, 3)
    slot, card = min(gone.items())
    ben = world.nodes[1]
    ben.propose(
        Play(1, str(card), (ben.peer.dealer._opening(match_of(world), 1, Held(card, slot)),))
    )
    assert_forfeits(world, 1, "without being held")


@on_the_toy_deck
@pytest.mark.parametrize("game", ["hearts", "spades"])
def test_the_audit_catches_a_failure_to_follow_suit(game):
    world = dealt(game)

    def can_revoke(match):
        position = match.state.position
        if not (position.trick and position.taken):
            return False
        suits = {card.suit for card in hand(world.nodes[position.turn]).values()}
        return {position.led.suit} < suits

    play_until(world, can_revoke)
    position = match_of(world).state.position
    seat = position.turn
    slot, card = next(c for c in hand(world.nodes[seat]).items() if c[1].suit != position.led.suit)
    make(world, seat, legal(world, seat)[0]._replace(verb=PLAY, held=(Held(card, slot),)))
    world.settle()
    assert not match_of(world).result, "nobody can tell yet"
    world.nodes[seat - 1].propose(Resign((seat - 1) % 4))
    result = agreed_result(world)
    assert (result.reason, result.blamed, result.audited) == ("forfeit", (seat,), True)
    assert set(result.outcome.losers) == ({seat, (seat + 2) % 4} if game == "spades" else {seat})
    assert f'"{card}"' in result.offences[0].deed


@on_the_toy_deck
def test_the_audit_catches_a_peer_that_hides_the_two_of_clubs():
    def deny(dealer, match, work):
        return replace(work, move="lack 2C", cards=())

    world = dealt(**dict.fromkeys(["ana", "ben", "cleo", "dev"], tampering(Play, deny)))
    pass_from(world, 0, 1, 2, 3)
    [holder] = (s for s, node in enumerate(world.nodes) if PACK[0] in hand(node).values())
    assert match_of(world).to_move == {0}
    world.host.propose(Resign(0))
    assert agreed_result(world).blamed == (holder,)


@on_the_toy_deck
def test_a_pass_can_be_undone_until_the_cards_have_moved():
    world = dealt()
    ana, before = world.host, hand(world.nodes[1])
    pass_from(world, 0, 1)
    ana.propose(Ask("undo", 1))
    agree(world, world.nodes)
    world.settle()
    assert match_of(world).to_move == {1, 2, 3} and hand(world.nodes[1]) == before
    pass_from(world, 1, 2, 3)
    with pytest.raises(NotAllowed, match="someone has seen it"):
        ana.propose(Ask("undo", 1))


def stop_in_the_pass(entries):
    """Stop when the host has this many entries after the last pass. Returns the cards passed."""
    world = dealt()
    log, gone = world.host.peer.log, pass_from(world, 1, 2, 3)
    head = log.head + 1 + entries
    gone |= pass_from(world, 0, settle=False)
    assert world.run(2, until=lambda: log.head >= head)
    return world, gone


def assert_the_cards_arrived(world, gone, seats):
    passed = match_of(world).state.position.passed
    assert match_of(world).state.position.phase is Phase.PLAY
    for seat in seats:
        node, sent, got = world.nodes[seat], passed[seat], passed[seat - 1]
        assert len(set(filter(None, hand(node).values()))) == 13
        if (seat - 1) % 4 in seats:
            assert all(hand(node)[slot] == gone[slot] for slot in got)
        if (seat + 1) % 4 in seats:
            remembered = known(node, seat) | match_of(world).deck.opened
            assert all(remembered[slot] == gone[slot] for slot in sent)


def assert_the_pack_is_whole(world, seats):
    hands = {slot: card for seat in seats for slot, card in hand(world.nodes[seat]).items()}
    _, cards = showdown(world)
    assert Counter(cards.values()) == Counter(PACK) and hands.items() <= cards.items()


@on_the_toy_deck
@pytest.mark.parametrize("entries", [0, 2, 4, 6, 8])
def test_a_stand_in_at_any_entry_of_a_pass_leaves_the_others_their_cards(entries):
    world, gone = stop_in_the_pass(entries)
    stand_in(world, world.nodes[2])
    assert_the_cards_arrived(world, gone, [0, 1, 3])
    # What Ben gave to the lost hand may now lie elsewhere in it, so he must forget it.
    held = known(world.host, 2)
    assert all(
        held[slot] == card for slot, card in known(world.nodes[1], 1).items() if slot in held
    )
    assert_the_pack_is_whole(world, [0, 1, 3])


@on_the_toy_deck
@pytest.mark.parametrize("entries", [0, 3, 6])
def test_a_new_host_at_any_entry_of_a_pass_finishes_it(entries):
    world, gone = stop_in_the_pass(entries)
    ana, ben, cleo, dev = world.nodes
    world.run(0.002)
    ana.die(quietly=False)
    take_over(world, ben, [cleo, dev])
    stand_in(world, ana)
    if match_of(world).to_move == {0} and match_of(world).state.position.phase is Phase.PASS:
        move(world)  # Her own pass never left her computer.
    assert_the_cards_arrived(world, gone, [1, 2, 3])
    assert_the_pack_is_whole(world, [1, 2, 3])


@on_the_toy_deck
@pytest.mark.parametrize("entries", [1, 6, 9])
def test_a_restart_at_any_entry_of_a_pass_loses_no_card_and_no_memory(entries):
    world, gone = stop_in_the_pass(entries)
    for node in world.nodes[:2]:
        node.crash(quietly=False)
        node.boot()
    world.settle(10)
    assert_the_cards_arrived(world, gone, range(4))
    log = world.host.peer.log
    assert Log(log.table, log.entries).match.state == log.match.state


@on_the_toy_deck
@pytest.mark.parametrize("entries", [0, 2, 5])
def test_a_resignation_in_the_middle_of_a_pass_is_audited(entries):
    world, _ = stop_in_the_pass(entries)
    world.host.propose(Resign(0))
    result = agreed_result(world)
    assert (result.reason, result.audited) == ("resigned", True)


@on_the_toy_deck
@pytest.mark.parametrize("passes", [3, 4])
@pytest.mark.parametrize("entries", [0, 2, 3, 5])
def test_a_phone_that_follows_a_new_host_in_a_pass_gives_and_gets_the_same_cards(passes, entries):
    world, [cleo], [ben, dev] = table("hearts", "standard", guests=("Ben", "Dev"))
    world.settle()
    ana, log = world.host, world.host.peer.log
    cards = hand(ana) | cleo.hand | hand(ben) | hand(dev)
    for _ in range(3):
        move(world, [ben, dev, ana])
    head = log.head + 1 + entries
    if passes == 4:
        ana.propose(ana.peer.dealer.play(log.match, 1, log.match.state.legal(1, cleo.hand)[0]))
        assert world.run(2, until=lambda: log.head >= head)
    ana.propose(Handover(ben.key))
    assert world.run(10, until=lambda: ben.is_hosting)
    cleo.open_at(ben)
    world.settle(10)
    if passes == 3:
        move(world)
    position = match_of(world).state.position
    assert position.phase is Phase.PLAY
    assert cleo.hand.items() <= cards.items() and hand(ben).items() <= cards.items()
    assert cleo.hand.keys() | position.opened.keys() >= set(position.passed[0])
    assert_the_pack_is_whole(world, [])


@on_the_toy_deck
def test_an_heir_that_looks_at_its_new_cards_and_goes_back_to_pass_again_is_not_followed():
    world = dealt()
    ana, ben, cleo, dev = world.nodes
    pass_from(world, 0, 1, 3)
    before = cleo.peer.log.head
    pass_from(world, 2)
    ana.die(quietly=False)
    world.split(cleo)
    world.run(6)
    rewind(cleo, before)
    take_over(world, cleo)
    world.split()
    world.run(20)
    for guest in (ben, dev):
        assert guest.is_cut_off and not guest.seen(SetAside)
        assert guest.peer.log.match.state.position.phase is Phase.PLAY


@on_the_toy_deck
def test_a_pass_that_is_set_aside_exposes_its_giver_only_if_someone_had_yet_to_pass():
    world = dealt()
    log, ben = world.host.peer.log, world.nodes[1].key
    pass_from(world, 0, 1, 3)
    last_pass = log.head + 1
    pass_from(world, 2)
    for fork in range(last_pass - 1, log.head):
        remedy = Exposure().adding(log, log.since(fork), ben).remedy(log.up_to(fork), ben)
        assert remedy == (Leave(1, "normal", True) if fork < last_pass else None)
    unshown = log.since(last_pass - 1)[:3]  # No share is due until every giver has masked.
    assert not Exposure().adding(log, unshown, ben)
