"""The start of every link, whatever the roles: versions, the key exchange, and proof of keys."""

from engines.registry import GAMES
from engines.words import Message
from protocol.keys import signed_by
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


def greet(stay: Stay, link: Link) -> None:
    public, link.secret = ephemeral_keys(stay.entropy)
    link.repeat(messages.Greeting(PROTOCOL, RELEASE, stay.room.id, public))


def take(stay: Stay, link: Link, message: messages.Message) -> bool:
    """Take a link from OPEN to PROVED, and return whether the role should see the message too."""
    if link.phase is not Phase.OPEN and link.phase is not Phase.SEALED:
        return not isinstance(message, _PROOFS)
    match message, link.repeating:
        case messages.Greeting(room=stay.room.id) as greeting, _ if link.place:
            public, secret = ephemeral_keys(stay.entropy)
            exchange, link.release = messages.Exchange(public), greeting.release
            link.channel = Channel(greeting, exchange, secret, is_caller=True)
            proof = stay.key, stay.identity.sign(_call_text(link))
            call = messages.Call(*proof, not stay.is_member, stay.membership.ticket)
            link.enter(Phase.SEALED, exchange, call)
            return False
        case messages.Exchange() as exchange, [messages.Greeting() as greeting]:
            link.channel = Channel(greeting, exchange, link.secret, is_caller=False)
            link.secret = b""
            link.enter(Phase.SEALED)
            return False
        case messages.Call(key, signature) | messages.Reply(key, signature), _:
            text = _reply_text(link, stay.key) if link.place else _call_text(link)
            is_due = isinstance(message, messages.Reply) == bool(link.place)
            if not (is_due and signed_by(key, text, signature)) or key == stay.key:
                raise ProtocolError(Message("The other program sent a key that is not its own."))
            link.key = key
            link.enter(Phase.PROVED)
        case messages.Version() | messages.Greeting(), _:
            pass
        case _ if link.place:
            return False  # It has overtaken the reply, and will be sent again.
        case _:
            raise ProtocolError(Message("The other program sent something other than a handshake."))
    return True


def reply(stay: Stay, link: Link, gate: messages.GateFor) -> messages.Reply:
    signature = stay.identity.sign(_reply_text(link, link.key))
    return messages.Reply(stay.key, signature, gate, stay.room.has_removed(link.key))


def _call_text(link: Link) -> bytes:
    return b"netgame call" + link.channel.transcript


def _reply_text(link: Link, caller: bytes) -> bytes:
    return b"netgame reply" + link.channel.transcript + caller
