"""The commands that sit down at a table: play, host, join and resume."""

import asyncio
import getpass
import os
import secrets
from argparse import Namespace
from contextlib import closing

from msgspec.structs import replace

from engines.cardgame.notation import read_deck
from engines.registry import find_game
from netgame.cli.arguments import ASK_FOR_PASSWORD
from netgame.cli.front_ends import front_ends
from netgame.errors import Failure, UsageError
from netgame.hosting import NewTable, open_table, resume_table
from netgame.joining import join_table, run_guest
from netgame.net.address import parse_address
from netgame.seating import default_seats, parse_seats
from netgame.store.database import Database, data_folder
from netgame.store.peers import RunningPeer, Settings, is_running, saved_peers
from protocol.keys import short_id
from protocol.text import clean_name


def play(args: Namespace) -> None:
    seed = secrets.randbits(128) if args.seed is None else args.seed
    _open(args, Settings(_name(args), seed=seed, think_s=args.think), hosting=False)


def host(args: Namespace) -> None:
    seed = secrets.randbits(128)
    settings = Settings(_name(args), _bind(args), args.port, seed=seed, think_s=args.think)
    _open(args, settings, hosting=True)


def join(args: Namespace) -> None:
    if not args.address:
        raise UsageError("Give the address on the host's screen, as in: netgame join 192.168.1.20")
    address, makers, password = parse_address(args.address), front_ends(args), _password(args)
    with closing(Database(data_folder())) as database:
        asyncio.run(
            join_table(
                database,
                address,
                makers,
                name=_name(args),
                named=bool(args.name),
                watch=args.watch,
                password=password,
            )
        )


def resume(args: Namespace) -> None:
    makers = front_ends(args)
    with closing(Database(data_folder())) as database:
        saved = _claim(database, args.id, args.name)
        try:
            if saved.role in ("local", "host"):
                asyncio.run(resume_table(saved, makers, _bind(args), args.port))
            else:
                asyncio.run(run_guest(database, saved, makers, saved.settings))
        finally:
            saved.release()


def _open(args: Namespace, settings: Settings, *, hosting: bool) -> None:
    game = find_game(args.game)
    if args.seats is None:
        seats = default_seats(game, args.players or game.default_players, hosting=hosting)
    else:
        seats = parse_seats(args.seats, game)
    if args.players not in (None, len(seats)):
        raise UsageError(f"--seats lists {len(seats)}, but --players is {args.players}. Give one.")
    if not hosting and any(seat.kind == "remote" for seat in seats):
        raise UsageError(f"Remote players need a host. Run netgame host {game.name} instead.")
    setup = game.setup(args.variant, len(seats), dict(args.rule))
    if not hosting and args.deck is not None:
        if not (pack := game.variants[setup.variant].pack):
            raise UsageError(f"{game.title} has no cards. Leave out --deck.")
        settings = replace(settings, deck=tuple(map(str, read_deck(args.deck, pack))))
    makers = front_ends(args)
    new = NewTable(
        game,
        setup,
        seats,
        settings,
        hosting,
        _password(args) if hosting else None,
        not (hosting and args.no_hints),
    )
    with closing(Database(data_folder())) as database:
        asyncio.run(open_table(database, new, makers))


def _claim(database: Database, wanted: str | None, name: str | None) -> RunningPeer:
    everyone = peers = [peer for peer in saved_peers(database) if peer.summary]
    if name and not (peers := [peer for peer in peers if peer.is_called(clean_name(name))]):
        raise Failure(f"No game was saved under the name {name!r}. Leave out --name.")
    if wanted is None:
        # A guest's copy is a dead end if its host, in this same folder, has finished and gone.
        ended = {
            peer.table
            for peer in everyone
            if peer.role == "host" and peer.finished and not is_running(database, peer)
        }
        peers = [peer for peer in peers if not peer.finished and peer.table not in ended]
        if not peers:
            raise Failure("There is no unfinished game. Start one with netgame play or host.")
    else:
        peers = [peer for peer in peers if short_id(peer.table).startswith(wanted.strip().lower())]
        if len({peer.table for peer in peers}) != 1:
            problem = "More than one game starts with" if peers else "There is no saved game"
            raise Failure(f"{problem} {wanted!r}. Run netgame games to see their ids.")
    if saved := RunningPeer.claim(database, peers):
        return saved
    raise Failure(
        f"Game {short_id(peers[0].table)} is already running in another terminal. "
        "Play on there, or quit it first."
    )


def _bind(args: Namespace) -> str | None:
    return args.bind.strip("[] ") if args.bind else None


def _name(args: Namespace) -> str:
    try:
        return clean_name(args.name or getpass.getuser())
    except (OSError, KeyError, ImportError):  # The system has no name for this user.
        return clean_name("")


def _password(args: Namespace) -> str | None:
    password: str | None = args.password
    if args.password is ASK_FOR_PASSWORD:
        try:
            password = os.environ.get("NETGAME_PASSWORD") or getpass.getpass("Table password: ")
        except EOFError:
            password = ""
    if password == "":
        raise UsageError("The password is empty. Give one, or leave out --password.")
    return password or os.environ.get("NETGAME_PASSWORD") or None
