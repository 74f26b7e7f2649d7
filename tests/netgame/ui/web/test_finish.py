"""What makes the page pleasant: focus, steady controls, explanations, settings and axe's check."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, Finger

HOT_SEAT = ("--seats", "human:Ana,human:Ben")


def test_mancala_keeps_its_focus_its_look_ahead_and_its_keys(play, visit, axe):
    program = play("mancala", *HOT_SEAT, "--rule", "cups=3", "--rule", "beads=2")
    tab = visit(program.url)
    tab.reach(program.expect("state"))
    tab.shows("#stage", "Ben")
    tab.press("Hints")
    row = tab['button.hint[data-key="3"]']
    key = Finger(tab.page, "Enter").aim(row)
    for is_open in ("true", "false"):
        key.press()
        expect(row).to_have_attribute("aria-expanded", is_open)
        expect(row).to_be_focused()
    tab.page.keyboard.press("ArrowDown")
    expect(tab["#hints-pane :focus"]).to_have_count(1)
    further = tab.page.get_by_role("button", name="Look further")
    further.evaluate("button => { window.kept = button; }")
    tab.press(further)
    tab.shows("#hints", "ahead")
    assert further.evaluate("button => button === window.kept")
    axe(tab)

    tab["#redo"].dispatch_event("click")
    tab.shows("#refusal", "redo")
    tab.page.keyboard.press("2")
    assert program.expect("move")["move"] == "2"


def test_a_double_click_is_one_action_and_no_error(play, visit):
    program = play("mancala", *HOT_SEAT)
    tab = visit(program.url)
    tab.reach(program.expect("state"))
    for target in ('[data-move="1"]', "#undo"):
        tab[target].dblclick()
        tab.reach(program.expect("state"))
        expect(tab["#refusal"]).to_be_empty()
    assert len(program.seen("move")) == len(program.seen("answered")) == 1


def test_a_replays_controls_never_shift(start, visit):
    played = start("play", "mancala", *HOT_SEAT)
    played.send(*"3121", "resign")
    game = played.expect("joined")["id"]
    played.finish()
    tab = visit(start("replay", game, "--ui", "web").expect("web")["url"], PHONE)
    tab.shows("#steps", "1 of 5")
    for screen in (PHONE, DESKTOP):
        tab.resize(screen["viewport"])
        tab.page.keyboard.press("End")
        back, boxes = tab['[data-line="back"]'], []
        for position in range(5, 0, -1):
            tab.shows("#steps", f"{position} of 5")
            boxes.append(back.bounding_box())
            back.dispatch_event("click")
        assert boxes == boxes[:1] * 5


def test_a_phone_gets_its_own_help_an_unread_count_and_settings_that_last(start_host, visit, axe):
    host = start_host("--seats", "human,web", game="durak")
    url = host.expect("web")["url"]
    tab = visit(url, PHONE)
    tab.page.get_by_label("Your name").wait_for()
    axe(tab)
    tab.sit("Ben")
    tab[".hand [data-card]"].first.wait_for()
    host.send("say one", "say two")
    tab.shows("#unread", "2")
    axe(tab)
    tab.press("Menu")
    groups = tab.attributes("dialog [data-group]", "data-group")
    assert groups == ["help", "game", "people", "settings", "leave"], "an empty group is left out"
    tab.press(tab['dialog [data-group="help"]'])
    axe(tab)
    tab.press("Help")
    tab.shows("#dialog", "How to play Durak")
    assert not [word for word in ("/close", "Ctrl", "cup") if word in tab["#dialog"].inner_text()]
    tab.press("Close")
    tab.open_menu("settings")
    tab.page.get_by_label("Suits").select_option("four colours")
    axe(tab)
    tab.page.reload()
    tab["body[data-four-colours]"].wait_for()
    refused = visit(f"{url}x", PHONE)
    refused.shows("#status", "This link opens nothing here")
    axe(refused)
    refused.page.goto(url.replace("#", ""))
    refused.shows("main", "the host can")
    axe(refused)


def test_the_lobby_and_the_evenings_sheet_pass_axe(start_host, visit, axe):
    host = start_host("--seats", "human,web,remote", "--ui", "web", "--door", game="egyptian")
    tab = visit(host.expect("web", seat=None)["url"])
    tab["#stage svg"].first.wait_for()
    axe(tab)
    tab.say("/standings")
    tab["#evening"].wait_for()
    axe(tab)


def test_the_stock_can_be_tapped_and_a_deal_waits_to_be_read(play, visit, axe):
    options = ("--variant", "classic", "--players", 2, "--rule", "target=200")
    program = play("crazy-eights", *options, "--seats", "human:Ana,bot:random")
    tab = visit(program.url, PHONE)
    state = program.expect("state", to_move=[0])
    tab.reach(state)
    tab.press(tab['.centre [data-move="draw"]'])
    program.expect("move", seat=0, move="draw")
    with tab.away():
        while (event := program.expect("state", "deal"))["event"] == "state":
            if event["to_move"] == [0]:
                program.send(event["legal"][0])
    assert all(all(hand) for hand in event["view"]["hands"]) and event["tally"]
    tab["#tally"].wait_for()
    expect(tab['[data-line="go"]']).to_be_in_viewport()
    axe(tab)
    tab.press(tab['[data-line="go"]'])
    expect(tab["#tally"]).to_have_count(0)


def test_people_sit_round_the_table_in_playing_order_with_names_told_apart(play, visit, axe):
    names = [f"Bartholomew the {nth}" for nth in ("1st", "2nd", "3rd")]
    seats = ",".join(["human:Ana", *(f"human:{name}" for name in names)])
    program = play("egyptian", "--seats", seats, "--open-hands")
    tab = visit(program.url)
    tab.reach(program.expect("state"))
    left, top, right = (tab[f'.seat[aria-label="{name}"]'].bounding_box() for name in names)
    assert left["x"] < top["x"] < right["x"] and top["y"] < min(left["y"], right["y"])
    tab.shows(".edge.top", "partner")
    axe(tab)
    tab.page.set_viewport_size(PHONE["viewport"])
    is_whole = "all => all.map(name => name.scrollWidth <= name.clientWidth)"
    assert tab[".seat .name"].evaluate_all(is_whole) == [True] * 3
