"""Every word of every registered game is in a message, as the made-up language shows."""

import re
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from itertools import product
from random import Random

import pytest

from engines.cardgame.notation import read_deck
from engines.cards import NOTHING, Showdown
from engines.game import BadMove, Sight, aim_of
from engines.plain_deck import PlainDeck
from engines.registry import GAMES, find_bot, game_and_variant, read_rule
from engines.scene import CardChoice
from engines.setup import BadSetup
from engines.words import Message, Reader, Voice
from tests.engines.matches import MATCHES
from tests.engines.test_every_game import EVERY_VARIANT, WORDS, RandomGame
from tests.support.bots import stop_after
from tests.support.games import NAMES, playout, random_setup
from tests.support.made_up_language import READER, english_in

GAMES_EACH = 4
NOT_WORDS = {"move", "moves", "name", "source", "routine", "suit", "verbs"}
"""These fields of a scene are for programs."""
NAMED = [
    *NAMES.names,
    *GAMES,
    *(variant for _, variant in EVERY_VARIANT),
    *(key for game in GAMES.values() for offer in game.variants.values() for key in offer.rules),
]
CARD_READER = Reader(READER.catalogue, card=lambda card: "#", command=READER.command)
CARD_AS_TEXT = re.compile(r"\b(?:10|[2-9JQKA])[CDHS]\b|\bX[RB]\b")


def require_messages(*texts, allowed=()):
    for told, text in {CARD_READER(text): text for text in texts}.items():
        assert not CARD_AS_TEXT.search(told), text
        for_reader = re.sub(r"'[^' ]*'", "", told)  # A refusal quotes what was typed.
        if english_in(for_reader):
            assert not english_in(for_reader, [*NAMED, *allowed]), text


def words_in(value):
    if is_dataclass(value):
        for field in fields(value):
            if field.name not in NOT_WORDS:
                yield from words_in(getattr(value, field.name))
    elif type(value) is tuple:
        for item in value:
            yield from words_in(item)
    elif isinstance(value, str):
        yield value


@pytest.fixture(scope="module", params=EVERY_VARIANT, ids="-".join)
def played(request):
    """The games have each variant's lowest house rules, its highest, and some from between."""
    return GAMES[request.param[0]], [RandomGame(*request.param, n) for n in range(GAMES_EACH)]


def test_the_history_and_the_result_are_messages(played):
    game, games = played
    for each in games:
        for n, at in enumerate(each.moments[:400] + each.moments[-20:]):
            voice = Voice(NAMES.names, [None, *each.seats][n // 2 % (len(each.seats) + 1)])
            if at.move:
                require_messages(at.state.describe(at.seat, at.move, voice))
            elif at.state.request:
                require_messages(at.state.describe_answer(at.answer, voice))
        for you in each.moments[-1].known:
            require_messages(game.result_text(each.moments[-1].state, Voice(NAMES.names, you)))


def test_scenes_are_messages(played):
    for each in played[1]:
        each.rng.seed(0)
        moments, cards = each.sample(20), each.deck.cards
        views = [(at.state, at.known) for at in moments]
        views += [
            (at.state.exposed(shown), at.known) for at in moments[4:6] for shown in (cards, NOTHING)
        ]
        views += [
            (at.state.deal_ended(cards), at.known)
            for at in each.moments
            if at.state.request == Showdown()
        ]
        for state, known in views:
            for seat in known:
                voice = Voice(NAMES.names, each.rng.choice([seat, seat, None]))
                require_messages(*words_in(state.scene(seat, known[seat], voice)))


def test_refusals_are_messages(played):
    for each in played[1]:
        rng, refusals = each.rng, []
        rng.seed(0)
        made = [at.move for at in each.moments if at.move]
        for at in each.sample(20):
            for seat in {*at.state.to_move, rng.choice(each.seats)}:
                known, moves = at.known[seat], rng.choices(made, k=4)
                words = [*WORDS.split(), "?", "x", *map(str, [*known.values()][-8:] * 3)]
                lines = [" ".join(rng.choices(words, k=rng.randint(1, 3))) for _ in range(12)]
                for move in [*moves, *lines, *(move.text for move in moves)]:
                    try:
                        meant = at.state.read(seat, move, known) if isinstance(move, str) else move
                        at.state.check(seat, meant, known)
                    except BadMove as error:
                        refusals.append(str(error))
        assert refusals
        require_messages(*refusals, allowed="CDHS")  # A suit's letter may be quoted as typed.


@pytest.mark.parametrize(("name", "variant"), EVERY_VARIANT)
def test_hints_are_messages(name, variant):
    game, rng = GAMES[name], Random(0)
    setup = random_setup(
        game, variant, rng, min(n for n in game.variants[variant].players if n > 1)
    )
    turns = [at for at in playout(game, setup, rng, deck=PlainDeck(rng)) if at.move]
    for at in [*rng.sample(turns, min(6, len(turns))), *turns[-3:]]:
        sight = Sight(at.state, at.seat, at.known[at.seat], pack=game.pack(setup))
        for move in game.adviser(sight, rng, stop_after(5), 2, rng.choice([None, at.move])).moves:
            require_messages(move.reason, move.makeup)


@pytest.mark.parametrize(("name", "variant"), EVERY_VARIANT)
def test_rules_and_what_a_form_says_of_them_are_messages(name, variant):
    game, offer = GAMES[name], GAMES[name].variants[variant]
    require_messages(game.title, offer.summary)
    for rule in offer.rules.values():
        require_messages(rule.meaning, rule.span, rule.shown(rule.default))
    extremes = [{rule.allowed[0], rule.allowed[-1]} for rule in offer.rules.values()]
    for values, players in product(product(*extremes), (4, 2)):
        with suppress(BadSetup):
            setup = game.setup(variant, players, dict(zip(offer.rules, values, strict=True)))
            page, aim = game.rules_text(setup), aim_of(game, setup)
            require_messages(page, aim)
            assert aim == page.splitlines()[0]


def test_the_aim_of_another_packages_game_is_its_first_line():
    game = replace(MATCHES, rules_text=lambda setup: "Take the last match.\nTake up to three.")
    assert aim_of(game, game.setup()) == "Take the last match."


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: GAMES["durak"].setup("nonesuch"),
        lambda: GAMES["durak"].setup(players=9),
        lambda: GAMES["basra"].setup(players=4),
        lambda: GAMES["basra"].setup(rules={"hand": 6}),
        lambda: GAMES["basra"].setup(rules={"nonesuch": 6}),
        lambda: GAMES["basra"].setup("egyptian", 3, {"hand": 6}),
        lambda: GAMES["bismarck"].setup(rules={"nonesuch": 6}),
        lambda: GAMES["crazy-eights"].setup("classic", rules={"stack": 1}),
        lambda: GAMES["durak"].setup(rules={"teams": 2}),
        lambda: GAMES["durak"].setup(players=5, rules={"teams": 1}),
        lambda: GAMES["durak"].setup(players=5, rules={"cards": 24}),
        lambda: game_and_variant("durac"),
        lambda: game_and_variant("house"),
        lambda: game_and_variant("kalah", "house"),
        lambda: find_bot(GAMES["durak"], "herd"),
        lambda: read_rule("beads"),
        lambda: read_deck("2C 2C", GAMES["durak"].variants["house"].pack),
    ],
)
def test_a_setup_is_refused_in_messages(mistake):
    with pytest.raises(BadSetup) as refusal:
        mistake()
    require_messages(str(refusal.value), allowed=["hard"])


def test_a_summary_is_a_label_whoever_wrote_it():
    ours, theirs = (CardChoice("7D", (), (), words) for words in (Message("Pass"), "plays 7D"))
    assert ours.label is ours.summary and theirs.label == "Plays 7D"
