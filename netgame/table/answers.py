"""Which question a yes or a no is for: a knock, or the log's open request."""

from netgame.table.commands import Line
from netgame.table.model import TableModel
from protocol.actions import Answer
from protocol.match.consent import open_request
from protocol.refusals import NotAllowed


def knock_meant(table: TableModel, line: Line) -> int | None:
    """The id of the open knock that a line answers, if it answers one."""
    if not (line.is_answer and (knocks := table.knocks)):
        return None
    meant = table.open_asks[0] if line.ask_id is None else line.ask_id
    return meant if any(knock.id == meant for knock in knocks) else None


def request_id(table: TableModel) -> int | None:
    request = table.match.request
    return table.id_of(request.seq) if request else None


def to_request(table: TableModel, line: Line) -> Answer:
    """Raises NotAllowed."""
    if line.ask_id not in (None, request_id(table)):
        raise NotAllowed(f"Question {line.ask_id} is not open, so nothing was answered.")
    return Answer(open_request(table.match).seq, line.word == "yes", table.party.browser)
