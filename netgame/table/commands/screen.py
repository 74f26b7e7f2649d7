"""The commands that only change what a screen shows."""

from functools import partial

from engines.game import aim_of
from engines.words import Message, joined
from netgame.table.commands.command import COMMANDS, GROUPS, Button, Command, Deed
from netgame.table.events import BrowserWanted, Reading, Settled, Sorted
from netgame.table.line import Line
from netgame.table.table import Table
from protocol.refusals import NotAllowed


@Command("rules", "help", Message("`rules`: show the rules."), buttons=Message("Rules"))
def _rules(table: Table, line: Line) -> Deed:
    game, setup = table.match.game, table.match.setup
    return lambda: table.tell(Reading(line, table.title, game.rules_text(setup)))


@Command(
    "help", "help", Message("`help`: show this page."), buttons=Message("Help"), synonyms=("?",)
)
def _help(table: Table, line: Line) -> Deed:
    game, setup, title = table.match.game, table.match.setup, Message("What you can type")
    return lambda: table.tell(Reading(line, title, listing(table), aim_of(game, setup)))


def listing(table: Table) -> str:
    """List what this person can type in this game, with the moves' commands first."""
    order = ["game", *GROUPS]
    commands = sorted(COMMANDS.values(), key=lambda command: order.index(command.group))
    helps = (c.help for c in commands if c.help and c.is_open_to(table) and c.applies(table))
    return joined((joined(["-", text]) for text in helps), "\n")


@Command("state", "help", Message("`state`: show the table again."))
def _state(table: Table, line: Line) -> Deed:
    if not table.match.started or table.match.working:
        raise NotAllowed(Message("There is no state yet. Wait for the seats to fill, or the deal."))
    return partial(table.tell, Settled())


@Command(
    "sort",
    "settings",
    Message("`sort`: order your hand the other way, by suit or by rank."),
    applies=lambda table: table.match.deck,
    buttons=lambda table: [Button(Message("Sort by rank" if table.by_suit else "Sort by suit"))],
)
def _sort(table: Table, line: Line) -> Deed:
    if table.match.deck is None:
        raise NotAllowed(
            Message("There is nothing to sort in {game}.", game=table.match.game.title)
        )
    return partial(table.take, Sorted())


@Command(
    "browser",
    "settings",
    Message("`browser`: open this table in your own browser too."),
    buttons=Message("Open in the browser"),
    who="a program",
    pace="before the deal too",
)
def _browser(table: Table, line: Line) -> Deed:
    return partial(table.tell, BrowserWanted())
