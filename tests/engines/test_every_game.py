"""What every registered game must do."""

import json
import re
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.cards import NOTHING, Show, Showdown, Shuffle
from engines.game import BadMove, IllegalMove, Sight
from engines.plain_deck import PlainDeck
from engines.registry import GAMES, random_bot
from engines.setup import BadSetup
from tests.support.games import NAMES, playout, random_setup, worth_trying

EVERY_VARIANT = [(game.name, variant) for game in GAMES.values() for variant in game.variants]
GAMES_EACH = max(len(offer.players) for game in GAMES.values() for offer in game.variants.values())
SENTENCE = re.compile(r"\w.*\.$")
WORDS = "attack beat with deflect take pass draw set play chance lift final takes joker 1 2 7 H"
LINES = st.text(max_size=12) | st.lists(
    st.sampled_from([*WORDS.split(), "2C", "7D", "8S", "10H", "JC", "AS", "XR", "Q"]), max_size=4
).map(" ".join)


class RandomGame:
    def __init__(self, name, variant, number):
        """The numbers go through every count of players. 0 has the lowest rules, 1 the highest."""
        game, offer = GAMES[name], GAMES[name].variants[variant]
        self.rng = Random(number)
        rules = {k: worth_trying(game, rule)[-min(number, 1)] for k, rule in offer.rules.items()}
        players = offer.players[number % len(offer.players)]
        setup = random_setup(game, variant, self.rng, players)
        if number < 2:
            with suppress(BadSetup):
                setup = game.setup(variant, players, rules)
        self.number, self.pack = number, game.pack(setup)
        self.seats = range(setup.players)
        self.deck = PlainDeck(self.rng)
        first_seat = self.rng.choice(self.seats)
        self.moments = list(playout(game, setup, self.rng, first_seat, self.deck))

    def sample(self, count=25):
        """The first and last moments, and some from between."""
        moments = self.moments
        return moments[:5] + self.rng.sample(moments, min(count, len(moments))) + moments[-3:]


@pytest.fixture(scope="module", params=EVERY_VARIANT, ids="-".join)
def played(request):
    """Playing is most of the cost, so every test looks at the same games."""
    return [RandomGame(*request.param, number) for number in range(GAMES_EACH)]


@pytest.fixture
def games(played):
    """What one test draws must not depend on which others have run."""
    for game in played:
        game.rng.seed(f"test {game.number}")
    return played


@pytest.fixture(scope="module")
def odd_lines():
    """For each game, some lines of arbitrary text and of jumbled moves."""
    batches = []

    @settings(max_examples=GAMES_EACH)
    @given(st.lists(LINES, min_size=20, max_size=30))
    def collect(lines):
        batches.append(lines)

    collect()
    return batches


def refusal(state, seat, move, known):
    """Many times cheaper than pytest.raises."""
    try:
        state.check(seat, move, known)
    except IllegalMove as error:
        return str(error)
    raise AssertionError(f"seat {seat} was allowed {move.text}")


def test_move_text_round_trips(games):
    for game in games:
        for moment in game.sample():
            for seat in game.seats:
                state, known = moment.state, moment.known[seat]
                moves = state.legal(seat, known)
                assert len({move.text for move in moves}) == len(moves)
                for move in game.rng.sample(moves, min(len(moves), 6)):
                    assert state.read(seat, f"  {move.text.swapcase()} ", known) == move
                    travelled = {slot: card for card, slot in move.held if known.get(slot)}
                    logged, slots = state.logged_form(move)
                    if slots:
                        assert state.read_face_down(logged.text, slots) == logged
                    else:
                        assert state.read(seat, move.text, travelled) == move


def test_check_allows_just_the_legal_moves_and_changes_nothing(games):
    for game in games:
        made = [moment.move for moment in game.moments if moment.move]
        for moment in game.sample():
            state, before = moment.state, moment.state.digest()
            legal = [state.legal(seat, moment.known[seat]) for seat in game.seats]
            tried = [move for moves in legal for move in moves[:20]] + game.rng.choices(made, k=30)
            for seat in game.seats:
                for move in tried:
                    if move in legal[seat]:
                        for known in (moment.known[seat], NOTHING, game.deck.cards):
                            state.check(seat, move, known)
                    else:
                        assert SENTENCE.search(refusal(state, seat, move, moment.known[seat]))
            assert state.digest() == before


def test_any_text_is_a_legal_move_or_a_refusal(games, odd_lines):
    for game, texts in zip(games, odd_lines, strict=True):
        for moment in game.sample(10):
            seat = game.rng.choice(game.seats)
            state, known = moment.state, moment.known[seat]
            own = [str(card) for card in known.values()][-3:]
            for text in texts + own + [f"{text} {card}" for text in texts[:8] for card in own]:
                try:
                    move = state.read(seat, text, known)
                    state.check(seat, move, known)
                except BadMove as error:
                    assert str(error).endswith(".")
                else:
                    assert move in state.legal(seat, known)


def test_pieces_are_conserved(games):
    for game in games:
        pieces = [moment.state.pieces(game.deck.cards) for moment in game.moments]
        assert pieces[0].total() > 0
        assert all(now.items() == pieces[0].items() for now in pieces)
        if game.pack:
            assert sorted(pieces[0].elements()) == list(game.pack)


def test_a_game_ends_with_an_outcome_and_nobody_to_move(games):
    for game in games:
        *earlier, last = game.moments
        assert not last.state.to_move and not last.state.request
        assert not any(last.state.legal(seat, last.known[seat]) for seat in game.seats)
        ranked = last.state.outcome.winners + last.state.outcome.losers
        assert len(set(ranked)) == len(ranked) and set(ranked) <= set(game.seats)
        if game.pack:
            assert earlier[-1].state.request == Showdown()
            assert all(card for hand in last.state.view(None, NOTHING)["hands"] for card in hand)


def test_the_deck_is_asked_properly(games):
    for game in games:
        used, shown = set(), set()
        for moment, following in pairwise(game.moments):
            state = moment.state
            if state.request:
                assert not state.to_move
                assert not any(state.legal(seat, moment.known[seat]) for seat in game.seats)
            match state.request:
                case Shuffle(_, into):
                    assert used.isdisjoint(into), "a slot is never used twice"
                    used.update(into)
                case Show(grants):
                    slots = [slot for _, slot in grants]
                    assert slots and shown.isdisjoint(slots), "a hidden card has one owner"
                    shown.update(slots)
                case Showdown() if not following.state.outcome:
                    assert isinstance(following.state.request, Shuffle)
                    assert following.state.stage != state.stage


def test_replay_and_undo_give_the_same_digests(games):
    for game in games:
        moments = game.moments
        digests = [moment.state.digest() for moment in moments]
        assert all(one != other for one, other in pairwise(digests))
        back_to = game.rng.randrange(len(moments))
        state = moments[back_to].state
        for digest, moment in zip(digests[back_to:], moments[back_to:], strict=True):
            assert state.digest() == digest
            if moment.move:
                move = state.read(moment.seat, moment.move.text, moment.known[moment.seat])
                state = state.apply(moment.seat, move)
            elif state.request:
                state = state.answered(moment.answer)


def test_every_state_can_be_shown_and_offers_only_legal_moves(games):
    for game in games:
        for moment in game.sample():
            state, cut_short = moment.state, moment.state.exposed(game.deck.cards)
            assert cut_short.digest()
            for seat, known in moment.known.items():
                assert json.dumps(state.view(seat, known))
                offered = [choice.move for choice in state.scene(seat, known, NAMES).layout.choices]
                legal = [] if seat is None else state.legal(seat, known)
                assert offered == [move.text for move in legal]
                assert cut_short.scene(seat, known, NAMES) and cut_short.view(seat, known)
        for moment in game.moments:
            if moment.move and not moment.state.awaits_automatic:
                assert NAMES.names[moment.seat] in moment.state.describe(
                    moment.seat, moment.move, NAMES
                )
            elif moment.state.request:
                assert moment.state.describe_answer(moment.answer, NAMES)[-1:] in ("", ".", "!")


def test_swapping_cards_that_a_seat_cannot_see_changes_nothing_for_it(games):
    """The same moves are replayed on a deal that differs wherever the seat has not looked."""
    for game in games:
        seat, stop = game.rng.choice(game.seats), game.rng.randrange(len(game.moments) - 1)
        past, now = game.moments[:stop], game.moments[stop]
        seen = set(now.known[seat])
        for moment in past:
            seen.update(
                moment.answer or (), [slot for _, slot in moment.move.held] if moment.move else ()
            )
        unseen = [slot for slot in game.deck.cards if slot not in seen]
        swapped = game.rng.sample([game.deck.cards[slot] for slot in unseen], len(unseen))
        other = PlainDeck(
            Random(0), cards=game.deck.cards | dict(zip(unseen, swapped, strict=True))
        )

        state = game.moments[0].state
        for moment in past:
            if moment.move:
                state = state.apply(moment.seat, moment.move)
            elif isinstance(state.request, Shuffle | Showdown):
                state = state.answered(moment.answer)
            else:
                state = state.answered(other.answer(state.request))
        known = other.known(seat)
        assert (state, known) == (now.state, now.known[seat]), "this is all that a bot is given"
        for look in (state.view, state.legal, partial(state.scene, voice=NAMES)):
            assert look(seat, known) == look(seat, other.cards) == look(seat, game.deck.cards)


@pytest.mark.parametrize(("name", "variant"), EVERY_VARIANT)
def test_the_random_bot_tries_every_legal_move(name, variant):
    game = GAMES[name]
    at = next(m for m in playout(game, game.setup(variant), Random(0)) if m.move)
    legal = Sight(at.state, at.seat, at.known[at.seat]).legal
    sight, rng = SimpleNamespace(legal=legal), Random(0)  # Listing 286 passes each time is slow.
    assert {random_bot(sight, rng, lambda: False) for _ in range(25 * len(legal))} == set(legal)


OPTIONS = [
    *(
        ("crazy-eights", "classic", 4, {key: 1, "target": 0})
        for key in ("draw-two", "skip", "reverse", "draw-one")
    ),
    ("crazy-eights", "classic", 4, {"stack": 1, "draw-two": 1, "target": 0}),
    ("crazy-eights", "party", 7, {"target": 30}),
    ("durak", "perevodnoy", 4, {"cards": 24}),
    ("durak", "perevodnoy", 3, {"first-bout": 5}),
    ("durak", "perevodnoy", 4, {"teams": 1}),
    ("durak", "podkidnoy", 6, {}),
    ("basra", "egyptian", 3, {"target": 0}),
    ("basra", "egyptian", 4, {"hand": 6, "target": 30}),
]


@pytest.mark.parametrize(
    ("name", "variant", "players", "rules"),
    [*((*each, None, {}) for each in EVERY_VARIANT), *OPTIONS],
)
def test_golden_playthrough(name, variant, players, rules, request):
    """A change here changes saved games: raise the game's version, then use --update-golden."""
    game, lines = GAMES[name], []
    setup = game.setup(variant, players, rules)
    title = "-".join(map(str, [name, variant, *([players, *rules] if players else [])]))
    for at in playout(game, setup, Random(1)):
        state = at.state
        if len(lines) < (10 if players else 60) or state.outcome:
            lines.append(f"  {json.dumps(state.view(at.seat, at.known[at.seat]))}")
        if at.move:
            said = f"{at.seat}: {at.move.text}  # {state.describe(at.seat, at.move, NAMES)}"
        elif state.request:
            said = f"{type(state.request).__name__}  # {state.describe_answer(at.answer, NAMES)}"
        else:
            said = str(state.outcome)
        lines.append(f"{state.digest().hex()[:8]} {said}".removesuffix("  # "))
    text = "\n".join([f"{name} {variant}, rules version {game.version}", *lines, ""])
    path = Path(__file__).parent / "golden" / f"{title}.txt"
    if request.config.getoption("--update-golden"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
