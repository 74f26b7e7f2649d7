"""The secret that goes on a browser's command line, where other users of the computer can read it.

It opens no page. The first browser to bring it is given a secret of its own, over the sealed
socket. If another brings it too, one of the two is not the player's, so both are shut out.
"""

from collections.abc import Callable

from engines.words import Message
from netgame.ui.web import messages
from netgame.ui.web.viewer import Description, Presenter, Viewer
from protocol.node.admission import PageCall

UNUSED_TICKET_S = 120.0
USED_TWICE = Message(
    "Two browsers have opened this link, and one may belong to someone else on this computer. "
    "Both have been shut out. To go on, open the address that netgame shows in its terminal."
)


class Ticket(Presenter):
    def __init__(self, grant: Callable[[], str], withdraw: Callable[[str], None]) -> None:
        """`grant` makes a lasting secret, and `withdraw` takes one back."""
        super().__init__()
        self._grant, self._withdraw = grant, withdraw
        self._secret = self._device = ""

    @property
    def is_used(self) -> bool:
        return bool(self._secret)

    def receive(self, caller: PageCall) -> Description:
        """The same browser may come again, as it does if its socket drops before the answer."""
        if not self._secret:
            self._secret, self._device = self._grant(), caller.device
        elif not caller.device or caller.device != self._device:
            self._withdraw(self._secret)
            return {"farewell": USED_TWICE}
        return {"go": self._secret}

    def describe(self) -> Description:
        return {}

    def obey(self, message: messages.Message, viewer: Viewer) -> Description:
        return {}
