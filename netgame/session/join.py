"""Joining a room by its address, as a newcomer or with a key that this computer has saved."""

import os
from contextlib import ExitStack, suppress

from msgspec.structs import replace

from netgame.net.dialling import first_contact
from netgame.session.join_errors import clash_failure
from netgame.session.plans import JoinTable, User
from netgame.session.visit import Visit
from netgame.store.database import Database
from netgame.store.peers import Role, is_running
from netgame.store.rooms import peers_in_room
from netgame.store.running import RunningPeer
from protocol.keys import Identity
from protocol.node.handshake import OUR_VERSION, protocol_clash
from protocol.node.messages import Version
from protocol.node.password import room_secret
from protocol.wire import frame, pack


async def join_table(database: Database, plan: JoinTable, user: User) -> Visit:
    user = User.of(user.account, plan.name) if plan.name else user
    address, watch, name = plan.address, plan.watch, user.name
    contact = await first_contact(address)
    with ExitStack() as on_error:
        on_error.enter_context(contact.sock)
        if isinstance(contact.opening, Version):
            with suppress(OSError):  # It is only a courtesy, so that the host hears of it too.
                contact.sock.send(frame(pack(OUR_VERSION)))
            raise clash_failure(protocol_clash(contact.opening), address)
        room = contact.opening.room
        role: Role = "watcher" if watch else "guest"

        # A room that has changed hands may be joined by someone who was its host.
        mine = [
            peer
            for peer in peers_in_room(database, room)
            if peer.role == role or (peer.role == "host" and not watch and peer.is_called(name))
            if peer.is_open_to(user.account_id)
        ]
        mine.sort(key=lambda peer: (not peer.is_called(name), not peer.entries, -peer.order))
        others = [peer for peer in mine if peer.summary and peer.summary.seat is not None]
        if user.named:  # With no name at all, it takes back a seat as `resume` does.
            mine = [peer for peer in mine if peer.is_called(name)]
        saved = RunningPeer.claim(database, mine) or RunningPeer.create(
            database, room, Identity(os.urandom(32)), role, user.settings()
        )
        on_error.callback(saved.release)
        settings = replace(saved.settings, waits=plan.wait or saved.settings.waits)
        saved.save_settings(replace(settings, name=name) if watch else settings)
        # The address and the password are saved only with a welcome, so a slip spoils nothing.
        kept = saved.load_kept()
        secret = room_secret(room, plan.password) if plan.password else kept.membership.secret
        own = replace(kept.membership, place=(address.host, address.port), secret=secret)
        visit = Visit(database, saved, kept._replace(membership=own), contact=contact)
        if not (watch or saved.was_let_in):
            stopped = (peer.settings.name for peer in others if not is_running(database, peer))
            visit.other_name = next(stopped, None)
        on_error.pop_all()
    return visit
