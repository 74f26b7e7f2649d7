"""netgame, in which the chat line `to GAME`, `to host GAME` or `to ADDRESS` changes its table."""

import asyncio
import sys

from engines.registry import GAMES
from netgame.cli.main import main
from netgame.errors import Failure
from netgame.net.address import parse_address
from netgame.session.plans import JoinTable, NewTable
from netgame.session.seats import default_seats
from netgame.session.session import Session
from netgame.table.events import Chatted, Remark


class Changer:
    live = True

    def __init__(self, session):
        self._session, self._wanted = session, asyncio.Queue()

    def follow(self, table):
        def listen(event):
            if isinstance(event, Chatted) and event.text.startswith("to "):
                self._wanted.put_nowait(event.text.split()[1:])

        table.subscribe(listen)

    async def run(self):
        while True:
            try:
                await self._session.change_table(self._plan(*await self._wanted.get()))
            except Failure as failure:
                self._session.table.tell(Remark(str(failure)))

    def _plan(self, *words):
        if not (game := GAMES.get(words[-1])):
            return JoinTable(parse_address(words[-1]))
        hosting, port = len(words) > 1, self._session.table.listening
        settings = self._session.menu.user.settings(
            address="127.0.0.1", port=port.port if port else 0, seed=1
        )
        return NewTable(
            game, game.setup(players=2), default_seats(game, 2, hosting=hosting), settings, hosting
        )


if __name__ == "__main__":
    play = Session.play
    Session.play = lambda session, plan, ends: play(session, plan, [*ends, Changer(session)])
    sys.exit(main())
