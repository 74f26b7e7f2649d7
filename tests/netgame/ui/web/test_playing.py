"""A player's own page, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from engines.registry import GAMES
from tests.support.browser import DESKTOP, PHONE
from tests.support.programs import run
from tests.support.terminal import ENTER, ESCAPE

STALLING = ("draw", "lift", "chance", "take")
HOT_SEAT = ("--seats", "human:Ana,human:Ben")
WITH_A_BOT = ("--seats", "human,bot:normal")
ONE_DEAL_FOR_FOUR = ("--seats", "human" + ",bot:normal" * 3, "--rule", "target=0")
GAMES_TO_CLICK = {
    "mancala": ((*WITH_A_BOT, "--rule", "cups=3", "--rule", "beads=3"), 0),
    "basra": (WITH_A_BOT, 17),
    "crazy-eights": (WITH_A_BOT, 19),
    "durak": ((*WITH_A_BOT, "--rule", "cards=24", "--seed", 4), 0),
    "bismarck": ((*WITH_A_BOT, "--seed", 11), 21),
    "hearts": (ONE_DEAL_FOR_FOUR, 10),
    "spades": (ONE_DEAL_FOR_FOUR, 10),
}
"""Each has its options, and how many turns in its middle are like the rest and need no clicks."""
ONE_OF_EACH_LAYOUT = ("mancala", "durak", "spades")
WATCH_ANIMATIONS = """() => {
    window.moved = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        moved.push({what: this.dataset.card ?? this.className, delay: timing.delay ?? 0});
        return animate.call(this, frames, timing);
    };
}"""


def my_turn(program):
    return program.expect("state", where=lambda state: state["to_move"] in ([0], []))


def eager_move(state, risky=()):
    return min(state["legal"], key=lambda move: (move in STALLING, move in risky))


def click_a_move(tab, state):
    """Return the move, and whether the page asked before it was made."""
    tab["#stage"].dispatch_event("click")  # It cuts short the look at a finished trick.
    tab.reach(state)
    assert set(tab.attributes("[data-move]", "data-move")) <= set(state["legal"])
    sound = set(tab.attributes(".own .pick:not([data-idle])", "data-key"))
    move = eager_move(state, [move for move in state["legal"] if not sound & set(move.split())])
    tab.make(move)
    tab[f'#stage:not([data-seq="{state["seq"]}"]), [data-line^=yes]'].wait_for()
    if is_asked := bool(tab["[data-line^=yes]"].count()):
        tab.shows("#status", "Go ahead?")
        tab.press("Yes")
    return move, is_asked


def send_a_move(program, page):
    choices = page.reach(state := my_turn(program))["layout"]["choices"]
    program.send(move := eager_move(state, [each["move"] for each in choices if each["risky"]]))
    return move


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_begun_and_ended_by_clicks(play, visit, connect, game):
    options, unseen_turns = GAMES_TO_CLICK[game]
    program, made, asked = play(game, *options), [], []
    tab = visit(program.url)
    while (state := my_turn(program))["to_move"]:
        move, is_asked = click_a_move(tab, state)
        made.append(move)
        asked.append(is_asked)
        if unseen_turns and len(made) == 2:
            with tab.away():
                page = connect(program.url)
                made += [send_a_move(program, page) for _ in range(unseen_turns)]
    assert len(asked) > 3 and any(asked) == (game == "bismarck")
    over = program.expect("over")
    assert over["reason"] == "played"
    told = ["pass" if move.startswith("pass ") else move for move in made]  # Its cards are secret.
    assert [event["move"] for event in program.seen("move") if event["seat"] == 0] == told
    tab.shows(
        "#status", over["detail"].split(".")[0].replace("Ana is", "You are").replace("Ana", "You")
    )
    expect(tab.page.get_by_role("button", name="Play again")).to_be_enabled()
    if game in ONE_OF_EACH_LAYOUT:
        tab.press("Play again")
        program.expect("answered", what="again", accepted=True)
        tab.shows("#history", "Game 2 begins")


def test_the_console_and_the_page_stay_in_step(terminal, visit):
    console = terminal("play", "mancala", *HOT_SEAT, "--ui", "console", "--ui", "web")
    console.wait_for("YOUR MOVE, Ana", "http://127.0.0.1")
    tab = visit(re.search(r"http://\S+", console.text)[0])
    tab.make("1")
    console.wait_for("1. Ana sowed cup 1", "YOUR MOVE, Ben")
    console.press("2", ENTER)
    tab.shows("#history", "2. Ben sowed cup 2")
    expect(tab.page.get_by_label("Ben's cup 2, 0 beads")).to_be_visible()
    tab.press("Undo")
    console.wait_for("1 move taken back")
    console.press("\x19")
    tab.shows("#history", "1 move played again")
    tab.say("from the page")
    console.wait_for("from the page")
    console.press("say from the console", ENTER)
    tab.shows("#chat", "from the console")
    tab.press("Rules")
    tab.shows("dialog", "beads")
    console.press(ESCAPE)
    console.wait_for("Back to the table")
    console.press("\x03")
    assert console.wait_for_exit() == 0
    tab.shows("#status", "netgame has stopped. The game is saved.")
    expect(tab["[data-move]"]).to_have_count(0)


def test_a_reload_in_mid_game_brings_back_the_hand_the_history_and_the_chat(play, visit):
    program = play("basra")
    tab = visit(program.url)
    tab.reach(state := my_turn(program))
    tab.make(state["legal"][0])
    tab.reach(state := my_turn(program))
    tab.say("back soon")
    tab.shows("#chat", "back soon")
    history = tab["#history p"].all_text_contents()
    tab.page.reload()
    tab.reach(state)
    assert tab.hand == state["view"]["hands"][0]
    assert tab["#history p"].all_text_contents() == history
    assert tab["#chat p"].all_text_contents() == ["Ana back soon"]
    tab.make(state["legal"][0])
    program.expect("move", seat=0, move=state["legal"][0])


def test_a_game_is_played_by_keyboard_alone_and_a_fourth_card_is_refused(play, visit, axe):
    program = play("bismarck", "--seats", "human,bot:easy")
    tab = visit(program.url)
    tab.reach(state := my_turn(program))
    hand, keys = state["view"]["hands"][0], tab.page.keyboard
    for key in ["ArrowRight", "Space", "Escape", *["ArrowRight", "Space"] * 3]:
        keys.press(key)
    assert tab.attributes(".hand [aria-pressed=true]", "data-key") == hand[1:4]
    for key in ["ArrowRight", "Space", "ArrowLeft"]:
        keys.press(key)
    tab.shows("#refusal", "one card too many")
    assert tab.attributes(".hand [aria-pressed=true]", "data-key") == hand[1:4]
    axe(tab)
    for key in ["Tab", "Tab", "Tab", "Enter"]:
        keys.press(key)
    program.expect("move", seat=0, move=f"set {' '.join(hand[1:4])}")
    tab.reach(my_turn(program))
    expect(tab[".hand :focus"]).to_have_count(1)
    keys.press("Control+z")
    program.expect("answered", what="undo", accepted=True)


@pytest.mark.parametrize("table", ["mancala --rule cups=8", "durak --players 5"])
def test_everything_is_on_the_screen_and_has_a_name(play, visit, table):
    program = play(*table.split())
    tab = visit(program.url, PHONE)
    tab.reach(my_turn(program))
    assert_all_is_seen_and_named(tab, PHONE)
    tab.resize(DESKTOP["viewport"])
    assert_all_is_seen_and_named(tab, DESKTOP)


def assert_all_is_seen_and_named(tab, screen):
    width, height = screen["viewport"].values()
    parts = "main :is(.pit, .card, .plate, button:not([hidden])), nav button:not(#leave-lessons)"
    boxes = tab[parts].evaluate_all("all => all.map(e => e.getBoundingClientRect().toJSON())")
    assert boxes
    for box in boxes:
        assert box["width"] and box["height"]
        assert 0 <= box["x"] <= width - box["width"] and 0 <= box["y"] <= height - box["height"]
    assert tab["#stage"].evaluate("e => e.scrollHeight - e.clientHeight") <= 1
    outline = tab["body"].aria_snapshot()
    assert not re.search(r"- (button|img|group|textbox)( \[.*\])?:?$", outline, re.MULTILINE), (
        outline
    )
    assert re.search(r"cup 1, 4 beads: Sow cup 1|of (clubs|diamonds|hearts|spades)", outline)


@pytest.mark.parametrize("motion", [True, False])
def test_beads_are_sown_one_by_one_unless_motion_is_reduced(play, visit, motion):
    program = play("mancala", *HOT_SEAT)
    tab = visit(program.url, motion=motion)
    tab.reach(program.expect("state"))
    tab.page.evaluate(WATCH_ANIMATIONS)
    tab.make("3")
    tab.reach(state := program.expect("state"))
    delays = [move["delay"] for move in tab.page.evaluate("moved")]
    assert delays == sorted(set(delays)) and len(delays) == 4 * motion
    beads = tab[".pit"].evaluate_all("all => all.map(e => e.querySelectorAll('.bead').length)")
    view = state["view"]
    assert beads == [n for seat in (0, 1) for n in (view["stores"][seat], *view["cups"][seat])]


def test_cards_move_when_they_are_dealt_played_and_captured(play, visit):
    program = play("basra", "--seats", "human,bot:normal")
    tab = visit(program.url, motion=True, script=f"({WATCH_ANIMATIONS})()")
    tab.reach(state := my_turn(program))

    def moved():
        return {move["what"] for move in tab.page.evaluate("moved")}

    assert {*state["view"]["hands"][0], *state["view"]["floor"], "card back"} <= moved()
    while not state["view"]["captured"][0]:
        floor = state["view"]["floor"]
        card = max(state["legal"], key=lambda card: card[:-1] in [other[:-1] for other in floor])
        tab.page.evaluate("moved.length = 0")
        tab.make(card)
        taken = set(floor) - set(program.expect("state")["view"]["floor"])
        tab.reach(state := my_turn(program))
        assert {card, *taken} <= moved()
    assert taken


def test_hints_unfold_into_replies_and_a_refused_line_stays_in_the_box(play, visit):
    program = play("mancala", "--rule", "cups=3", "--rule", "beads=2")
    tab = visit(program.url)
    tab.press("Hints")
    expect(tab["button.hint"]).to_have_count(3)
    best = run("analyse", "mancala", "--rule", "cups=3", "--rule", "beads=2", "--json").stdout
    assert f'"moves": [{{"move": "{tab.attributes("button.hint", "data-key")[0]}"' in best
    tab.press(tab['.hint[data-key="3"]'])
    expect(tab['.hint[data-key^="3 "]']).to_have_count(3)
    tab.shows('.hint[data-key="3 1"]', "Basil")
    tab.press("Look less far")
    tab.press(tab['.hint[data-key="3"]'])
    expect(tab["button.hint"]).to_have_count(3)

    tab.say("/9")
    tab.shows("#refusal", "cup")
    expect(tab.page.get_by_label("Message")).to_have_value("/9")


def test_the_curtain_hides_each_hand_and_falls_after_a_move_with_nothing_dealt_again(play, visit):
    program = play("basra", *HOT_SEAT)
    tab, state = visit(program.url, motion=True), program.expect("state")

    def lift_for(name, hand):
        tab.shows(".curtain", f"Pass to {name}")
        frames = "".join(tab.frames)
        assert not tab.hand and not [card for card in hand if f'"{card}"' in frames]
        tab.press("Show my cards")
        expect(tab[".hand [data-card]"]).to_have_count(4)
        assert tab.hand == hand

    lift_for("Ana", hand := state["view"]["hands"][0])
    tab.press(tab[".felt .centre"])
    tab.page.evaluate(WATCH_ANIMATIONS)
    tab.make(card := state["legal"][0])
    tab.shows(".curtain", "Pass to Ben")
    assert set(tab.page.evaluate("moved.splice(0).map(move => move.what)")) & set(hand) == {card}
    lift_for("Ben", program.expect("state")["view"]["hands"][1])
    assert tab.page.evaluate("moved") == []


def test_a_replay_is_stepped_through_and_played_on_from(start, visit):
    played = start("play", "mancala", *HOT_SEAT)
    played.send("1", "2")
    game = played.expect("joined")["id"]
    played.finish()
    program = start("replay", game, "--ui", "web")
    tab = visit(program.expect("web")["url"], motion=True)
    tab.shows("#steps", "1 of 3")
    for _ in range(2):
        tab.page.keyboard.press("ArrowRight")
    tab.shows("#status", "2. Ben sowed cup 2")
    tab.page.keyboard.press("ArrowLeft")
    tab.shows("#status", "1. Ana sowed cup 1")
    tab.press("Play on from here")
    tab.shows("#status", "Your move")
    tab.shows("#history", "1. Basil sowed cup 1")


def test_an_open_page_goes_on_to_the_next_table(play, visit):
    program = play("durak")
    tab = visit(program.url, motion=True)
    tab.shows("body", "Durak")
    for game in ("basra", "mancala"):
        program.send("resign", f"next {game} with me, bot")
        program.expect("joined", game=game)
        state = program.expect("state", to_move=[0])
        tab.shows("header", game.capitalize())
        tab.reach(state)
        tab.make(state["legal"][0])
        program.expect("move", seat=0, move=state["legal"][0])
    assert len(program.seen("web")) == 1
