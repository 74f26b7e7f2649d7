"""A table's model in the test's own process, on a node of the simulator."""

from netgame.table import events
from netgame.table.notices import Notices
from netgame.table.table import Table
from netgame.view import status
from netgame.view.curtain import Curtain


class _Driver:
    def __init__(self, node):
        self._node, self.peer = node, node.peer

    def presence(self):
        return self.peer.presence(self._node.world.now)

    def propose(self, action):
        self._node.propose(action)

    def say(self, text, browser):
        self._node.perform(self.peer.say(text, self._node.world.now, browser))


class Screen:
    """What the people at one node are told, from now until it crashes."""

    def __init__(self, node):
        self.table = Table(_Driver(node))
        self.curtain = Curtain(self.table, open_hands=False)
        self.events = []
        self.table.subscribe(self.events.append)
        news = Notices(self.table, watching=node.role == "watcher")
        news.reload()
        for notice in node.notices:
            if not hasattr(notice, "entry"):
                news.notice(notice)
        node.listeners.append(news.notice)

    def type(self, line):
        """Returns the reason, if the line is refused."""
        if not self.table.submit(line, careful=True):
            return self.seen(events.Refused)[-1].reason
        return None

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def remarks(self):
        return " ".join(remark.text for remark in self.seen(events.Remark))

    @property
    def status(self):
        return status.situation(self.table, self.curtain).text

    @property
    def history(self):
        return " ".join(reversed(list(self.table.recent_history())))

    @property
    def farewell(self):
        return status.farewell(self.table)
