"""Solved endings, against a plain search of every legal move."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engines.bots.duel import play_game
from engines.bots.rollouts import result_for
from engines.durak import ending
from engines.plain_deck import PlainDeck
from engines.registry import GAMES
from tests.support.bots import stop_after
from tests.support.games import changed

CASES = [
    ("durak", "podkidnoy", 2, {}),
    ("durak", "perevodnoy", 2, {}),
    ("durak", "house", 2, {"cards": 24}),
    ("durak", "podkidnoy", 2, {"cards": 24, "first-bout": 5}),
    ("durak", "perevodnoy", 3, {"cards": 24}),
    ("durak", "perevodnoy", 4, {"cards": 24, "teams": 1, "first-bout": 5}),
    ("basra", "house", 2, {}),
    ("basra", "egyptian", 2, {"target": 0}),
    ("crazy-eights", "house", 2, {}),
]
MOST_CARDS = {"durak": 6, "basra": 6, "crazy-eights": 9}
GAMES_A_CASE = 6


def never():
    return False


def two_left_with_no_stock(position):
    return not position.stock and len(getattr(position, "still_in", position.hands)) == 2


def choices(name, setup, seed):
    """Each turn with a choice in a game of mostly sensible moves, and all the cards."""
    game, deck, seen = GAMES[name], PlainDeck(Random(seed)), []

    def noting(sight, rng, should_stop):
        if not sight.state.position.stock and len(sight.legal) > 1:
            seen.append(replace(sight, past=tuple(sight.past)))
        if rng.random() < 0.15:
            return rng.choice(sight.legal)
        return game.bots["normal"](sight, rng, should_stop)

    play_game(game, setup, [noting] * setup.players, str(seed), lambda: never, deck)
    return seen, deck.cards


def in_play(position):
    return sum(map(len, position.hands)) + len(getattr(position, "on_table", ()))


class PlainSearch:
    """Minimax on the rules themselves. A value is the result, and then any lead in points."""

    def __init__(self, name, seat, cards):
        self.name, self.seat, self.cards, self.seen = name, seat, cards, {}

    def values(self, state, mover):
        legal = state.legal(mover, self.cards)
        return {move.text: self.value(state.apply(mover, move)) for move in legal}

    def value(self, state):
        if state.request:
            end, seat = state.answered(self.cards).position, self.seat
            lead = end.totals[seat] - end.totals[1 - seat] if self.name == "basra" else 0
            return (result_for(end, seat) if end.outcome.losers else 0.5), lead
        if (key := self.key(state)) not in self.seen:
            [mover] = state.to_move
            better = max if mover == self.seat else min
            self.seen[key] = better(self.values(state, mover).values())
        return self.seen[key]

    def key(self, state):
        if self.name != "durak":
            return state.digest()
        s = state.position
        hands, table = tuple(map(frozenset, s.hands)), frozenset(s.table)
        return hands, table, s.attacker, s.taking, s.passed, s.idle_bouts, bool(s.discard)


@cache
def endings(case):
    """Small endings, each with its search and the true value of every move."""
    name, variant, players, rules = CASES[case]
    found = []
    for seed in range(200):
        seen, cards = choices(name, GAMES[name].setup(variant, players, rules), seed)
        small = [
            sight
            for sight in seen
            if two_left_with_no_stock(sight.state.position)
            and in_play(sight.state.position) <= MOST_CARDS[name]
        ]
        searches = [PlainSearch(name, seat, cards) for seat in range(players)]
        for sight in small[:3]:
            if name == "durak" and sight.state.position.rules.deflecting:
                # Cards can go to and fro. Near the limit, a plain search can follow that to a draw.
                sight = replace(sight, state=changed(sight.state, idle_bouts=47))
            search = searches[sight.seat]
            found.append((sight, search, search.values(sight.state, sight.seat)))
        if seed >= GAMES_A_CASE and any(len(set(truth.values())) > 1 for *_, truth in found):
            return found
    raise AssertionError("no ending where the choice matters")


@pytest.fixture(params=range(len(CASES)), ids=lambda n: "-".join(map(str, CASES[n][:3])))
def case(request):
    return GAMES[CASES[request.param][0]], endings(request.param)


def test_a_hint_proves_what_a_plain_search_finds(case):
    game, positions = case
    for sight, _, truth in positions:
        moves = game.adviser(sight, Random(0), never, None).moves
        level = 1 if game.name == "crazy-eights" else 0.5  # There, a level finish is a shared win.
        scores = {move: level if result == 0.5 else result for move, (result, _) in truth.items()}
        assert {m.move: m.score for m in moves if m.exact} == scores
        values = [truth[m.move] for m in moves]
        assert values == sorted(values, reverse=True)
        assert [m.tied for m in moves] == [value == values[0] for value in values]
        assert all(m.makeup.startswith("Proved") and not m.noise for m in moves)


def test_hard_plays_a_best_move(case):
    game, positions = case
    for sight, _, truth in positions:
        assert truth[game.bots["hard"](sight, Random(0), never).text] == max(truth.values())


def test_the_line_shown_against_a_played_move_is_best_play_on_both_sides(case):
    game, positions = case
    for sight, search, truth in positions:
        line = game.adviser(sight, Random(0), never, None, sight.legal[-1]).moves[0].line
        state = sight.state
        for text in line:
            [mover] = state.to_move
            state = state.apply(mover, state.read(mover, text, search.cards))
            assert search.value(state) == max(truth.values())
        assert state.request or len(line) == 10


def test_an_ending_that_is_cut_short_does_not_pass_for_known(monkeypatch):
    monkeypatch.setattr(ending, "_POSITIONS_A_SLICE", 20)
    durak = GAMES["durak"]
    seen, _ = choices("durak", durak.setup("house", 2), 1)
    sight = max(seen, key=lambda sight: min(map(len, sight.state.position.hands)))
    moves = durak.adviser(sight, Random(0), stop_after(0), None).moves
    unproved = [move for move in moves if not move.exact]
    assert unproved and all(0.25 < m.score < 0.75 and m.noise == 1 for m in unproved)


def test_a_deal_that_does_not_end_the_game_is_solved_but_not_called_won():
    basra = GAMES["basra"]
    seen, _ = choices("basra", basra.setup("egyptian", 2, {"target": 150}), 0)
    moves = basra.adviser(seen[2], Random(0), never, None).moves
    assert all("ends the deal" in m.makeup and not m.exact and 0 < m.score < 1 for m in moves)
