import json
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import count, product
from pathlib import Path
from random import Random

import pytest

from engines.bots.duel import play_game
from engines.cards import NOTHING
from engines.game import Sight
from engines.mancala import MANCALA, packed, search
from engines.mancala.packed import PackedBoard, pack
from engines.mancala.rules import sow
from engines.mancala.state import Mancala, Sow
from engines.registry import random_bot

PERFECT = json.loads((Path(__file__).parents[1] / "data/mancala_perfect_games.json").read_text())
START = MANCALA.start(MANCALA.setup(), 0)
BOTS = {"random": random_bot, **MANCALA.bots}


def never():
    return False


def after_polls(polls):
    asked = count()
    return lambda: next(asked) >= polls


def board(mine, theirs, stores=(0, 0), house=True):
    return Mancala(((stores[0], *mine), (stores[1], *theirs)), 0, house)


def scattered(rng, cups, beads):
    """Any position, with at least one bead on each side."""
    sides = [[rng.randrange(9)] + [0] * cups for _ in range(2)]
    for seat in [0, 1, *rng.choices([0, 1], k=beads - 2)]:
        sides[seat][rng.randint(1, cups)] += 1
    return Mancala((tuple(sides[0]), tuple(sides[1])), rng.randrange(2), rng.random() < 0.5)


def advise(state, should_stop=never, depth=None):
    return MANCALA.adviser(Sight(state, state.turn), Random(0), should_stop, depth)


def choose(level, state, should_stop=never):
    return BOTS[level](Sight(state, state.turn), Random(0), should_stop)


def played(state, line):
    for cup in line:
        state.check(state.turn, Sow(int(cup)), NOTHING)
        state = state.apply(state.turn, Sow(int(cup)))
    return state


def lead(state, seat):
    return state.sides[seat][0] - state.sides[1 - seat][0]


def true_scores(state):
    """By plain minimax on the engine itself."""
    scores = {}
    for move in state.legal(state.turn, NOTHING):
        after = state.apply(state.turn, move)
        scores[move.text] = lead(after, state.turn)
        if after.turn is not None:
            mine, theirs = after.sides[after.turn][1:], after.sides[1 - after.turn][1:]
            gain = true_value(board(mine, theirs, house=state.lone_capture))
            scores[move.text] += gain if after.turn == state.turn else -gain
    return scores


@cache
def true_value(state):
    return max(true_scores(state).values())


def small_positions():
    rng = Random(1)
    sizes = [(1, 30), (2, 20), (3, 11), (4, 8), (5, 7), (6, 6), (7, 5), (8, 5)]
    return [scattered(rng, cups, rng.randint(most // 2, most)) for cups, most in sizes * 12]


@pytest.mark.parametrize("cups", range(1, 9))
def test_the_packed_board_sows_as_the_engine_does(cups):
    rng = Random(cups)
    for _ in range(200):
        state = scattered(rng, cups, rng.randint(2, rng.choice([3, 9, 24]) * cups))
        compact = PackedBoard(cups, lone_capture=state.lone_capture)
        own, other = (pack(side[1:]) for side in state.sides)
        steps = compact.steps[own]
        assert sorted(s[0] for s in steps) == [n for n in range(1, cups + 1) if state.sides[0][n]]
        for step in steps:
            after = compact.play(own, other, step)
            sowing = sow(state.sides, 0, step[0], lone_capture=state.lone_capture)
            left = [tuple(side.to_bytes(cups, "little")) for side in after[:2]]
            if sowing.swept:
                assert sowing.swept == tuple(map(sum, left)) and 0 in sowing.swept
            else:
                assert [side[1:] for side in sowing.sides] == left
                assert after.again == sowing.goes_again
            assert state.sides[0][0] + after.stored + sum(left[0]) == sum(sowing.sides[0])


def test_given_time_the_adviser_proves_what_minimax_finds():
    for state in small_positions():
        ratings = advise(state).moves
        assert {r.move: r.score for r in ratings if r.exact} == true_scores(state), state


def test_a_proved_line_is_played_to_the_end_and_gives_its_score():
    for state in small_positions():
        for rating in advise(state).moves:
            end = played(state, rating.line)
            assert end.outcome and lead(end, state.turn) == rating.score, state


def test_a_search_that_is_cut_short_marks_no_wrong_score_exact():
    for state, n in product(small_positions(), [1, 2, 4, 6]):
        truth = true_scores(state)
        for rating in advise(state, depth=n).moves + advise(state, after_polls(n)).moves:
            assert not rating.exact or rating.score == truth[rating.move], (state, n)


def against(state, cup, should_stop=never, depth=None):
    """The best move's rating, and the played one's."""
    moves = MANCALA.adviser(Sight(state, state.turn), Random(0), should_stop, depth, Sow(int(cup)))
    [rating] = [rating for rating in moves.moves if rating.move == cup]
    return moves.moves[0], rating


def test_given_time_a_played_move_is_proved_to_lose_what_minimax_says():
    for state in small_positions():
        truth = true_scores(state)
        for cup in truth:
            best, rating = against(state, cup)
            assert best.exact and rating.exact and not rating.noise
            assert (best.score, rating.score) == (max(truth.values()), truth[cup]), state
            assert rating.tied == (truth[cup] == best.score)
            assert lead(played(state, best.line), state.turn) == best.score == truth[best.move]


def test_cut_short_a_played_move_has_a_true_gap_or_else_some_noise():
    for state, n in product(small_positions(), [1, 3, 6]):
        truth = true_scores(state)
        cup = min(truth, key=truth.get)
        for best, rating in (against(state, cup, depth=n), against(state, cup, after_polls(n))):
            if rating.exact:
                assert best.score - rating.score == max(truth.values()) - truth[cup], (state, n)
            else:
                assert rating.noise and best.score >= rating.score


def test_proofs_survive_tables_that_overflow(monkeypatch):
    monkeypatch.setattr(search, "_FEW_SLOTS", 7)
    monkeypatch.setattr(search, "_MANY_SLOTS", 7)
    monkeypatch.setattr(packed, "_MOST_SIDES", 5)
    for state in small_positions():
        assert {r.move: r.score for r in advise(state).moves if r.exact} == true_scores(state)


def test_hard_returns_by_itself_with_a_perfect_move_in_a_small_position():
    for state in small_positions():
        assert true_scores(state)[choose("hard", state).text] == true_value(state), state


def test_hard_does_not_think_about_a_forced_move():
    assert choose("hard", board([0, 0, 20, 0, 0, 0], [4] * 6)) == Sow(3)


@pytest.mark.parametrize(
    "game",
    [game for game in PERFECT["games"] if 2 * game["cups"] * game["beads"] <= 24],
    ids=lambda game: f"{game['cups']}x{game['beads']}",
)
def test_the_adviser_proves_the_published_values_of_small_boards(game):
    state = MANCALA.start(MANCALA.setup(rules={k: game[k] for k in ("cups", "beads")}), 0)
    best = advise(state).moves[0]
    assert (best.score, best.exact) == (game["margin"], True)


def test_an_analysis_is_whole_and_in_order_wherever_it_stops():
    rng = Random(2)
    for polls in range(50):
        cups = rng.randint(1, 8)
        state = scattered(rng, cups, rng.randint(2, 24 * cups))
        ratings = advise(state, after_polls(polls)).moves
        assert sorted(r.move for r in ratings) == [m.text for m in state.legal(state.turn, NOTHING)]
        assert [r.score for r in ratings] == sorted((r.score for r in ratings), reverse=True)
        for rating in ratings:
            played(state, rating.line)
            assert rating.line[0] == rating.move and type(rating.score) is int
            assert len(rating.reason) <= 16 and len(rating.makeup) <= 56


def test_the_adviser_completes_depth_one_even_if_stopped_at_once():
    analysis = advise(START, after_polls(0))
    assert (analysis.depth, len(analysis.moves)) == (1, 6)


@pytest.mark.parametrize("depth", [1, 2, 5, 9])
def test_the_adviser_looks_as_far_as_the_limit_and_no_further(depth):
    analysis = advise(START, depth=depth)
    assert analysis.depth == max(len(rating.line) for rating in analysis.moves) == depth


def test_a_finished_game_has_no_moves_to_rate():
    assert advise(played(board([1], [1]), "1")).moves == ()


def test_a_reason_says_what_the_move_does():
    ratings = advise(board([1, 0, 1, 3, 5, 0], [1, 1, 1, 1, 7, 1]), depth=1).moves
    reasons = {"1": "captures 8", "3": "stores no beads", "4": "go again", "5": "stores 1 bead"}
    assert {rating.move: rating.reason for rating in ratings} == reasons
    assert advise(board([0, 1], [2, 2])).moves[0].reason == "ends the game"


def test_the_makeup_gives_the_score_in_beads():
    for rating in advise(board([3] * 6, [3] * 6, stores=(7, 5)), depth=4).moves:
        pattern = r"This move should finish about (?:level|(\d+) beads? (ahead|behind))\."
        beads, way = re.fullmatch(pattern, rating.makeup).groups("0")
        assert int(beads) * (-1 if way == "behind" else 1) == rating.score
    [proved] = advise(board([0, 1], [2, 2], stores=(1, 3))).moves
    assert proved.makeup == "With best play, this move loses by 5 beads."


def test_two_threads_get_the_advice_that_each_would_get_alone():
    states = [played(START, cup) for cup in "1256"]
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(lambda state: advise(state, depth=9), states))
    assert together == [advise(state, depth=9) for state in states]


@pytest.mark.parametrize("level", MANCALA.bots)
def test_a_bot_plays_legally_on_every_board_with_no_time_at_all(level):
    for variant, cups, beads in product(MANCALA.variants, [1, 2, 8], [1, 12]):
        setup = MANCALA.setup(variant, rules={"cups": cups, "beads": beads})
        assert play_game(MANCALA, setup, [BOTS[level], random_bot], "1", lambda: after_polls(0))


@pytest.mark.parametrize(
    ("better", "worse", "games"),
    [("easy", "random", 100), ("normal", "easy", 30), ("hard", "normal", 6)],
)
def test_each_level_beats_the_one_below(better, worse, games):
    wins = 0
    for number in range(games):
        seat = number % 2
        bots = [BOTS[worse], BOTS[better]] if seat else [BOTS[better], BOTS[worse]]
        outcome = play_game(MANCALA, MANCALA.setup(), bots, str(number), lambda: after_polls(40))
        wins += seat in outcome.winners
    assert wins > games * 0.55
