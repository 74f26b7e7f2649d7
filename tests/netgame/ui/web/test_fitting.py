"""On the smallest phones, nothing cuts off the hand, and a lifted card covers no words."""

from tests.support.browser import PHONE
from tests.support.crowded import CROWDED

SMALLEST = PHONE | {"viewport": {"width": 320, "height": 640}, "locale": "ru"}
ON_ITS_SIDE = {"width": 640, "height": 320}
SETTLE = "await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));"
OUT_OF_VIEW = f"""async (selector) => {{
    {SETTLE}
    const all = [...document.querySelectorAll(selector)];
    if (!all.length) return ["there is nothing to see"];
    const bar = document.querySelector("#bar").getBoundingClientRect();
    return all.filter(e => {{
        const box = e.getBoundingClientRect();
        const frame = e.closest("#stage, #bar").getBoundingClientRect();
        const floor = e.closest("#stage") && bar.width === innerWidth ? bar.top : innerHeight;
        return box.top < frame.top - 1 || box.bottom > Math.min(frame.bottom, floor) + 1;
    }}).map(e => e.dataset.card ?? e.textContent);
}}"""
UNDER_LIFTED_CARDS = f"""async () => {{
    {SETTLE}
    const RING_PX = 3, lifted = document.querySelector("[aria-pressed=true] > .card");
    const top = lifted.getBoundingClientRect().top - RING_PX;
    if (top > lifted.parentNode.getBoundingClientRect().top - 2 * RING_PX) return ["it lies flat"];
    return [...document.querySelectorAll(".own :is(.label, .plate)")]
        .filter(e => e.getBoundingClientRect().bottom > top + 0.5).map(e => e.textContent);
}}"""
REFUSE = """async (words) =>
    (await import("./static/main.js")).modules["bar.js"].showRefusal(words, [])"""
LONG_REFUSAL = "Эту карту положить нельзя. Сыграйте карту постарше или возьмите все карты со стола."
EVERYTHING = ".felt :is(.card, .plate, .label), #bar button"


def out_of_view(tab, selector):
    return tab.page.evaluate(OUT_OF_VIEW, selector)


def crowded_table(start, visit, name, is_played_out=False):
    program = start("play", *CROWDED[name].arguments, "--ui", "web")
    url, state = program.expect("web")["url"], CROWDED[name].reach(program)
    while is_played_out and state["to_move"]:
        program.send(state["legal"][0])
        state = program.expect("state")
    tab = visit(url, SMALLEST)
    tab[".felt"].wait_for()
    return tab


def test_a_crowded_table_and_a_refusal_take_the_historys_room_and_give_it_back(start, visit):
    tab = crowded_table(start, visit, "bismarck")
    assert out_of_view(tab, EVERYTHING) == []
    height = tab["main"].bounding_box()["height"]
    tab.page.evaluate(REFUSE, LONG_REFUSAL)
    assert out_of_view(tab, f"{EVERYTHING}, #refusal") == []
    assert tab["main"].bounding_box()["height"] > height
    tab.page.evaluate(REFUSE, "")
    assert out_of_view(tab, EVERYTHING) == []
    assert tab["main"].bounding_box()["height"] == height


def test_a_table_that_cannot_fit_shows_the_hand_and_a_lifted_card_covers_no_label(start, visit):
    tab = crowded_table(start, visit, "basra")
    for size in (SMALLEST["viewport"], PHONE["viewport"], ON_ITS_SIDE):
        tab.page.set_viewport_size(size)
        assert out_of_view(tab, ".hand .card") == [], size
        tab['.hand [aria-pressed="false"]'].first.dispatch_event("click")
        assert tab.page.evaluate(UNDER_LIFTED_CARDS) == [], size
        tab.page.keyboard.press("Escape")
    assert out_of_view(tab, ".plate"), "this screen should be too low for the whole table"


def test_a_final_score_and_its_review_leave_the_whole_table_in_view(start, visit):
    tab = crowded_table(start, visit, "spades", is_played_out=True)
    assert out_of_view(tab, "#tally p, .score-sheet, .plate, #bar button") == []

    tab.press(tab['#replies [data-line="review"]'])
    tab['[data-line="start"]'].dispatch_event("click")
    tab[".hand .slot:nth-child(13)"].wait_for()
    assert out_of_view(tab, EVERYTHING) == []
