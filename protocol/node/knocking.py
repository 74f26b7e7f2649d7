"""A newcomer's side of being let in, and the three cards that both screens show."""

import hashlib
import hmac

from protocol.node import effects, messages
from protocol.node.link import Link, Phase
from protocol.node.password import PasswordCheck
from protocol.node.stay import Stay
from protocol.text import clean_name

_RANKS, _SUITS = ["A", *map(str, range(2, 11)), "J", "Q", "K"], "CDHS"


def commitment_to(nonce: bytes, link: Link) -> bytes:
    return hashlib.sha256(b"netgame knock" + link.channel.transcript + nonce).digest()


def code_of(link: Link, callers_nonce: bytes, hosts_nonce: bytes) -> tuple[str, ...]:
    """Draw three different cards. Neither end can steer them, since each chose its nonce blind."""
    text = b"netgame code" + link.channel.transcript + callers_nonce + hosts_nonce
    number = int.from_bytes(hashlib.sha256(text).digest(), "big")
    pack, code = [rank + suit for suit in _SUITS for rank in _RANKS], []
    for _ in range(3):
        number, place = divmod(number, len(pack))
        code.append(pack.pop(place))
    return tuple(code)


class Knocker:
    def __init__(self, stay: Stay, link: Link, secret: bytes | None) -> None:
        """It knocks at once, with the password if there is a `secret`."""
        self.link, self._stay, self._nonce = link, stay, stay.entropy(16)
        self._check = PasswordCheck(secret, link, stay.entropy) if secret else None
        pake = self._check.message if self._check else None
        knock = messages.Knock(stay.name_of(), commitment_to(self._nonce, link), pake)
        link.enter(Phase.UNLOCKING if secret else Phase.KNOCKING, knock)

    def take(self, message: messages.Unlock | messages.Challenge) -> bool:
        """Return False if the password is wrong. Raises ProtocolError."""
        link = self.link
        match message:
            case messages.Unlock() if self._check and link.phase is Phase.UNLOCKING:
                hosts, own = self._check.finish(message.pake)
                if not hmac.compare_digest(hosts, message.confirmation):
                    return False
                link.enter(Phase.KNOCKING, messages.Confirm(own))
            case messages.Challenge(nonce, name) if link.phase is Phase.KNOCKING:
                link.enter(Phase.WAITING, messages.Disclose(self._nonce))
                code = code_of(link, self._nonce, nonce)
                self._stay.effects.append(effects.Knocking(clean_name(name), code))
        return True
