"""The room's door: it takes a name, and sends each browser on to a link of its own."""

import hmac
import time
from collections.abc import Callable

from netgame.session.session import Session
from netgame.ui.web import messages
from netgame.ui.web.viewer import Caller, Description, Presenter, Viewer
from netgame.ui.web.wording import waiting_room
from protocol.limits import (
    DOOR_RATE,
    GUESS_RATE,
    MAX_BROWSERS,
    ROOM_GUESS_RATE,
    AddressLimit,
    Allowance,
)
from protocol.node.password import room_secret
from protocol.refusals import NotAllowed
from protocol.room.room import LOST_DEVICE
from protocol.text import inert, typed_name

REMOVED = "The host has removed you from this room."


class DoorPage(Presenter):
    """One lasts all evening, so that shutting and opening the door starts no limit afresh."""

    most_tabs = MAX_BROWSERS

    def __init__(self, session: Session, token_of: Callable[[int], str]) -> None:
        super().__init__()
        self._session = session
        self._token_of = token_of
        self._guesses = AddressLimit(GUESS_RATE, ROOM_GUESS_RATE, time.monotonic())
        self._arrivals = Allowance(DOOR_RATE, time.monotonic())

    def receive(self, caller: Caller) -> Presenter | Description:
        """A browser that scans the code again gets the place that it had."""
        room = self._session.table.driver.room
        people = [p for p in room.people if p.name and p.device == caller.device] if room else []
        if not (caller.device and people):
            return self
        person = min(people, key=lambda person: person.is_removed)
        return {"farewell": REMOVED} if person.is_removed else {"go": self._token_of(person.link)}

    def attach(self, caller: Caller) -> Viewer:
        self._session.table.at_door = len(self.viewers) + 1
        return super().attach(caller)

    def detach(self, viewer: Viewer) -> None:
        super().detach(viewer)
        self._session.table.at_door = len(self.viewers)

    def describe(self) -> Description:
        facts = waiting_room(self._session.table.match, "Give your name to come in.")
        return facts | {"naming": True, "door": {"locked": bool(self._secret)}}

    def obey(self, message: messages.Message, viewer: Viewer) -> Description:
        if not isinstance(message, messages.Sit) or not inert(message.name):
            return {"refused": "Type your name first."}
        if isinstance(known := self.receive(viewer.caller), dict):
            return known if "go" in known else {"refused": REMOVED}
        try:
            name = typed_name(message.name)
            self._check(message.password, viewer.caller.address)
            return {"go": self._token_of(self._let_in(name, viewer.caller.device))}
        except NotAllowed as error:
            return {"refused": str(error)}

    @property
    def _secret(self) -> bytes | None:
        return self._session.table.driver.node.stay.membership.secret

    def _check(self, password: str, address: str) -> None:
        if not (secret := self._secret):
            return
        if not self._guesses.spend(address, time.monotonic()):
            raise NotAllowed("There have been too many wrong passwords. Wait a minute.")
        if not hmac.compare_digest(
            room_secret(self._session.table.driver.node.stay.room_id, password), secret
        ):
            raise NotAllowed("That is the wrong password. Ask the host for it.")
        self._guesses.refund(address)

    def _let_in(self, wanted: str, device: str) -> int:
        table = self._session.table
        if not (room := table.driver.room) or table.is_left:
            raise NotAllowed("The host is changing games just now. Try again.")
        known = room.called(wanted)
        if known and known.device == LOST_DEVICE:
            table.driver.edit_room(room.changing(known, device=device))
            return known.link
        name = room.free_name(wanted, table.match.names)
        room = room.adding_browser(name, device=device, came_by_door=True)
        if not self._arrivals.spend(time.monotonic()):
            raise NotAllowed("Too many people are coming in at once. Try again in a moment.")
        table.driver.edit_room(room)
        return room.last_link
