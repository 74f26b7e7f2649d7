"""Honest peers with the joint deck: what stays secret, and what survives a crash."""

from itertools import combinations

import pytest

from protocol.actions import Admit, Ask, Deal, Key, Open, Player, Resign, Reveal, Shares
from protocol.deck.joint import unmask
from protocol.keys import Identity
from protocol.log import Log
from protocol.node.effects import RuledOut, Save
from protocol.node.joint_dealer import JointDealer
from protocol.node.messages import Heartbeat
from protocol.refusals import NotAllowed
from tests.support.card_worlds import agreed_result, card_world, legal, make, play_until


def readable(log, secrets):
    """Every card that can be had from any choice of the log's shares and these secrets."""
    deck, found = log.match.deck, {}
    for slot, cipher in deck.slots.items():
        shares = {*deck.shares.get(slot, {}).values(), *(x * cipher.B for x in secrets)}
        for size in range(1, len(shares) + 1):
            for some in combinations(shares, size):
                if card := unmask(cipher, some):
                    found[slot] = card
    return found


def secret_from_disk(node):
    identity, log, _ = node.saved.load()
    return log, JointDealer(identity, log, None).secret(log.match.deck)


def test_all_that_the_host_has_opens_no_guests_card_and_none_of_the_stock():
    world = card_world("durak", "house", guests=1)
    play_until(world, lambda match: match.state.position.bout == 3)
    (log, hosts), (_, guests) = map(secret_from_disk, world.nodes)
    state = log.match.state
    own, hand, stock = (
        {*slots} - state.position.opened.keys()
        for slots in (*state.position.hands, state.position.stock)
    )
    assert own and hand and stock

    assert readable(log, [hosts]).keys() - state.position.opened.keys() == own
    assert readable(log, []).keys() <= state.position.opened.keys()
    with_both = readable(log, [hosts, guests])
    assert hand | stock <= with_both.keys()
    seen_by_guest = world.nodes[1].peer.dealer.known(log.match, 1)
    assert all(with_both[slot] == seen_by_guest[slot] for slot in hand)
    assert not world.host.peer.dealer.known(log.match, 1)

    everything = b"".join(
        value if isinstance(value, bytes) else str(value).encode()
        for table in ("peers", "entries")
        for row in world.host.disk.sql.execute(f"SELECT * FROM {table}")
        for value in row
    )
    assert world.host.peer.identity.seed in everything
    assert world.nodes[1].peer.identity.seed not in everything
    assert guests.to_bytes(32, "little") not in everything


def test_final_cards_are_hidden_even_from_their_owner():
    world = card_world("bismarck", "house", guests=1)
    world.settle()
    log, own = secret_from_disk(world.nodes[1])
    assert readable(log, [own]).keys() == set(log.match.state.position.hands[1])


def test_each_deal_has_a_fresh_key():
    world = card_world(guests=1)
    world.settle()
    world.host.propose(Resign(0))
    assert agreed_result(world).audited
    for node in world.nodes:
        node.propose(Ask("again"))
    world.run(1)
    keys = [i.action.proof[:32] for i in world.host.peer.log.since(0) if isinstance(i.action, Key)]
    assert len(set(keys)) == len(keys) == 4


@pytest.mark.parametrize("work", [Shares(()), Reveal(bytes(32)), Key(b""), Deal(())])
def test_deck_work_that_the_game_has_not_asked_for_is_refused(work):
    world = card_world(guests=1)
    world.settle()
    with pytest.raises(NotAllowed):
        world.host.propose(work)


def test_a_host_cannot_offer_guests_a_deck_that_it_alone_deals():
    ana = Identity(bytes(32))
    log = Log(ana.key)
    seats = (Player(ana.key, "Ana"), None)
    log.append(log.sign(ana, Open(1, "basra", 1, "house", (), "Ana", seats, local=True)))
    with pytest.raises(NotAllowed, match="cannot have guests"):
        log.append(log.sign(ana, Admit(1, Player(Identity(bytes([1] * 32)).key, "Ben"))))


@pytest.mark.parametrize("victim", [0, 1])
def test_a_crash_at_any_step_of_a_shuffle_draw_or_showdown_resumes_the_same_deal(victim, toy_deck):
    def run(crash_at):
        world, steps = card_world("crazy-eights", "house", guests=1), []
        crashing, is_due = world.nodes[victim], False

        def step():
            steps.append(None)
            return len(steps) == crash_at

        def note(node, message):
            nonlocal is_due
            is_due |= node is crashing and not isinstance(message, Heartbeat) and step()

        def crash_if(node, effect):
            """It crashes just before each save, and just after each frame but a heartbeat."""
            nonlocal is_due
            crashes = node is crashing and (is_due or (isinstance(effect, Save) and step()))
            is_due &= not crashes
            return crashes

        def insist(act, done):
            while not done():
                act()
                world.settle(within_s=12)

        def match():
            return world.host.peer.log.match

        world.drop_if, world.crash_if = note, crash_if
        assert world.run(12, until=lambda: world.in_step() and match().started)
        insist(lambda: make(world, 0, legal(world, 0)[0]), lambda: match().timeline.step.moves)
        hands = [node.peer.dealer.known(match(), seat) for seat, node in enumerate(world.nodes)]
        assert len(hands[0]) == 6, "a card was drawn"
        insist(lambda: world.nodes[1].propose(Resign(1)), lambda: match().result)
        result, actions = agreed_result(world), [i.action for i in world.host.peer.log.since(0)]
        assert (result.reason, result.audited) == ("resigned", True)
        assert sum(isinstance(action, Key) for action in actions) == 2
        assert all(hand.items() <= match().state.position.opened.items() for hand in hands)
        return len(steps)

    steps = run(crash_at=None)
    assert steps > 15
    for step in range(1, steps + 1):
        run(step)


def test_resigning_in_the_middle_of_a_shuffle_ends_the_game():
    world = card_world()
    assert world.run(2, until=lambda: world.host.peer.log.match.deck.mixing)
    world.host.propose(Resign(0))
    assert agreed_result(world).outcome.losers == (0,)


def throw_in_race(room):
    """A table at which the two guests can each throw in a card, with room for just so many."""
    for seed in range(100):
        world = card_world(seed=seed)

        def race(match, world=world):
            state = match.state
            if match.result or not (state.position.table and state.position.defender == 0):
                return match.result
            fits = state.position.cap(0) == 1 if room == 1 else state.position.cap(0) > 2
            return fits and all(legal(world, s) and legal(world, s)[0].held for s in (1, 2))

        play_until(world, race)
        if not world.host.peer.log.match.result:
            head = world.host.peer.log.head
            for seat in (1, 2):
                make(world, seat, legal(world, seat)[0])
            world.settle()
            return world, [
                item.action.seat
                for item in world.host.peer.log.since(head)
                if hasattr(item.action, "move")
            ]
    raise AssertionError("no such position came up")


def test_throw_ins_that_cross_both_land_if_there_is_room(toy_deck):
    world, movers = throw_in_race(room=3)
    assert movers == [1, 2] and not any(node.seen(RuledOut) for node in world.nodes)


def test_the_later_of_two_throw_ins_is_told_why_it_came_too_late(toy_deck):
    world, movers = throw_in_race(room=1)
    [refusal] = world.nodes[2].seen(RuledOut)
    assert (
        movers == [1] and refusal.action.move.startswith("attack") and refusal.reason.endswith(".")
    )
    assert not world.host.peer.log.match.result


def test_undo_goes_back_to_the_last_card_dealt_and_no_further():
    world = card_world("basra", "house", guests=1)
    play_until(world, lambda match: match.timeline.step.moves == 8)
    dealt = world.host.peer.log.match.state
    with pytest.raises(NotAllowed, match=r"past a card being dealt.*Play on"):
        world.host.propose(Ask("undo", 1))
    play_until(world, lambda match: match.timeline.step.moves == 10)
    for steps in (3, None):
        with pytest.raises(NotAllowed, match="Type undo 2"):
            world.host.propose(Ask("undo", steps))
    for node in world.nodes:
        node.propose(Ask("undo", 2))
    world.settle()
    assert world.nodes[1].peer.log.match.state == dealt
    play_until(world, lambda match: match.result)
    assert agreed_result(world).reason == "played"


def test_a_restarted_host_does_not_time_a_showdown_until_its_guest_is_back():
    world = card_world(guests=1)
    world.settle()
    world.nodes[1].crash()
    world.host.propose(Resign(0))
    world.host.crash()
    world.host.boot()
    world.run(60)
    world.nodes[1].boot()
    assert agreed_result(world).audited
