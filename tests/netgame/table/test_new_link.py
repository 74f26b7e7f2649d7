"""A guest does not know who is away until its host's first heartbeat on a link."""

from netgame.table.parsing import parse
from netgame.view.pacing import ready_for_script
from protocol.node import messages
from tests.support.screens import Screen
from tests.support.survival import seated_world


def test_a_stand_in_is_not_refused_as_needless_before_the_host_has_said_who_is_away():
    world = seated_world("crazy-eights", "house")
    ana, ben, cleo = world.nodes
    screen, line = Screen(ben), parse("standin")
    cleo.die(quietly=False)
    world.drop_if = lambda node, message: isinstance(message, messages.Heartbeat)
    for end in list(ben.ends.values()):
        end.cut()
    assert world.run(1, until=lambda: screen.table.is_cut_off)
    assert world.run(2, until=lambda: not screen.table.is_cut_off)
    assert not ready_for_script(screen.table, line)
    assert "yet to say who is away" in screen.type("standin")

    world.drop_if = None
    assert world.run(2, until=lambda: ready_for_script(screen.table, line))
    assert not screen.type("standin")
    assert world.run(1, until=lambda: ana.peer.log.match.request)
