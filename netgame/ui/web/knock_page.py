"""A guest's own page, while they wait for the host to let them in."""

from netgame.errors import Failure
from netgame.session.session import Session
from netgame.ui.web import messages
from netgame.ui.web.viewer import Description, Presenter, Viewer
from netgame.ui.web.wording import outside
from netgame.view import knocks
from protocol.node.effects import Knocking


class KnockPage(Presenter):
    def __init__(self, session: Session, knocking: Knocking) -> None:
        super().__init__()
        self._session, self._knocking = session, knocking
        self._finished = session.table.driver.finished

    def describe(self) -> Description:
        host = self._knocking.host_name
        return outside("Knocking", host, knocks.waiting(self._knocking)) | {
            "waiting": {
                "heading": f"Waiting for {host} to let you in",
                "code": self._knocking.code,
                "advice": f"Tell {host} these cards, so that they know that it is you.",
            }
        }

    def obey(self, message: messages.Message, viewer: Viewer) -> Description:
        if isinstance(message, messages.Cancel):
            self._session.table.quit()
        return {}

    def farewell(self) -> str:
        is_failure = self._finished.done() and not self._finished.cancelled()
        if is_failure and isinstance(error := self._finished.exception(), Failure):
            return error.in_menu
        return "You have stopped waiting. You can close this tab."
