"""The host's live links: how far each guest has got, and what it has yet to hear."""

from collections.abc import Iterable

from protocol import limits
from protocol.entries import Logged
from protocol.node import messages
from protocol.node.link import Link
from protocol.node.stay import Stay
from protocol.node.turn import movers
from protocol.room.line import Ticket
from protocol.text import inert
from protocol.wire import pack

Told = messages.Chat | messages.RoomNews


class Guest:
    def __init__(self, link: Link, backing: bytes, ticket: Ticket) -> None:
        self.link, self.key = link, link.key
        self.backer = messages.Backer(link.key, backing, ticket)
        self.unheard: dict[bytes, bytes] = {}
        """The packed chat and news that it has yet to confirm, by their ids."""
        self.is_behind = False
        self.owed_head = 0
        """The host's head when this guest's last heartbeat came."""
        self._news = b""
        self._heards_due = 0

    def tell(self, message: Told, payload: bytes) -> None:
        """Send it, and keep it until it is heard. Newer news of the room replaces the older."""
        if isinstance(message, messages.RoomNews):
            self.unheard.pop(self._news, None)
            self._news = message.id
        self.unheard[message.id] = payload
        self.resend([payload])

    def resend(self, payloads: Iterable[bytes]) -> None:
        for payload in payloads:
            self._heards_due += 1
            self.link.send_packed(payload)

    def on_heard(self, heard: messages.Heard) -> None:
        self.unheard.pop(heard.id, None)
        if self._heards_due:
            self._heards_due -= 1
            self.link.frames.refund()


class Guests:
    def __init__(self, stay: Stay) -> None:
        self.by_key: dict[bytes, Guest] = {}
        self._stay = stay
        # By key, not by link, or a redial would start them afresh. Watchers share the empty key.
        self._chats = limits.allowances(limits.TOLERATED_CHAT_RATE, stay.now)
        self._asks = limits.allowances(limits.ASK_RATE, stay.now)

    @property
    def all(self) -> list[Guest]:
        return list(self.by_key.values())

    @property
    def players(self) -> list[Guest]:
        return [self.by_key[key] for key in {*self._stay.log.match.seat_keys} if key in self.by_key]

    def on(self, link: Link) -> Guest | None:
        guest = self.by_key.get(link.key)
        return guest if guest and guest.link is link else None

    def may_ask(self, guest: Guest) -> bool:
        return self._asks[self._payer(guest)].spend(self._stay.now)

    def tell_all(self, message: Told, but: Guest | None = None) -> None:
        """It is packed once, or a full room would hold up a game's last move."""
        payload, is_news = pack(message), isinstance(message, messages.RoomNews)
        for guest in self.by_key.values():
            if guest is not but and (is_news or len(guest.unheard) < limits.MAX_UNHEARD_CHATS):
                guest.tell(message, payload)

    def pass_on(self, logged: Logged, sender: Guest | None) -> None:
        """The other players hear first, this node's own included, however many are watching."""
        entry, table, seated = logged.entry, logged.after.table, logged.after.seat_keys
        others = [guest for guest in self.by_key.values() if guest is not sender]
        payload = pack(messages.Entries(table, (entry,))) if others else b""
        for guest in others:
            if guest.key in seated:
                guest.link.send_packed(payload)
        self._stay.effects.append(logged)
        if sender:
            sender.link.send(messages.Landed(table, entry.seq, entry.digest))
        for guest in others:
            if guest.key not in seated:
                guest.link.send_packed(payload)

    def on_chat(self, guest: Guest, chat: messages.Chat) -> None:
        stay, is_new = self._stay, chat.id not in self._stay.chat.recent
        if is_new and not self._chats[self._payer(guest)].spend(stay.now):
            return  # Unconfirmed, so an honest sender repeats it later. A flood runs out of frames.
        guest.link.send(messages.Heard(chat.id))
        if is_new and (person := stay.room.with_key(guest.key)):
            chat = messages.Chat(chat.id, person.name, inert(chat.text))
            self.tell_all(chat, but=guest)
            stay.chat.hear(chat)

    def on_heartbeat(self, guest: Guest, beat: messages.Heartbeat) -> None:
        stay, log = self._stay, self._stay.log
        if guest.link.note_heartbeat(beat, stay.now) and beat.table == log.table:
            guest.is_behind, guest.owed_head = beat.head < guest.owed_head, log.head
            guest.link.showdown.on_heartbeat(log, guest.key, beat, stay.now)
            if beat.head == log.head and guest.key in log.match.seat_keys:
                # Until it has had a heartbeat, a guest that has restarted knows no better.
                is_mover = log.match.owners(movers(log.match)) == {guest.key}
                stay.timer.take(beat.turn, stay.now, trusted=is_mover and beat.echo_ms is not None)

    def _payer(self, guest: Guest) -> bytes:
        return guest.key if guest.key in self._stay.log.match.seat_keys else b""
