"""A phone's lock, and its cards through changes of host."""

import dataclasses

import pytest
from msgspec.structs import replace

from protocol.actions import Answer, Ask, Close, Follow, Handover, Lock, Play, Reshuffle, Resign
from protocol.deck.group import G
from protocol.deck.joint import unmask
from protocol.deck.shuffle import Cipher
from protocol.log import Log
from protocol.match import fold
from protocol.match.timeline import Timeline
from protocol.node.admission import PageCall
from protocol.node.joint_dealer import JointDealer, lock_secret
from protocol.refusals import NotAllowed
from tests.simulator.hurry import in_a_hurry
from tests.simulator.phone import Phone
from tests.simulator.world import World
from tests.support.screens import Screen
from tests.support.survival import ask_for, match_of, move, take_over


def table(game="durak", variant="podkidnoy", own=("human",), phones=("Cleo",), guests=("Ben",)):
    """The host's own seats come first, then the phones', and then the guests'."""
    world = World(0, game, (*own, *["remote"] * len(phones + guests)), variant)
    seated = [Phone(world, name) for name in phones]
    return world, seated, [world.join(name) for name in guests]


def readable(match, secrets):
    """Try each secret on every hidden card, less whatever shares the log has of it."""
    deck, found = match.deck, set()
    for slot in deck.slots.keys() - deck.opened.keys():
        for cipher in (deck.slots[slot], deck.under_one_key(slot)):
            if any(unmask(Cipher(*cipher), [x * cipher.B]) for x in [*secrets, sum(secrets)]):
                found.add(slot)
    return found


def replace_the_absent(world, host):
    """The host's phones agree, and there are no other guests."""
    world.run(3)
    ask_for(host, *host.peer.presence(world.now).away_s)
    while request := match_of(world).request:
        host.propose(Answer(request.seq, True, min(request.awaited).browser))
    world.settle(10)


def assert_audit_passes(world):
    world.settle(10)
    [host], match = world.hosts, match_of(world)
    host.propose(Resign(match.seats_of(host.key)[0]))
    assert world.run(10, until=lambda: match_of(world).result)
    assert match_of(world).result.reason == "resigned"
    assert Log(match.table, host.peer.log.entries).match.result == match_of(world).result


def test_a_seed_opens_its_own_phones_cards_and_no_other():
    world, phones, _ = table(phones=("Cleo", "Dev"))
    world.settle()
    for _ in range(8):
        move(world)
    match = match_of(world)
    for phone in phones:
        phone.listen()
        assert readable(match, list(map(lock_secret, phone.seeds))) == phone.hand.keys() != set()
    together = [lock_secret(seed) for phone in phones for seed in phone.seeds]
    assert readable(match, together) == {slot for phone in phones for slot in phone.hand}
    assert sum(type(item.action).__name__ == "Mix" for item in world.host.peer.log.since(0)) == 2


def test_a_former_host_cannot_read_what_a_phone_is_dealt_once_it_has_followed():
    world, [cleo], [ben] = table()
    world.settle()
    ana, hand = world.host, cleo.hand
    known_to_ana = [ana.peer.dealer.secret(match_of(world).deck), *map(lock_secret, cleo.seeds)]
    ana.propose(Handover(ben.key))
    assert world.run(10, until=lambda: ben.is_hosting and world.agrees())
    cleo.open_at(ben)
    assert cleo.hand == hand and not match_of(world).deck_request, "nothing had to be dealt again"
    while not cleo.hand.keys() - hand.keys():
        assert move(world)
    assert not readable(match_of(world), known_to_ana) & cleo.hand.keys()
    assert_audit_passes(world)


def play_up_to(world, seq):
    """Stop as soon as the host has that entry, in the middle of any dealing."""
    log = world.host.peer.log
    while not world.run(0.01, until=lambda: log.head >= seq):
        if world.agrees() and log.match.to_move:
            seat = min(log.match.to_move)
            [node] = [node for node in world.nodes if seat in log.match.seats_of(node.key)]
            legal = log.match.state.legal(seat, node.peer.dealer.known(log.match, seat))
            node.propose(node.peer.dealer.play(log.match, seat, legal[0]))


@pytest.mark.parametrize("how", ["takeover", "handover", "leave"])
@pytest.mark.parametrize(("game", "variant"), [("durak", "podkidnoy"), ("basra", "egyptian")])
def test_a_phone_keeps_its_hand_whichever_entry_the_host_goes_at(game, variant, how):
    cards_kept = 0
    with in_a_hurry():
        for seq in range(5, 30):
            world, [cleo], [ben] = table(game, variant)
            ana = world.host
            play_up_to(world, seq)
            assert world.run(1, until=lambda ben=ben: ben.peer.log.head)
            if how == "takeover":
                ana.die(quietly=False)
                take_over(world, ben)
            else:
                ana.propose(Handover(ben.key, "random" if how == "leave" else None))
                assert world.run(10, until=lambda ben=ben: ben.is_hosting)
            match, as_it_was = match_of(world), JointDealer(ana.identity, ben.peer.log, None)
            held = {slot: as_it_was.known(match, 1)[slot] for slot in match.deck.hand_of(1)}
            cleo.open_at(ben)
            if how == "takeover":
                replace_the_absent(world, ben)
            elif how == "leave":
                ana.die()
            world.settle(10)
            known = ben.peer.dealer.known(match_of(world), 1)  # A trump may have been shown since.
            assert held.items() <= known.items() and 1 not in match_of(world).unchecked, seq
            cards_kept += len(held)
            assert move(world)
            assert_audit_passes(world)
    assert cards_kept > 30


def test_a_host_with_no_seat_hands_its_phones_to_an_heir_with_none(toy_deck):
    world, phones, _ = table(own=(), phones=("Cleo", "Dev"), guests=())
    ben = world.join("Ben")
    world.settle()
    hands = [phone.hand for phone in phones]
    world.host.propose(Handover(ben.key, name="Ben"))
    assert world.run(10, until=lambda: ben.is_hosting and world.agrees())
    for phone in phones:
        phone.open_at(ben)
        world.settle(10)
    assert [phone.hand for phone in phones] == hands
    assert set(match_of(world).seat_keys) == {ben.key}
    assert_audit_passes(world)


def test_a_phone_that_sleeps_through_one_host_follows_the_next_which_may_then_restart():
    world, [cleo], [ben, dev] = table(guests=("Ben", "Dev"))
    world.settle()
    hand = cleo.hand
    world.host.die(quietly=False)
    take_over(world, ben, [dev])
    ben.die(quietly=False)
    take_over(world, dev)
    cleo.open_at(dev)
    dev.crash()
    dev.boot()
    assert world.run(10, until=lambda: dev.is_hosting)
    cleo.close()
    cleo.open_at(dev)
    replace_the_absent(world, dev)
    assert cleo.hand == hand
    assert_audit_passes(world)


def test_only_the_host_takes_a_phones_seat_and_only_with_that_phones_seed():
    world, [cleo, dev], [ben, eli] = table(phones=("Cleo", "Dev"), guests=("Ben", "Eli"))
    world.settle()
    world.host.die(quietly=False)
    take_over(world, ben, [eli])
    match, dealer = match_of(world), ben.peer.dealer
    assert dealer.follow(match, 1, dev.seeds) is dealer.follow(match, 1, []) is None
    good, others = dealer.follow(match, 1, cleo.seeds), dealer.follow(match, 2, dev.seeds)
    for author, follow in [
        (eli, eli.peer.dealer.follow(match, 1, cleo.seeds)),
        (ben, Follow(good.lock, ())),
        (ben, Follow(good.lock, others.proofs)),
        (ben, Follow(good.lock, good.proofs[::-1])),
        (ben, Follow(replace(good.lock, point=others.lock.point), good.proofs)),
        (ben, Follow(replace(good.lock, point=b"\xff" * 32), good.proofs)),
        (ben, Follow(replace(good.lock, seat=0), ())),
        (ben, Follow(replace(good.lock, seat=7), ())),
    ]:
        with pytest.raises(NotAllowed):
            author.peer.log.follow(author.key, follow, match.seq)
    ben.propose(good)
    world.settle()
    assert eli.peer.log.match.stranded == [2]


def rematch(world):
    [host] = world.hosts
    host.propose(Resign(match_of(world).seats_of(host.key)[0]))
    world.settle(10)
    host.propose(Ask("again"))
    while world.settle(10) or (request := match_of(world).request):
        party = min(request.awaited)
        [node] = [node for node in world.nodes if node.key == party.key]
        node.propose(Answer(request.seq, True, party.browser))


@pytest.mark.parametrize("is_new_tab", [False, True])
def test_a_rival_that_a_phone_followed_cannot_read_its_next_deal_at_the_old_host(
    is_new_tab, toy_deck
):
    world, [cleo], [ben, *_] = table(guests=("Ben", "Dev", "Eli"))
    world.settle()
    world.split(ben)
    take_over(world, ben)
    cleo.sleep()
    cleo.open_at(ben)
    known_to_ben = list(map(lock_secret, cleo.seeds))
    world.split()
    assert world.run(30, until=world.agrees) and world.hosts == [world.host]
    cleo.close() if is_new_tab else cleo.sleep()
    cleo.open_at(world.host)
    rematch(world)
    assert len(cleo.hand) == 6 and not readable(match_of(world), known_to_ben)


def test_a_seed_lasts_through_a_screen_lock_but_not_once_another_browser_has_the_place():
    world, [cleo], _ = table()
    world.settle()
    ana, seeds = world.host, cleo.seeds
    cleo.sleep()
    cleo.open_at(ana)
    assert cleo.seeds == seeds
    cleo.close()
    ana.perform(ana.peer.ask_for_page("Cleo", PageCall("10.0.0.9", "new"), world.now))
    ana.answer(ana.peer.knocks[0])
    cleo.open_at(ana)
    assert readable(match_of(world), list(map(lock_secret, cleo.seeds))) == cleo.hand.keys()
    rematch(world)
    assert len(cleo.hand) == 6 and not readable(match_of(world), list(map(lock_secret, seeds)))


def test_a_card_that_a_phone_was_shown_in_entries_that_are_set_aside_is_reshuffled(toy_deck):
    world, [cleo], [ben] = table("crazy-eights", "classic")
    world.settle()
    ana = world.host
    world.split(ben)
    take_over(world, ben)
    move(world, [ana], choose=lambda moves: next(move for move in moves if move.held))
    ana.propose(Play(1, "draw"))
    world.run(1)
    [(_, slot)], deck = ana.peer.log.match.deck_request.grants, ana.peer.log.match.deck
    cleo.sleep()
    cleo.open_at(ben)
    world.split()
    assert world.run(30, until=world.agrees) and world.hosts == [ben]
    assert match_of(world).deck.slots[slot] != deck.slots[slot]


def test_a_former_host_that_uses_the_heirs_own_lock_only_loses_its_phones_hand():
    world, [cleo], [ben] = table()
    world.settle()
    ana, dealer = world.host, world.host.peer.dealer
    ana.propose(Handover(ben.key))
    assert world.run(10, until=lambda: ben.is_hosting and world.agrees())
    p, honest = lock_secret(*ben.peer.stay.seeds_of(cleo.person_at(ben))), dealer._secret_of
    dealer._lock = lambda match, seat: Lock(seat, bytes(16), (p * G).data)
    dealer._secret_of = lambda lock: honest(lock) if any(lock.label) else p
    ana.propose(Reshuffle())
    world.settle(10)
    cleo.open_at(ben)
    assert match_of(world).stranded == [1]


def test_a_card_that_a_game_shows_to_a_phone_twice_changes_lock_once():
    world, [cleo], [ben] = table()
    world.settle()
    hand = cleo.hand
    world.host.propose(Handover(ben.key))
    assert world.run(10, until=lambda: ben.is_hosting and world.agrees())
    match, dealer = match_of(world), ben.peer.dealer
    deck = dataclasses.replace(match.deck, shown=(*match.deck.shown, (1, min(hand))))
    match = replace(match, timeline=Timeline.at(replace(match.timeline.step, deck=deck)))
    after = fold.after(match, ben.key, dealer.follow(match, 1, cleo.seeds))
    assert hand.items() <= dealer.known(after, 1).items()


def test_after_a_game_that_was_closed_a_phone_has_its_seat_with_no_seed():
    world, [cleo], [ben] = table()
    world.settle()
    world.host.propose(Close())
    world.settle()
    world.host.die(quietly=False)
    take_over(world, ben)
    cleo.close()
    cleo.open_at(ben)
    assert not match_of(world).stranded and cleo.hand == {}
    assert Screen(ben, browser=cleo.person_at(ben).keep).shown.people == (1,)
    replace_the_absent(world, ben)
    assert ben.peer.dealer.known(match_of(world), 0).keys() <= match_of(world).deck.opened.keys()
