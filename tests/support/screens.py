"""A table and its controller in the test's own process, on a node of the simulator."""

from functools import cache

from netgame.net.driver import Driver
from netgame.table import events, unasked
from netgame.table.commands.screen import listing
from netgame.table.parsing import parse
from netgame.table.snapshot import Listens
from netgame.table.table import Context, Table
from netgame.view.controller import Controller
from netgame.view.display import Display
from protocol.node.effects import AtTable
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

    def __init__(self, node=None, *, beside=None, browser=0, **context):
        """`beside` is another screen of the same table."""
        watching = bool(node and (browser or node.role == "watcher"))
        self.table = (
            beside.table
            if beside
            else Table(_Driver(node), Context(**context), browser, watching=watching)
        )
        self.events = []
        """All that this screen is told, and the events behind its lines of history."""
        self.table.subscribe(self.events.append, events.Remark, events.News, events.LinkChanged)
        self.controller = Controller(self.table, Display(), "page", self.events.append)
        if node:
            unasked.follow(self.table)
            for notice in node.notices[node.told_from :]:
                if not isinstance(notice, AtTable):
                    unasked.pass_on(self.table, notice)

    @property
    def shown(self):
        return self.controller.screen()

    @property
    def in_menu(self):
        """The label of each line that its menu offers."""
        return {b.line.text: b.label for group in self.controller.menu() for b in group.buttons}

    @property
    def replies(self):
        return [button.line.text for button in self.controller.replies()]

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
        return self.controller.farewell()


@cache
def every_help():
    """What hosts and guests are offered, in lobbies and in play, over several games."""
    pages = []
    with toy_group():
        for game in ("mancala", "durak", "crazy-eights"):
            world = World(0, game, ("human", "remote"))
            host = Screen(world.host)
            host.table.take(Listens(events.Listening(1, (), ()), False))
            pages.append(listing(host.table))
            guest = world.join("Ben")
            world.settle()
            pages += [listing(screen.table) for screen in (host, Screen(guest))]
        pages.append(listing(Screen(World(0, "spades", ("human",) * 4).host).table))
    return "\n".join(pages)


def four_at(game, **rules):
    """Seat four people, each at a computer. Return the world, and their screens in seat order."""
    world = World(0, game, ("human", "remote", "remote", "remote"), rules=rules)
    screens = [Screen(world.host), *(Screen(world.join(name)) for name in ("Ben", "Cleo", "Dev"))]
    world.settle()
    return world, sorted(screens, key=lambda screen: screen.table.seat)


def make_moves(world, screens, count):
    """Have whoever is awaited make their first legal move, so many times."""
    for _ in range(count):
        seat = min(screens[0].table.match.to_move)
        assert not screens[seat].type(screens[seat].table.legal(seat)[0])
        world.settle()
