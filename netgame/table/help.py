"""What can be typed in this game, by this person. Each item is `- command, command: meaning`."""

from engines.game import aim_of
from netgame.table.model import TableModel


def aim(table: TableModel) -> str:
    """The first paragraph of the rules."""
    return aim_of(table.match.game, table.match.setup)


def commands(table: TableModel) -> str:
    items = [*_in_play(table), *_for_the_evening(table), *_for_the_host(table), *_always(table)]
    return "\n".join(f"- {text}" for applies, text in items if applies)


def _in_play(table: TableModel) -> list[tuple[object, str]]:
    match, seated, others = table.match, bool(table.people), table.others
    asked = " Other players are asked first." if others else ""
    told = " Other players are told." if others else ""
    hints = seated and match.game.adviser
    return [
        (seated, f"undo, undo 3, undo all: take back moves.{asked}"),
        (seated, "redo, redo 3, redo all: bring them back."),
        (seated, "go: go on to the next deal, or let a bot play on after an undo."),
        (seated, "yes, no: answer a question. No also withdraws your own."),
        (
            table.is_host and table.is_shared,
            "yes 3, no 3: let in or turn away whoever knocks. With no number, it is the oldest.",
        ),
        (seated and match.game.has_routine_draw, "draw all: draw until a card fits."),
        (
            seated and match.game.has_routine_pass,
            "autopass, autopass off: pass by itself when you have nothing to throw in.",
        ),
        (match.deck, "sort: order your hand by suit, or by rank again."),
        (hints and match.deck, f"hint: score your moves.{told}"),
        (
            match.game.adviser and not match.deck,
            f"hint, hint 3 6: score the moves, or those after some moves.{told if seated else ''}",
        ),
        (table.is_shared, "say TEXT: chat."),
        (seated, "resign: give up this game."),
        (match.game.adviser, "review: after a game, see where it was won and lost."),
        (seated or table.is_host, "again: have a rematch."),
    ]


def _for_the_evening(table: TableModel) -> list[tuple[object, str]]:
    shared = table.room and table.is_shared
    seated = shared and table.people
    could_host = table.room and any(map(table.room.could_host, table.me))
    return [
        (table.room, "standings: show the evening's score."),
        (shared, "sit, stand: ask for a seat in the next game, or sit it out."),
        (seated, "nudge: ring for whoever is holding up play."),
        (seated, "standin, standin Cleo hard: ask for a bot to play for whoever is away or idle."),
        (seated, "wait: put away the offers about someone who is away, for a minute."),
        (seated, "leave: give your seat to a bot, and go. It is a loss if you are still in play."),
        (could_host and not table.is_host, "takeover: become the host, if yours has gone."),
    ]


def _for_the_host(table: TableModel) -> list[tuple[object, str]]:
    shared, is_lobby = table.is_shared, not table.match.started
    items: list[tuple[object, str]] = [
        (True, "next, next basra egyptian, next durak with Ana bot:hard: start another game."),
        (is_lobby, "start: begin with those who are here."),
        (is_lobby, "bot, bot hard, web: fill a seat with a bot, or keep one for a phone."),
        (is_lobby, "seat Ben 2, seat add, seat drop: move someone, or change the number of seats."),
        (shared, "remove NAME: send someone out until they knock. In a game, a bot stands in."),
        (shared, "again bots: have a rematch without those who have left."),
        (True, "clock 30, clock off: set the seconds for each turn."),
        (True, "door, door off, door new: show one QR code for all phones, shut it, or renew it."),
        (shared, "links: show the links and QR codes for friends' browsers again."),
        (shared, "hints off, hints on: forbid or allow hints."),
        (table.listening, "handover, handover Ben: make someone else the host, and stay."),
        (True, "close: end the game with no result."),
    ]
    return items if table.is_host else []


def _always(table: TableModel) -> list[tuple[object, str]]:
    has_program = not table.party.browser
    return [
        (True, "state, rules, help: show the table, the rules or this page."),
        (has_program, "browser: open this table in your own browser too."),
        (has_program, "quit: leave. The game is saved, and netgame resume brings it back."),
    ]
