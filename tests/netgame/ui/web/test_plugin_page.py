"""The card game in docs/extending.md, in Chromium."""

from tests.engines.packages import install_whist
from tests.support.browser import PHONE


def test_another_packages_card_game_is_drawn_and_played_by_taps(tmp_path, play, visit):
    program = play(
        "german-whist", "--seats", "human,bot:thrifty", env=install_whist(tmp_path / "site")
    )
    tab, made = visit(program.url, PHONE), []
    for _ in range(3):
        state = program.expect("state", to_move=[0])
        tab.reach(state)
        view = state["view"]
        assert sorted(tab.hand) == sorted(view["hands"][0])
        shown = {*view["hands"][0], *view["trick"], view["top"]} - {None}
        assert set(filter(None, tab.attributes("#stage [data-card]", "data-card"))) == shown
        made.append(state["legal"][0])
        tab.make(made[-1])
    assert program.expect("state", to_move=[0])["view"]["stock"] == 20
    assert [event["move"] for event in program.seen("move") if event["seat"] == 0] == made
    tab.shows("#history", "took it.")
