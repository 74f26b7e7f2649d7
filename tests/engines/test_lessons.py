"""Every lesson can be played on its game's engine, and its words fit the table beside them."""

import re
import subprocess
import sys
from textwrap import wrap

import pytest

from engines.cards import CARDS
from engines.lessons import LEARNER, NAMES, REAL_GAME, Place, Step
from engines.registry import GAMES
from engines.scene import Board, Spot
from engines.words import Message
from tests.engines.matches import MATCHES
from tests.engines.test_every_word import require_messages
from tests.support.lessons import stops
from tests.support.programs import ROOT

TAUGHT = ["mancala", "basra", "crazy-eights", "durak", "bismarck", "hearts", "spades"]
EVERY_LESSON = [(name, n) for name in TAUGHT for n in range(1, len(GAMES[name].lessons()) + 1)]
MOST_WORDS_IN_A_GAME = 750


@pytest.fixture(scope="module", params=EVERY_LESSON, ids="{0[0]}-{0[1]}".format)
def played(request):
    game = GAMES[request.param[0]]
    lesson = game.lessons()[request.param[1] - 1]
    return lesson, list(stops(game, lesson))


def on_show(layout):
    if isinstance(layout, Board):
        rows = layout.near, layout.far
        return {Spot(row.seat, cup) for row in rows for cup in range(len(row.cups) + 1)}
    piles = [(None, pile) for pile in layout.centre]
    piles += [(seat.seat, pile) for seat in layout.seats for pile in seat.piles]
    return {
        *(Place(pile.name, seat) for seat, pile in piles),
        *(face for _, pile in piles for face in pile.faces),
        *layout.seats[LEARNER].hand,
        *(laid.card for laid in (layout.trick.cards if layout.trick else ())),
    }


def test_a_step_that_wants_a_move_can_be_given_each_that_it_accepts(played):
    lesson, all_stops = played
    for step in filter(lambda step: step.moves, lesson.steps):
        here = [stop for stop in all_stops if stop.step is step]
        assert {*step.moves, *step.misses} <= {move for stop in here for move in stop.legal}
        for stop in here:
            assert LEARNER in stop.state.to_move
            assert not step.objection(step.hint(stop.legal))


def test_every_other_legal_move_is_given_a_reason(played):
    for stop in played[1]:
        for move in stop.legal if stop.step.moves else ():
            assert bool(stop.step.objection(move)) == (move not in stop.step.moves), move


def test_a_step_points_only_at_what_the_learner_can_see(played):
    for stop in played[1]:
        assert set(stop.step.marks) <= on_show(stop.scene.layout), stop.step.text


def test_a_lesson_has_a_move_to_make_and_ends_with_words_to_read(played):
    steps = played[0].steps
    assert any(step.moves for step in steps)
    assert not steps[-1].moves and not steps[-1].replies


def test_a_game_that_ends_in_a_lesson_is_won_by_the_learner(played):
    assert all(LEARNER in stop.state.outcome.winners for stop in played[1] if stop.state.outcome)


def test_the_words_are_short_messages_for_any_screen(played):
    lesson = played[0]
    require_messages(lesson.title)
    assert len(lesson.title) <= 26
    for step in lesson.steps:
        for text in filter(None, [step.text, step.miss, *step.misses.values()]):
            require_messages(text, allowed=NAMES)
            assert len(text) <= 150 and len(wrap(text, 78)) <= 2, text
            assert 1 <= len(re.findall(r"[.?!](?: |$)", text)) <= 2, text
            assert not re.search(r"\b(tap|click|type|press)\b", text, re.IGNORECASE), text
            assert not re.search(r"\}'s", text.template), text


@pytest.mark.parametrize("name", TAUGHT)
def test_a_game_has_a_few_lessons_on_its_first_variant_which_lead_to_a_real_game(name):
    game = GAMES[name]
    lessons, first = game.lessons(), game.setup().variant
    steps = [step for lesson in lessons for step in lesson.steps]
    assert 4 <= len(lessons) <= 6
    assert {game.setup(lesson.variant).variant for lesson in lessons} == {first}
    assert steps.index(REAL_GAME) == len(steps) - 1
    assert sum(len(step.text.split()) for step in steps) <= MOST_WORDS_IN_A_GAME
    assert game.most_played == first or game.most_played in steps[-2].text


def test_a_step_points_at_the_cards_that_it_names_unless_it_says_otherwise():
    text = Message("Play {card}.", card=CARDS["7D"])
    assert Step(text).marks == (CARDS["7D"],)
    assert Step(text, at=(Place("floor"),)).marks == (Place("floor"),)
    assert Step(text, at=()).marks == ()


def test_another_packages_game_has_no_lessons():
    assert not MATCHES.lessons()


def test_lessons_are_not_loaded_with_their_games():
    code = "import sys, engines.registry as r; list(r.GAMES.values()); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "engines.spades" in loaded
    assert not [name for name in loaded if name.endswith(".lessons")]
