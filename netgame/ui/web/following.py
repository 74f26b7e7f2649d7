"""How a phone gets from one host to the next, with its seat and its cards.

Its host tells it where each other player's program is, and a secret that only that program can work
out too. The secret gets the phone its new link once. After that the new host is asked, since the
old host knows the secret as well.
"""

from collections.abc import Callable
from contextlib import suppress

from engines.words import Message
from netgame.net.driver import Driver
from netgame.ui.web import messages
from netgame.ui.web.tokens import link_token, spelled
from netgame.ui.web.viewer import Description, Presenter, Viewer
from protocol.limits import HEIR_PORTS, MAX_HEIRS_SOUGHT
from protocol.node.admission import PageCall
from protocol.node.effects import KnockEnded
from protocol.node.places import is_loopback
from protocol.refusals import NotAllowed
from protocol.room.phones import following_secret
from protocol.room.room import Person, Room
from protocol.text import short_id


def kit_for(driver: Driver, phone: Person) -> Description | None:
    """Gather what a page must keep, in case its host goes."""
    stay = driver.node.stay
    if not stay.is_rooms_host or stay.room.with_link(phone.link) is None:
        return None
    room, match = stay.room, stay.log.match

    def heir(key: bytes, name: str, address: str) -> Description:
        address = "" if is_loopback(address) else f"[{address}]" if ":" in address else address
        secret = spelled(following_secret(stay.identity, key, room, phone))
        # This host may come back in a new term, after a handover that fails.
        is_named = key in (stay.key, match.host)
        return {
            "id": short_id(key),
            "name": name,
            "address": address,
            "secret": secret,
            "is_named": is_named,
        }

    able = [p for p in _able(room) if p.address and "%" not in p.address]
    heirs = [heir(stay.key, stay.name_of(), ""), *(heir(p.key, p.name, p.address) for p in able)]
    ports = list(range(room.page_port, min(room.page_port + HEIR_PORTS, 2**16)))
    search = {"room": short_id(room.id), "ports": ports, "heirs": heirs} if able else None
    return {"seeds": [seed.hex() for seed in stay.seeds_of(phone)], "search": search}


def _able(room: Room) -> list[Person]:
    able = (p for p in room.members if p.key and room.could_host(p) and room.can_sit(p))
    return sorted(able, key=lambda p: (p.is_away, p.seat is None))[:MAX_HEIRS_SOUGHT]


class Followers:
    """A host's side: the pages that other hosts have served, as they come to this one."""

    def __init__(self, driver: Callable[[], Driver]) -> None:
        self._driver = driver
        self._room: Room | None = None
        self._pages: dict[str, _Follower] = {}

    def pages(self) -> dict[str, "_Follower"]:
        driver = self._driver()
        if (room := driver.room) and room is not self._room:
            members = {person.key for person in _able(room)}
            if driver.node.gathering_from is not None:
                members.add(room.host)
            self._room, was, self._pages = room, self._pages, {}
            for phone in (p for p in room.people if p.link and not p.is_removed):
                for host in filter(None, {phone.was_with, *members}):
                    secret = spelled(following_secret(driver.identity, host, room, phone))
                    self._pages[secret] = was.get(secret) or _Follower(self._driver, phone, host)
        return self._pages

    def begin_hosting(self) -> None:
        """Answer the pages that followed while this program was still taking over."""
        for page in self._pages.values():
            page.receive_early_ones()

    def follow_knock(self, ended: KnockEnded) -> None:
        for page in self._pages.values():
            for viewer in page.viewers:
                if viewer.caller.device == ended.knock.device:
                    viewer.send_on(page.way_in() if ended.accepted else _REFUSED)


_REFUSED = {"farewell": Message("The host did not give you that place.")}


class _Follower(Presenter):
    """One phone, as the secret of one other host vouches for it."""

    def __init__(self, driver: Callable[[], Driver], phone: Person, host: bytes) -> None:
        super().__init__()
        self._driver, self._link, self._name, self._host = driver, phone.link, phone.name, host
        self._early: list[PageCall] = []

    def receive_early_ones(self) -> None:
        early, self._early = self._early, []
        for viewer in self.viewers:
            if viewer.caller in early and isinstance(words := self.receive(viewer.caller), dict):
                viewer.send_on(words)

    def receive(self, caller: PageCall) -> Presenter | Description:
        if self._driver().node.gathering_from is not None:
            self._early.append(caller)
            return self
        room = self._driver().room
        if room and (phone := room.with_link(self._link)) and phone.was_with == self._host:
            return self.way_in()
        try:
            if not (self._name and caller.device):
                return _REFUSED
            self._driver().ask_for_page(self._name, caller)
        except NotAllowed as error:
            return {"farewell": str(error)}
        return self

    def detach(self, viewer: Viewer) -> None:
        """A yes that came after the page had gone would only end the phone's working link."""
        super().detach(viewer)
        for knock in self._driver().node.knocks:
            with suppress(NotAllowed):  # The host is leaving, which ends every knock.
                if knock.device == viewer.caller.device:
                    self._driver().answer(knock.id, yes=False)

    def way_in(self) -> Description:
        """The browser is another device at this address, so the first to open the link has it."""
        driver, stay = self._driver(), self._driver().node.stay
        if not (phone := stay.room.with_link(self._link) or stay.room.called(self._name)):
            return _REFUSED
        driver.edit_room(stay.room.changing(phone, device="", was_with=b""))
        # It has the new seed before its hand is put under that, or a second change could lose it.
        seeds = [seed.hex() for seed in stay.seeds_of(phone)]
        return {"go": link_token(driver.identity, stay.room, phone.link), "seeds": seeds}

    def describe(self) -> Description:
        return {}

    def obey(self, message: messages.Message, viewer: Viewer) -> Description:
        return {}
