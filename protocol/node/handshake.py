"""The start of every link, whatever the roles: versions, the key exchange, and proof of keys."""

from engines.registry import GAMES
from protocol.keys import Identity, signed_by
from protocol.node import messages
from protocol.node.channel import Channel, ephemeral_keys
from protocol.node.effects import VersionClash
from protocol.node.link import Link, Phase
from protocol.node.stay import Stay
from protocol.room.room import Room
from protocol.version import PROTOCOL, RELEASE
from protocol.wire import ProtocolError

OUR_VERSION = messages.Version(PROTOCOL, RELEASE)
_PROOFS = messages.Call, messages.Reply


def protocol_clash(theirs: messages.Version) -> VersionClash:
    return VersionClash(theirs, theirs.protocol > PROTOCOL)


def game_clash(room: Room, release: str) -> VersionClash | None:
    """Say why this release cannot sit at the room's table, if it cannot."""
    theirs, versions = messages.Version(PROTOCOL, release), GAMES.versions(room.game)
    if room.rules_version in versions:
        return None
    is_newer = room.rules_version > max(versions, default=0)
    return VersionClash(theirs, is_newer, None if versions else room.game)


class Handshakes:
    """It takes each link from OPEN to PROVED."""

    def __init__(self, stay: Stay) -> None:
        self._stay = stay
        self._greeted: dict[int, tuple[messages.Greeting, bytes]] = {}
        """What each caller that has yet to answer was sent, with the secret key behind it."""

    def greet(self, link: Link) -> None:
        public, secret = ephemeral_keys(self._stay.entropy)
        greeting = messages.Greeting(PROTOCOL, RELEASE, self._stay.room_id, public)
        self._greeted = {n: each for n, each in self._greeted.items() if n in self._stay.links}
        self._greeted[link.number] = greeting, secret
        link.repeat(greeting)

    def take(self, link: Link, message: messages.Message) -> bool:
        """Return whether the role should see the message too. Raises ProtocolError."""
        stay = self._stay
        if link.phase is not Phase.OPEN and link.phase is not Phase.SEALED:
            return not isinstance(message, _PROOFS)
        match message:
            case messages.Version():
                return True
            case messages.Greeting() if link.place:
                if message.room != stay.room_id:
                    return True
                self._call(link, message)
            case messages.Exchange() if not link.place:
                greeting, secret = self._greeted.pop(link.number)
                link.channel = Channel(greeting, message, secret, is_caller=False)
                link.enter(Phase.SEALED)
            case messages.Call() if not link.place:
                return self._prove(link, message, _call_text(link))
            case messages.Reply() if link.place:
                return self._prove(link, message, _reply_text(link, stay.key))
            case _ if link.phase is Phase.OPEN or not link.place:
                raise ProtocolError("something other than a handshake")
        return False  # What has overtaken the reply will be sent again.

    def _call(self, link: Link, greeting: messages.Greeting) -> None:
        stay = self._stay
        public, secret = ephemeral_keys(stay.entropy)
        exchange, link.release = messages.Exchange(public), greeting.release
        link.channel = Channel(greeting, exchange, secret, is_caller=True)
        signature = stay.identity.sign(_call_text(link))
        call = messages.Call(stay.key, signature, not stay.is_member, stay.membership.ticket)
        link.enter(Phase.SEALED, exchange, call)

    def _prove(self, link: Link, proof: messages.Call | messages.Reply, text: bytes) -> bool:
        if not signed_by(proof.key, text, proof.signature) or proof.key == self._stay.key:
            raise ProtocolError("a key that is not its own")
        link.key = proof.key
        link.enter(Phase.PROVED)
        return True


def signature_for_reply(link: Link, identity: Identity) -> bytes:
    return identity.sign(_reply_text(link, link.key))


def _call_text(link: Link) -> bytes:
    return b"netgame call" + link.channel.transcript


def _reply_text(link: Link, caller: bytes) -> bytes:
    return b"netgame reply" + link.channel.transcript + caller
