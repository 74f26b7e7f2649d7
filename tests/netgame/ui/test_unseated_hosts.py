"""What is offered about hosts and removals agrees with what is accepted."""

from netgame.table.commands.screen import listing
from tests.support.screens import Screen
from tests.support.survival import seated_world


def removals(screen):
    return [line for line in screen.in_menu if line.startswith("remove")]


def with_latecomer():
    world = seated_world("mancala", "house", guests=1)
    cleo = world.join("Cleo", waits=True)
    world.settle()
    return world, Screen(world.host), Screen(cleo)


def test_the_room_is_handed_to_someone_without_a_seat():
    world, ana, cleo = with_latecomer()
    assert not cleo.table.people and "handover Cleo" in ana.in_menu
    assert not ana.type("handover Cleo")
    assert world.run(20, until=lambda: cleo.table.is_host)


def test_someone_who_sat_out_is_offered_the_room_that_its_host_has_left():
    world, ana, cleo = with_latecomer()
    assert "- takeover" in listing(cleo.table) and "- takeover" not in listing(ana.table)
    assert "takeover" not in cleo.in_menu
    ana.type("resign"), ana.type("yes")
    world.settle()
    world.host.perform(world.host.peer.leave(world.now))
    assert world.run(20, until=lambda: cleo.table.is_cut_off)
    assert "Type takeover to open the room again" in cleo.status
    assert "takeover" in cleo.replies and not cleo.type("takeover")
    assert world.run(20, until=lambda: cleo.table.is_host)


def test_in_mid_game_everyone_who_can_be_removed_has_a_button_and_a_refusal_names_them():
    world, ana, cleo = with_latecomer()
    assert removals(ana) == ["remove seat 2", "remove Cleo"]
    assert not removals(cleo) and cleo.type("remove Ana")
    for text in ("remove seat 1", "remove Zed"):
        assert ana.type(text).endswith(" or Cleo.")
    assert not ana.type("remove Cleo")
    world.run(1)
    assert removals(ana) == ["remove seat 2"]
