"""On a small phone, upright or on its side, a player sees all that they need and can tap it."""

import pytest

from engines.registry import GAMES
from netgame.language import codes
from tests.support.browser import PHONE, by_suit
from tests.support.crowded import CROWDED
from tests.support.knocking import VIA, knock

SIZES = [(360, 640), (360, 740), (740, 360), (640, 360)]
SEVEN = "--seats", "human" + ",bot:random" * 6
FINGER_PX = 24
"""The least that WCAG 2.2 allows for a target."""
TO_SEE = (
    ".name, .note, .size, .count, #facts li, .centre .label, .slot:has([data-card]), "
    "#status, #turn:not(:empty), #totals"
)
TO_TAP = ".hand .slot, main button:not([hidden]), .cup, #menu"
FAULTS = """async ([toSee, toTap, fingerPx]) => {
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    const [faults, frames] = [[], "#stage, #bar, #knock, header, .content, dialog"];
    const blame = (e, what) => faults.push(`${e.ariaLabel ?? e.textContent} ${what}`);
    const isInside = (a, b) =>
        Math.min(a.left - b.left, a.top - b.top, b.right - a.right, b.bottom - a.bottom) > -1;
    const screen = {left: 0, top: 0, right: innerWidth, bottom: innerHeight};
    for (const e of document.querySelectorAll(`${toSee}, ${toTap}`)) {
        if (e.matches(".size") && !e.offsetParent) continue;  // An open hand needs no count.
        const box = e.getBoundingClientRect(), frame = e.closest(frames);
        if (!box.width || !isInside(box, screen) || !isInside(box, frame.getBoundingClientRect())) {
            blame(e, "is off the screen");
            continue;
        }
        const isWords = !e.matches(".slot, .cup");
        if (isWords && e.scrollWidth > e.clientWidth + 1) blame(e, "is cut short");
        const isCovered = [0.2, 0.8].some(x => [0.2, 0.8].some(y => {
            const top = document.elementFromPoint(box.x + x * box.width, box.y + y * box.height);
            return !e.contains(top) && !top.contains(e) && !e.matches(".count, .pile .slot");
        }));
        if (isCovered) blame(e, "is covered");
        if (e.matches(toTap) && Math.min(box.width, box.height) < fingerPx - 0.1) {
            blame(e, `is only ${box.width} by ${box.height}`);
        }
    }
    const parts = "#stage :is(.plate, #facts li, .pile, .hand, .laid, #totals, #last-trick)";
    const apart = [...document.querySelectorAll(parts)];
    for (const [n, one] of apart.entries()) {
        for (const other of apart.slice(n + 1)) {
            const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (across > 1 && down > 1) blame(one, `lies on ${other.textContent}`);
        }
    }
    return faults;
}"""
BEARINGS = """names => {
    const middle = (e) => {
        const {x, y, width, height} = e.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    };
    const [x, y] = middle(document.querySelector(".hand"));
    return names.map(name => {
        const [across, down] = middle(document.querySelector(`.seat[aria-label="${name}"]`));
        return Math.atan2(across - x, y - down);
    });
}"""
CONTRASTS = """plates => plates.flatMap(plate => {
    const light = (colour) => {
        const [r, g, b] = colour.match(/[\\d.]+/g).map(n => ((n / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const ground = light(getComputedStyle(plate).backgroundColor);
    return [...plate.querySelectorAll(".name, .facts, .note")].map(words => {
        const ink = light(getComputedStyle(words).color);
        return Math.max(ink / ground, ground / ink);
    });
})"""


def each_size(tab, sizes=SIZES):
    for width, height in sizes:
        tab.page.set_viewport_size({"width": width, "height": height})
        yield f"at {width}x{height}"


def faults(tab, to_see=TO_SEE, to_tap=TO_TAP):
    return tab.page.evaluate(FAULTS, [to_see, to_tap, FINGER_PX])


def test_every_game_has_a_crowded_table_with_its_most_players():
    for name, game in GAMES.items():
        assert CROWDED[name].players == max(max(each.players) for each in game.variants.values())


@pytest.mark.parametrize("name", CROWDED)
def test_a_crowded_table_shows_all_that_a_player_needs(start, visit, name):
    crowded = CROWDED[name]
    program = start("play", *crowded.arguments, "--ui", "web")
    url, state = program.expect("web")["url"], crowded.reach(program)
    tab = visit(url, PHONE)
    tab.reach(state)
    seat, names, hands = state["seat"], state["names"], state["view"].get("hands")
    for size in each_size(tab, SIZES[::-1]):  # The languages are tried on the smallest upright one.
        assert faults(tab) == [], size
        shown = tab["#stage"].inner_text().lower()
        assert [words for words in crowded.words if words not in shown] == [], size
        assert tab[".plate[data-due]"].count() == len(state["to_move"])
        if hands:
            is_by_suit = "trick" in state["view"]
            assert tab.hand == (by_suit(hands[seat]) if is_by_suit else hands[seat])
            bearings = tab.page.evaluate(BEARINGS, [*names[seat + 1 :], *names[:seat]])
            assert bearings == sorted(bearings), f"the seats are not clockwise {size}"
    for code in codes()[1:]:
        tab.speak(code)
        assert faults(tab) == [], code


def test_a_game_of_seven_ends_with_its_score_its_winners_and_the_next_games_form_in_view(
    play, visit
):
    program = play("party", *SEVEN)
    tab = visit(program.url, PHONE)
    program.send("resign")
    tab["#tally"].wait_for()
    for size in each_size(tab):
        assert faults(tab, "#tally p:nth-child(-n + 7), #status", "#bar button, #menu") == [], size
        assert min(tab[".plate[data-winner]"].evaluate_all(CONTRASTS)) >= 4.5, size

    tab.press("Next game")
    tab.page.get_by_label("Seat 7").focus()
    assert faults(tab, "#dialog-title", "#evening :focus, #start button") == []
    tab.page.set_viewport_size({"width": 1280, "height": 800})
    assert faults(tab, "#evening label", "#evening select, #start button") == []


def test_the_buttons_for_a_lifted_card_are_all_in_reach(play, visit):
    program = play("crazy-eights", "--variant", "classic", "--players", 2, "--deck", "8C")
    tab = visit(program.url, PHONE)
    for size in each_size(tab):
        tab['.hand button[data-key="8C"]'].dispatch_event("click")
        tab.shows("#moves", "Diamonds")
        assert faults(tab, ".name", "#bar button") == [], size
        tab.page.keyboard.press("Escape")


def test_a_knock_hides_nothing_that_a_player_needs(start_host, start, visit):
    ana = start_host(*VIA, "--seats", "human,bot", "--clock", 600, "--ui", "web")
    tab = visit(ana.expect("web")["url"], PHONE)
    tab.reach(ana.expect("state"))
    for name in ("Bartholomew", "Eve"):
        knock(start, ana.address, name)
    tab.shows("#knock", "+1 more")
    tab.shows("#turn", "left")
    for size in each_size(tab):
        assert faults(tab, f"{TO_SEE}, #knock p", f"{TO_TAP}, #knock button") == [], size
