import json

import pytest

from engines.registry import GAMES, bots_of
from netgame.study.arena import Arena, Standing
from tests.support.programs import events_of, run


def test_results_are_in_the_order_of_the_seats_and_a_seed_repeats_them():
    args = (
        "arena",
        "durak",
        "--seats",
        "bot:random,bot:normal",
        "--games",
        40,
        "--seed",
        1,
        "--json",
    )
    first, second = (json.loads(run(*args).stdout) for _ in "12")
    weak, strong = first["results"]
    assert first == second and first["games"] == 40
    assert (weak["bot"], strong["bot"]) == ("random", "normal") and strong["wins"] > 30
    assert (weak["wins"], weak["draws"]) == (strong["losses"], strong["draws"])
    assert strong["interval"][0] < strong["score"] <= strong["interval"][1]


def test_each_deal_is_played_in_every_rotation():
    game = GAMES["mancala"]
    arena = Arena("mancala", game.setup(rules={"cups": 1, "beads": 2}), ["random", "random"], 0, 0)
    (deal, points), (same_deal, turned), (next_deal, _) = map(arena.play, range(3))
    assert deal == same_deal != next_deal and points == turned[::-1] and points != turned


def test_intervals():
    sweep = Standing.of([(n, [1.0]) for n in range(10)], 0)
    assert sweep.interval == pytest.approx((0.722, 1.0), abs=0.001)
    paired = Standing.of([(n // 2, [float(n % 4 != 3)]) for n in range(200)], 0)
    assert (paired.wins, paired.score) == (150, 0.75)
    assert paired.interval == pytest.approx((0.701, 0.799), abs=0.001)


def test_a_terminal_gets_a_progress_bar_and_a_table(terminal):
    screen = terminal("arena", "basra", "--seats", "bot:easy,bot", "--games", 10)
    assert screen.wait_for_exit() == 0
    assert (
        "#] 10 of 10" in screen.text and "95% interval" in screen.text and "normal" in screen.text
    )


def test_only_bots_play():
    assert run("arena", "mancala", "--seats", "human,bot").returncode == 2


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_level_plays_at_a_table(game):
    assert set(bots_of(game)) == {"random", "easy", "normal", "hard"}
    tables = [["--seats=bot:easy,bot:hard"], ["--seats=bot,bot:random"]]
    if 2 not in game.variant_of(game.setup()).players:
        tables = [["--seats=bot:easy,bot:hard,bot,bot:random", "--rule=target=0"]]
    for table in tables:
        result = run("play", game.name, *table, "--think", 0.005, "--seed", 1, "--ui", "json")
        assert events_of(result, "over")[0]["reason"] == "played"


def test_a_win_that_every_seat_shares_counts_as_a_draw():
    arena = Arena("crazy-eights", GAMES["crazy-eights"].setup(), ["random", "random"], 0, 0)
    points = [arena.play(number)[1] for number in range(60)]
    assert [0.5, 0.5] in points and all(sum(game) == 1 for game in points)
