"""What every registered game must do."""

import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.bots import random_bot
from engines.cards import NOTHING
from engines.game import BadMove, IllegalMove
from engines.registry import GAMES
from tests.support.games import EVERY_VARIANT, NAMES, playout

pytestmark = pytest.mark.parametrize(("name", "variant"), EVERY_VARIANT)
some_games = settings(max_examples=25)


def random_game(data, name, variant):
    game, offer = GAMES[name], GAMES[name].variants[variant]
    rules = {key: data.draw(st.sampled_from(rule.allowed)) for key, rule in offer.rules.items()}
    setup = game.setup(variant, data.draw(st.sampled_from(offer.players)), rules)
    first_seat = data.draw(st.integers(0, setup.players - 1))
    rng = Random(data.draw(st.integers(0, 2**32)))
    return setup, list(playout(game, setup, rng, first_seat))


@some_games
@given(st.data())
def test_move_text_round_trips(name, variant, data):
    setup, steps = random_game(data, name, variant)
    for state, _, _ in steps:
        for seat in range(setup.players):
            moves = state.legal(seat, NOTHING)
            assert len({move.text for move in moves}) == len(moves)
            for move in moves:
                assert state.read(seat, move.text, NOTHING) == move
                assert state.read(seat, f"  {move.text.swapcase()} ", NOTHING) == move


@some_games
@given(st.data())
def test_check_allows_just_the_legal_moves_and_changes_nothing(name, variant, data):
    setup, steps = random_game(data, name, variant)
    every_move = {move for _, _, move in steps if move}
    for state, _, _ in steps:
        before = state.digest()
        for seat in range(setup.players):
            legal = state.legal(seat, NOTHING)
            for move in every_move.union(legal):
                if move in legal:
                    state.check(seat, move, NOTHING)
                else:
                    with pytest.raises(IllegalMove, match=r"\w.*\.$"):
                        state.check(seat, move, NOTHING)
        assert state.digest() == before


@some_games
@given(st.data(), st.lists(st.text(max_size=12), min_size=10))
def test_any_text_is_a_legal_move_or_a_refusal(name, variant, data, texts):
    _, steps = random_game(data, name, variant)
    state, seat, _ = data.draw(st.sampled_from(steps[:-1]))
    for text in texts:
        try:
            move = state.read(seat, text, NOTHING)
            state.check(seat, move, NOTHING)
        except BadMove as error:
            assert str(error).endswith(".")
        else:
            assert move in state.legal(seat, NOTHING)


@some_games
@given(st.data())
def test_pieces_are_conserved(name, variant, data):
    _, steps = random_game(data, name, variant)
    pieces = [state.pieces(NOTHING) for state, _, _ in steps]
    assert pieces[0].total() > 0
    assert all(now == pieces[0] for now in pieces)


@some_games
@given(st.data())
def test_a_game_ends_with_an_outcome_and_nobody_to_move(name, variant, data):
    setup, steps = random_game(data, name, variant)
    state, seats = steps[-1][0], range(setup.players)
    assert not state.to_move
    assert not any(state.legal(seat, NOTHING) for seat in seats)
    ranked = state.outcome.winners + state.outcome.losers
    assert len(set(ranked)) == len(ranked) and set(ranked) <= set(seats)


@some_games
@given(st.data())
def test_replay_and_undo_give_the_same_digests(name, variant, data):
    _, steps = random_game(data, name, variant)
    digests = [state.digest() for state, _, _ in steps]
    assert len(set(digests)) > 1
    for back_to in (0, data.draw(st.integers(0, len(steps) - 1))):
        state = steps[back_to][0]
        for digest, (_, seat, move) in zip(digests[back_to:], steps[back_to:], strict=True):
            assert state.digest() == digest
            if move:
                state = state.apply(seat, state.read(seat, move.text, NOTHING))


@some_games
@given(st.data())
def test_every_state_can_be_shown_and_offers_only_legal_moves(name, variant, data):
    setup, steps = random_game(data, name, variant)
    for state, mover, move in steps:
        for seat in [None, *range(setup.players)]:
            assert json.dumps(state.view(seat, NOTHING))
            offered = [choice.move for choice in state.scene(seat, NOTHING, NAMES).layout.choices]
            legal = [] if seat is None else state.legal(seat, NOTHING)
            assert offered == [move.text for move in legal]
        if move:
            assert NAMES.names[mover] in state.describe(mover, move, NAMES)


def test_the_random_bot_tries_every_legal_move(name, variant):
    game = GAMES[name]
    state, seat, _ = next(playout(game, game.setup(variant), Random(0)))
    chosen = {random_bot(state, seat, NOTHING, Random(n), lambda: False) for n in range(500)}
    assert chosen == set(state.legal(seat, NOTHING))


def test_golden_playthrough(name, variant, request):
    """A change here changes saved games: raise the game's version, then use --update-golden."""
    game, lines = GAMES[name], []
    for state, seat, move in playout(game, game.setup(variant), Random(1)):
        lines.append(f"  {state.digest().hex()[:12]} {json.dumps(state.view(seat, NOTHING))}")
        if move:
            lines.append(f"{seat}: {move.text}  # {state.describe(seat, move, NAMES)}")
    text = "\n".join(
        [f"{name} {variant}, rules version {game.version}", *lines, f"{state.outcome}\n"]
    )
    path = Path(__file__).parent / "golden" / f"{name}-{variant}.txt"
    if request.config.getoption("--update-golden"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
