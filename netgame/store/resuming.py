"""Choosing the saved peer that `resume` carries on as."""

from engines.words import Message, sentences
from netgame.errors import Failure
from netgame.store.accounts import account_names
from netgame.store.database import Database
from netgame.store.peers import SavedPeer, is_running
from netgame.store.running import RunningPeer
from netgame.store.saved_games import open_to, with_entries, with_id
from protocol.text import clean_name, short_id


def claim(
    database: Database, wanted: str | None, name: str | None, account: int | None
) -> RunningPeer:
    """Take the peer that `resume` should carry on as, at the latest table of its room."""
    everyone = peers = with_entries(database)
    latest = {p.first_key: p for p in sorted(everyone, key=lambda p: p.settings.tables)}
    if name and not (peers := [peer for peer in peers if peer.is_called(clean_name(name))]):
        raise Failure(
            Message("No game was saved under the name {name!r}. Leave out --name.", name=name)
        )
    if wanted is None:
        # A guest's copy is a dead end if its host, in this same folder, has finished and gone.
        ended = {
            peer.table
            for peer in everyone
            if peer.role == "host" and peer is latest[peer.first_key] and not _goes_on(peer)
            if not is_running(database, peer)
        }
        peers = [
            p for p in peers if p is latest[p.first_key] and _goes_on(p) and p.table not in ended
        ]
        if not peers:
            raise Failure(
                Message("There is no unfinished game. Start one with netgame play or host.")
            )
    else:
        peers = [latest[peer.first_key] for peer in with_id(peers, wanted)]
        peers.sort(key=lambda peer: peer.settings.account != account)
    own = open_to(peers, account)
    own = own if account is None else _seats_of(account_names(database)[account], own)
    if saved := RunningPeer.claim(database, own):
        return saved
    raise Failure(
        Message(
            "Game {game} is already running in another terminal. Play on there, or quit it first.",
            game=short_id(own[0].table),
        )
    )


def _seats_of(name: str, peers: list[SavedPeer]) -> list[SavedPeer]:
    """Whoever is logged in has said who they are, so a friend's seat is not theirs to take."""
    if own := [peer for peer in peers if peer.role == "local" or peer.is_called(name)]:
        return own
    other = peers[0].settings.name
    fact = Message("That seat is {other}'s, and {name} is logged in.", other=other, name=name)
    raise Failure(
        sentences(fact, Message('If you are {name}, add --name "{name}".', name=other)),
        sentences(fact, Message("If you are {name}, log out first.", name=other)),
    )


def _goes_on(peer: SavedPeer) -> bool:
    return not peer.finished or peer.is_in_room
