"""A guest's own page, while they wait for the host to let them in."""

from engines.words import Message
from netgame.errors import Failure
from netgame.session.session import Session
from netgame.ui.web import messages
from netgame.ui.web.outside import outside
from netgame.ui.web.viewer import Description, Presenter, Viewer
from netgame.view.knocks import Arrival


class KnockPage(Presenter):
    def __init__(self, session: Session, arrival: Arrival) -> None:
        super().__init__()
        self._session, self._arrival = session, arrival
        self._finished = session.table.driver.finished

    def describe(self) -> Description:
        host = self._arrival.host_name
        return outside(Message("Knocking"), host, self._arrival.text) | {
            "waiting": {
                "heading": Message("Waiting for {name} to let you in", name=host),
                "code": self._arrival.code,
                "advice": Message(
                    "Tell {name} these cards, so that they know that it is you.", name=host
                ),
            }
        }

    def obey(self, message: messages.Message, viewer: Viewer) -> Description:
        if isinstance(message, messages.Cancel):
            self._session.quit()
        return {}

    def farewell(self) -> str:
        is_failure = self._finished.done() and not self._finished.cancelled()
        if is_failure and isinstance(error := self._finished.exception(), Failure):
            return error.in_menu
        return Message("You have stopped waiting. You can close this tab.")
