"""The two sides of the handshake: versions, the password, and proof of each other's keys.

Each side repeats its latest message until it is answered, so a lost frame only delays it.
"""

import hmac

from engines.registry import GAMES
from protocol.keys import Entropy, Identity, signed_by
from protocol.log import Log
from protocol.peers import messages
from protocol.peers.effects import Effect, Send, TurnedAway, VersionClash
from protocol.peers.link import Link
from protocol.peers.password import Exchange
from protocol.version import PROTOCOL, RELEASE
from protocol.wire import ProtocolError, frame, pack

OUR_VERSION = messages.Version(PROTOCOL, RELEASE)


def version_clash(opening: messages.Greeting | messages.Version) -> VersionClash | None:
    """Why this release cannot sit at the table that opened with this message, if it cannot."""
    theirs = messages.Version(opening.protocol, opening.release)
    if isinstance(opening, messages.Version):
        return VersionClash(theirs, opening.protocol > PROTOCOL)
    if not (versions := GAMES.versions(opening.game)):
        return VersionClash(theirs, True, opening.game)
    if opening.rules_version not in versions:
        return VersionClash(theirs, opening.rules_version > max(versions))
    return None


def greeting_for(log: Log, secret: bytes | None, entropy: Entropy) -> messages.Greeting:
    game, locked, free = log.match.game, secret is not None, len(log.match.free_seats)
    return messages.Greeting(
        PROTOCOL, RELEASE, log.table, game.name, game.version, locked, free, entropy(16)
    )


class HostHandshake:
    def __init__(self, link: Link, log: Log, secret: bytes | None, entropy: Entropy) -> None:
        self.greeting = greeting_for(log, secret, entropy)
        self._host = log.host
        self._link = link
        self._secret = secret
        self._entropy = entropy
        self._latest: messages.Greeting | messages.Unlock = self.greeting

    def repeat(self) -> Send:
        """The greeting, or the answer to a knock. Neither is ever sealed."""
        return Send(self._link.number, frame(pack(self._latest)))

    def unlock(self, knock: messages.Knock) -> Send:
        if self._secret is None:
            raise ProtocolError("a password to a table that has none")
        exchange = Exchange("host", self._secret, self.greeting, self._entropy)
        self._link.seal = exchange.finish(knock.pake)
        self._latest = messages.Unlock(exchange.message, self._link.seal.confirmation)
        return self.repeat()

    def check(self, hello: messages.Hello) -> None:
        if self._secret is not None and self._link.seal is None:
            raise ProtocolError("a hello without the password")
        proved = signed_by(
            hello.key, messages.hello_text(self.greeting, hello.nonce), hello.signature
        )
        if not proved or hello.key == self._host:
            raise ProtocolError("a key that is not its own")

    def welcome(self, hello: messages.Hello, identity: Identity, log: Log) -> Send:
        digest = log.digest_at(log.head)
        signature = identity.sign(messages.welcome_text(self.greeting, hello.nonce, digest))
        return self._link.send(messages.Welcome(log.head, digest, signature))


class GuestHandshake:
    def __init__(
        self,
        link: Link,
        greeting: messages.Greeting,
        identity: Identity,
        name: str,
        watch: bool,
        secret: bytes | None,
        entropy: Entropy,
        waits: bool,
    ) -> None:
        nonce = entropy(16)
        signature = identity.sign(messages.hello_text(greeting, nonce))
        self._link = link
        self._greeting = greeting
        self._hello = messages.Hello(identity.key, name, watch, nonce, signature, waits)
        self._exchange = secret and Exchange("guest", secret, greeting, entropy)

    def repeat(self) -> Send:
        """The knock, or the hello once there is no password in the way."""
        return self._link.send(
            messages.Knock(self._exchange.message) if self._exchange else self._hello
        )

    def unlocked(self, unlock: messages.Unlock) -> Effect | None:
        """The hello, or the end if the password is wrong. None for a repeat."""
        if not self._exchange:
            return None
        seal, self._exchange = self._exchange.finish(unlock.pake), None
        if not hmac.compare_digest(seal.confirmation, unlock.confirmation):
            return TurnedAway("wrong password")
        self._link.seal = seal
        return self.repeat()

    def check(self, welcome: messages.Welcome, host: bytes) -> None:
        text = messages.welcome_text(self._greeting, self._hello.nonce, welcome.digest)
        if not signed_by(host, text, welcome.signature):
            raise ProtocolError("a welcome that the table's host did not sign")
