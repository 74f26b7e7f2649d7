"""What each typed line does."""

from msgspec.structs import replace

from engines.game import BadMove
from netgame.table import absence_commands, answers, help, room_commands, to_actions
from netgame.table.auto_moves import AutoMoves
from netgame.table.commands import Line
from netgame.table.events import (
    BrowserWanted,
    DoorShown,
    Reading,
    Remark,
    ReviewWanted,
    Settled,
    Sorted,
)
from netgame.table.hints import Hints
from netgame.table.model import TableModel
from netgame.table.move_lists import listed_moves
from protocol.actions import Action, AllowHints, Close, Go
from protocol.refusals import NotAllowed


def carry_out(table: TableModel, hints: Hints, auto_moves: AutoMoves, line: Line) -> Action | None:
    """Do what needs no entry, or return the action that the line needs. Raises NotAllowed."""
    match, argument = table.match, line.argument
    if table.is_left and line.word != "quit":
        raise NotAllowed("This table has been left. Wait for the next.")
    if table.party.browser and not line.command.in_any_browser:
        raise NotAllowed(to_actions.ONLY_THE_HOST)
    match line.word:
        case "sit" | "move" | "repeat" if sit := absence_commands.asking_back(table, line):
            return sit
        case _ if line.command.for_room:
            room_commands.carry_out(table, line)
        case _ if line.command.for_absence:
            return absence_commands.carry_out(table, line)
        case "again" if argument.lower() in ("bot", "bots"):
            return room_commands.go_on_without(table)
        case "move":
            return to_actions.move(table, line)
        case "repeat":
            return auto_moves.repeat(to_actions.move(table, line))
        case "undo" if not argument:
            return to_actions.rewind(table, "undo", str(1 + auto_moves.passes_to_undo()))
        case "undo" | "redo" as what:
            return to_actions.rewind(table, what, argument.lower())
        case "again":
            return to_actions.rematch(table, argument.lower())
        case "yes" | "no" if auto_moves.is_offering and not (match.request or argument):
            return carry_out(
                table, hints, auto_moves, replace(line, word="autopass", argument=line.word)
            )
        case "yes" | "no":
            return answers.to_request(table, line)
        case "resign":
            return to_actions.resign(table)
        case "go":
            return Go()
        case "close":
            return Close()
        case "start":
            return to_actions.start(table)
        case "bot":
            return to_actions.seat_bot(table, argument)
        case "remove":
            return room_commands.remove(table, argument)
        case "web":
            return to_actions.keep_seat(match)
        case "hints":
            allowed = argument.lower() == "on"
            if allowed != match.hints_allowed or not table.is_host:
                return AllowHints(allowed)
            table.tell(Remark(f"Hints are {argument.lower()} already."))
        case "hint":
            table.require_nothing_pending()
            hints.want(_moves_in(argument), line)
        case "review":
            if argument.lower() not in ("", "stop"):
                raise NotAllowed("Type review by itself, or review stop.")
            if not match.game.adviser:
                raise NotAllowed(f"{match.game.title} has no hints, so it cannot be reviewed.")
            if not table.can_review:
                raise NotAllowed(
                    "Only a finished game can be reviewed. Type review after this one."
                )
            if table.is_asked and line.screen and not argument:
                raise NotAllowed("Answer the question first, with yes or no.")
            table.tell(ReviewWanted(line))
        case "links":
            if not (table.links or table.door_url):
                raise NotAllowed("No seat here is played in a browser. A host can type web.")
            if not table.links:
                table.tell(DoorShown(table.door_url, line))
            for link in table.links:
                table.tell(replace(link, asked=True))
        case "browser":
            table.tell(BrowserWanted())
        case "say":
            table.driver.say(argument, table.party.browser)
            if table.is_cut_off:
                table.tell(Remark("That will be said if the host is back before you quit."))
        case "autopass":
            table.tell(Remark(auto_moves.switch_passing(argument.lower())))
            auto_moves.make_due()
        case "state":
            if not match.started or match.working:
                raise NotAllowed("There is no state yet. Wait for the seats to fill, or the deal.")
            table.tell(Settled())
        case "sort":
            if match.deck is None:
                raise NotAllowed(f"There is nothing to sort in {match.game.title}.")
            table.by_suit = not table.by_suit
            table.tell(Sorted())
        case "rules":
            table.tell(Reading(line, table.title, match.game.rules_text(match.setup)))
        case "help":
            table.tell(Reading(line, "What you can type", help.commands(table)))
        case "quit":
            table.quit()
        case _:
            assert line.word == "garbled", f"nothing carries out {line.word}"
            raise NotAllowed(argument)
    return None


def _moves_in(text: str) -> tuple[str, ...]:
    try:
        return listed_moves(text)
    except BadMove as error:
        raise NotAllowed(str(error)) from error
