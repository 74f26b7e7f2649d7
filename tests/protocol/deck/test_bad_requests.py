"""A game that asks for what no deck may do is stopped alike everywhere, before any share goes."""

from dataclasses import dataclass, replace
from random import Random

import pytest

from engines.bots.duel import play_game
from engines.cards import Card, Show, Showdown, Shuffle, Turn
from engines.ledger import BrokenGame, Ledger
from engines.registry import GAMES, random_bot
from engines.setup import Variant
from protocol.actions import Answer, Ask, Deal, Open, Player, Shares
from protocol.deck.joint import unmask
from protocol.deck.local import ShuffleSeed
from protocol.keys import Identity
from protocol.log import Log
from protocol.node.dealer import LocalDealer
from protocol.node.effects import Left, Save
from protocol.node.kept import Kept, Membership
from protocol.node.node import Node
from protocol.node.seeking import Arrival
from protocol.room.seating import first_table
from tests.engines.nearest import DEAL, NEAREST, PACK, TARGET, Nearest
from tests.simulator.world import World
from tests.support.card_worlds import legal, make
from tests.support.games import playout
from tests.support.survival import seated_world, stand_in

pytestmark = pytest.mark.usefixtures("toy_deck")

SECOND_SEAT = "slot 0 to a second seat"
REFUSED = {
    "two seats at once": ([Show(((0, 9), (1, 9)))], "slot 9 twice"),
    "two seats in turn": ([Show(((0, 9),)), Show(((1, 9),))], "slot 9 to a second seat"),
    "a card passed on": ([Show(((0, 9), (0, 4)))], "slot 4 to a second seat"),
    "an open card as hidden": ([Turn((9,)), Show(((0, 9),))], "slot 9 as hidden"),
    "no such seat": ([Show(((2, 9),))], "seat 2"),
    "a seat from the end": ([Show(((-1, 9),))], "seat -1"),
    "no such slot to show": ([Show(((0, 52),))], "slot 52, which has no card"),
    "no such slot to turn": ([Turn((52,))], "slot 52, which has no card"),
    "the last deal's slot": ([Showdown(), Turn((9,))], "slot 9, which has no card"),
    "a slot turned twice at once": ([Turn((9, 9))], "slot 9 twice"),
    "too many slots": ([Turn(range(300))], "more than 256"),
    "a repeated card": ([Shuffle(PACK[:1] * 2, range(52, 54))], "2C more than once"),
    "no such card": ([Shuffle((Card(1, "S"),), range(52, 53))], "which is no card"),
    "no cards": ([Shuffle((), range(0))], "no cards"),
    "too few slots": ([Shuffle(PACK, range(52, 60))], "one slot for each card"),
    "slots to spare": ([Shuffle(PACK, range(52, 2**70))], "one slot for each card"),
    "slots below 0": ([Shuffle(PACK, range(-52, 0))], "no range of slots"),
    "slots in a tuple": ([Shuffle(PACK[:2], (52, 53))], "no range of slots"),
    "slots in use": ([Shuffle(PACK, range(50, 102))], "slot 50, which it has used"),
    "the last deal's slots": ([Showdown(), DEAL[0]], "slot 0, which it has used"),
    "a grant with no tuple round it": ([Show((0, 9))], "no deck understands"),
    "a slot with no tuple round it": ([Turn(9)], "no deck understands"),
    "no request": ([Showdown], "no deck understands"),
}
HARMLESS = {
    "its own card again": [Show(((0, 0),))],
    "an open card to both seats": [Show(((0, TARGET),)), Show(((1, TARGET),))],
    "a held card, turned up": [Show(((0, 9),)), Turn((9,)), Turn(range(9, 11))],
    "nothing": [Show(()), Turn(())],
    "a pile of one": [Shuffle(PACK[:1], range(52, 53)), Show([(1, 52)])],
}


@dataclass(frozen=True)
class Asking(Nearest):
    """Nearest, with more requests `after` these slots have been played."""

    extra: tuple = ()
    after: tuple = ()

    @property
    def is_asking(self):
        played = tuple(held.slot for held in self.played)
        return self.extra and self.answers == len(DEAL) and played == self.after

    @property
    def request(self):
        return self.extra[0] if self.is_asking else super().request

    def answered(self, cards):
        return replace(self, extra=self.extra[1:]) if self.is_asking else super().answered(cards)


@pytest.fixture
def asking(monkeypatch):
    def asking(extra, after=(), pack=PACK):
        game = replace(
            NEAREST,
            variants={"house": Variant([2], pack=pack)},
            start=lambda setup, first: Asking(first, extra=tuple(extra), after=after),
        )
        monkeypatch.setitem(GAMES._games, game.name, {game.version: game})
        return game

    return asking


def in_the_arena(game):
    return play_game(game, game.setup(), [random_bot] * 2, "seed", lambda: bool)


def local_table():
    """The host of a game on one computer, and its effects up to the end of the deal."""
    rng = Random(0)
    ana = Identity(rng.randbytes(32))
    seats = Player(ana.key, "Ana"), Player(ana.key, "Ben")
    opening = Open(3, "nearest", 1, "house", (), "Ana", seats, local=True)
    log, room = first_table(ana, opening, rng.randbytes)
    host = Node(Kept(ana, log, Membership(), room), "Ana", None, rng.randbytes, 0, Arrival())
    host.dealer = LocalDealer(ana.key, ShuffleSeed(0))
    return host, host.tick(0) + until_idle(host)


def until_idle(host):
    due = []
    while host.deadline <= 0:
        due += host.tick(0)
    return due


def play_first_card(host):
    match = host.log.match
    [seat] = match.to_move
    move = match.state.legal(seat, host.dealer.known(match, seat))[0]
    return host.propose(host.dealer.play(match, seat, move), 0) + until_idle(host)


def hosted_table(seats=("human", "remote")):
    world = World(0, "nearest", seats)
    if "remote" in seats:
        world.join("Dev", watch=True)
        world.settle()
        world.join("Ben")
        world.nodes.sort(key=lambda node: node.name)  # So that each player's place is its seat.
    world.run(1)
    return world


def objection_of(nodes):
    """What all of them stopped for, with the same log, in which the request is untouched."""
    [objection] = {left.objection for node in nodes for left in node.seen(Left)}
    assert all(node.seen(Left) and not node.peer.pending for node in nodes)
    assert len({tuple(node.peer.log.entries) for node in nodes}) == 1
    assert not getattr(nodes[0].peer.log.match.deck, "done", None)
    return objection


@pytest.mark.parametrize(("extra", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_bad_request_is_refused_alike_at_every_table(asking, extra, reason):
    with pytest.raises(BrokenGame, match=f"^Nearest cannot go on.*{reason}.*its author") as arena:
        in_the_arena(asking(extra))
    host, effects = local_table()
    assert effects[-1] == Left(str(arena.value))
    assert host.log.match.state.extra == (extra[-1],)
    for seats in [("human", "remote"), ("human", "bot")]:
        world = hosted_table(seats)
        assert objection_of(world.nodes) == str(arena.value)
        assert world.host.peer.log.match.state.extra == (extra[-1],)


@pytest.mark.parametrize("extra", HARMLESS.values(), ids=HARMLESS)
def test_an_odd_request_that_does_no_harm_is_answered(asking, extra):
    assert in_the_arena(asking(extra))
    host, _ = local_table()
    world = hosted_table()
    for seat in (0, 1):
        play_first_card(host)
        make(world, seat, legal(world, seat)[0])
        world.settle()
    for peer in (host, world.host.peer):
        assert (peer.log.match.result.reason, peer.log.match.state.extra) == ("played", ())


def test_a_watcher_cannot_add_up_the_shares_of_a_card_that_is_passed_on(asking):
    asking([Show(((1, 0),))])
    deck = hosted_table().nodes[-1].peer.log.match.deck
    assert unmask(deck.slots[TARGET], deck.shares[TARGET].values())
    assert not unmask(deck.slots[0], deck.shares[0].values())


def test_a_game_with_no_pack_cannot_ask_for_cards(asking):
    with pytest.raises(BrokenGame, match="has no pack"):
        in_the_arena(asking([], pack=()))
    assert "has no pack" in objection_of(hosted_table().nodes)


def test_a_card_that_has_been_played_can_be_shown_to_another_seat(asking):
    game = asking([Show(((1, 0),))], after=(0,))
    first = [lambda sight, rng, should_stop: sight.legal[0]] * 2
    assert play_game(game, game.setup(), first, "seed", lambda: bool)
    host, _ = local_table()
    play_first_card(host)
    assert host.log.match.to_move == {1}


def test_the_move_before_a_bad_request_is_saved_and_a_restart_stops_there_again(asking):
    asking([Show(((0, 3),))], after=(0,))
    host, _ = local_table()
    save, *_, left = play_first_card(host)
    assert save == Save((host.log[host.log.head],)) and "slot 3 to a second" in left.objection

    world = hosted_table()
    make(world, 0, legal(world, 0)[0])
    world.run(1)
    for node in world.nodes:
        node.crash()
        node.notices.clear()
        node.boot()
    world.run(2)
    assert objection_of(world.nodes) == left.objection
    assert len(world.host.peer.log.match.state.played) == 1


def test_an_undo_takes_back_the_opening_of_a_card(asking):
    """Slot 0 is played and taken back, so it is hidden again when slot 1 is played instead."""
    asking([Show(((1, 0),))], after=(1,))
    world = hosted_table()
    ana, ben, _ = world.nodes
    make(world, 0, legal(world, 0)[0])
    world.settle()
    ana.propose(Ask("undo", 1))
    world.settle()
    ben.propose(Answer(ana.peer.log.head, yes=True))
    world.settle()
    make(world, 0, legal(world, 0)[1])
    world.run(1)
    assert SECOND_SEAT in objection_of(world.nodes)


def test_a_hand_that_was_dealt_afresh_is_still_its_seats_alone(asking):
    asking([Show(((0, 3),))], after=(0,))
    world = seated_world("nearest", "house", guests=1)
    stand_in(world, world.nodes[1])
    make(world, 0, legal(world, 0)[0])
    world.run(1)
    assert "slot 3 to a second seat" in objection_of(world.nodes[:1])


def test_a_rematch_uses_the_same_slots_again(asking):
    asking([])
    host, _ = local_table()
    play_first_card(host)
    play_first_card(host)
    host.propose(Ask("again"), 0)
    assert host.log.match.to_move == {1}


def test_a_log_in_which_an_earlier_release_answered_a_bad_request_is_still_read(
    asking, monkeypatch
):
    asking([Show(((1, 0),))])
    with monkeypatch.context() as earlier:
        earlier.setattr(Ledger, "objection", lambda *_: "")
        logs = {Deal: local_table()[0].log, Shares: hosted_table().host.peer.log}
    for answer, log in logs.items():
        again = Log(log.table, log.entries)
        assert isinstance(again[again.head].action, answer) and again.match.to_move == {0}
        assert SECOND_SEAT in again[again.head].before.deck_objection


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.pack(game.setup())])
def test_no_built_in_game_asks_for_anything_that_is_refused(name):
    for game in GAMES.versions(name).values():
        for variant, offer in game.variants.items():
            setup, ledger = game.setup(variant, offer.players[-1]), Ledger()
            for moment in playout(game, setup, Random(0)):
                assert not ledger.objection(game, setup, moment.state)
                if moment.move:
                    ledger = ledger.opening(slot for _, slot in moment.move.held)
                elif moment.state.request:
                    ledger = ledger.after(moment.state.request)
