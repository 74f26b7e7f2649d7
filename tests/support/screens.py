"""A table and its controller in the test's own process, on a node of the simulator."""

from functools import cache

from netgame.net.driver import Driver
from netgame.table import events, help
from netgame.table.commands import parse
from netgame.table.table import Table
from netgame.tasks import Waiters
from netgame.view import parting
from netgame.view.controller import Controller
from netgame.view.display import Display
from tests.simulator.toy_group import toy_group
from tests.simulator.world import World


class _Driver(Driver):
    """The driver's requests, performed by the simulator."""

    def __init__(self, computer):
        self._computer, self.subscribers, self.node = computer, computer.subscribers, computer.peer
        self.log, self.identity, self._is_waiting = self.node.log, self.node.identity, False

    chat = ()  # A screen is told all of its node's notices.
    now = property(lambda self: self._computer.world.now)

    def presence(self):
        return self.node.presence(self.now)

    def _step(self, step):
        self._computer.perform(step(self.now))

    _ask = _step


class Screen:
    """What the people at one node are told, from now until it crashes."""

    def __init__(self, node=None, *, beside=None, browser=0):
        """`beside` is another screen of the same table."""
        watching = bool(node and (browser or node.role == "watcher"))
        self.table = (
            beside.table if beside else Table(_Driver(node), Waiters(), browser, watching=watching)
        )
        self.events = []
        self.controller = Controller(
            self.table, Display(), self.events.append, has_hint_panel=True, has_keyboard=False
        )
        if node:
            self.table.notices.reload()
            for notice in node.notices[node.told_from :]:
                self.table.notices.notice(notice)

    def type(self, text):
        """Returns the reason, if the line is refused."""
        self.controller.submit(parse(text))
        return self.controller.refusal

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def remarks(self):
        return " ".join(remark.text for remark in self.seen(events.Remark))

    @property
    def status(self):
        return self.controller.status().text

    @property
    def history(self):
        return " ".join(reversed(list(self.table.recent_history())))

    @property
    def farewell(self):
        return parting.farewell(self.table)


@cache
def every_help():
    """What hosts and guests are offered, in lobbies and in play, over several games."""
    pages = []
    with toy_group():
        for game in ("mancala", "durak", "crazy-eights"):
            world = World(0, game, ("human", "remote"))
            host = Screen(world.host)
            host.table.listening = True
            pages.append(help.commands(host.table))
            guest = world.join("Ben")
            world.settle()
            pages += [help.commands(screen.table) for screen in (host, Screen(guest))]
    return "\n".join(pages)
