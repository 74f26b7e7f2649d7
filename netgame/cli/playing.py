"""The commands that sit down at a table, and the menu."""

import getpass
import os
import re
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from engines.cardgame.notation import read_deck
from engines.registry import game_and_variant
from engines.setup import BadSetup
from netgame.cli.front_ends import Screens
from netgame.cli.options import ASK_FOR_PASSWORD
from netgame.digits import ascii_digits
from netgame.errors import Failure, UsageError
from netgame.net import discovery
from netgame.net.address import parse_address
from netgame.session.menu import Menu
from netgame.session.plans import JoinTable, NewTable, Plan, ReplayGame, ResumeGame, TablePlan
from netgame.session.seats import default_seats, parse_seats
from netgame.session.session import Ending, Session
from netgame.store.database import Database, data_folder
from netgame.store.reading import open_to_read
from netgame.store.records import read_record
from netgame.study.replay import frames_of
from netgame.tasks import run_loop
from netgame.terminal.output import write_line
from netgame.ui.jsonlines import replay_as_json, write_event

_LOOKING_S = 2.5


def play(args: Namespace) -> None:
    hosting = args.command == "host"
    game, variant = game_and_variant(args.game, args.variant)
    if args.seats is None:
        seats = default_seats(game, args.players or game.default_players, hosting=hosting)
    else:
        seats = parse_seats(args.seats, game)
    if args.players not in (None, len(seats)):
        raise UsageError(f"--seats lists {len(seats)}, but --players is {args.players}. Give one.")
    if not hosting and any(seat.kind == "remote" for seat in seats):
        raise UsageError(f"Remote players need a host. Run netgame host {game.name} instead.")
    setup = game.setup(variant, len(seats), dict(args.rule))
    pack = game.pack(setup)

    more: dict[str, Any] = {"think_s": args.think, "address": _bind(args)}
    if hosting:
        any_port = 0 if args.port == 0 else None
        more |= {"port": args.port, "web_port": any_port, "announce": not args.no_announce}
    elif args.seed is not None:
        more |= {"seed": args.seed, "chosen": "seed" if pack else None}
    if not hosting and args.deck is not None:
        if not pack:
            raise UsageError(f"{game.title} has no cards. Leave out --deck.")
        more |= {"deck": tuple(map(str, read_deck(args.deck, pack)))}
        more.setdefault("chosen", "deck")
    password, hints = (_password(args), not args.no_hints) if hosting else (None, True)

    def plan(menu: Menu) -> NewTable:
        settings, door = menu.user.settings(**more), hosting and args.door
        return NewTable(
            game, setup, seats, settings, hosting, password, hints, clock_ms=args.clock, door=door
        )

    _play(args, Screens.chosen(args), plan)


host = play


def join(args: Namespace) -> None:
    address = parse_address(args.address) if args.address else None
    password, screens = _password(args), Screens.chosen(args)

    async def choose_table(session: Session) -> None:
        from netgame.ui.console.menu.app import MenuApp
        from netgame.ui.console.menu.join import show_join

        app = MenuApp(session.menu, screens.display)
        show_join(app, app.leave, password or "", args.watch)
        if isinstance(plan := await app.run(), JoinTable):
            await screens.play(session, plan)

    if address:
        waits = args.wait or screens.are_for_people
        _play(args, screens, lambda _: JoinTable(address, password, args.watch, waits))
    elif screens.kind == "console":
        run_loop(_in_session(choose_table, args.name))
    else:
        _list_tables(as_json=screens.kind == "json")


def resume(args: Namespace) -> None:
    plan = ResumeGame(args.id, args.name, _bind(args), args.port, args.no_announce)
    _play(args, Screens.chosen(args), lambda _: plan)


def replay(args: Namespace) -> None:
    """Only playing on from a position needs a store that can be written."""
    screens = Screens.chosen(args)
    if _names_a_file(args.source):
        frames = frames_of(read_record(Path(args.source)).log)
    else:
        with closing(open_to_read(data_folder())) as database:
            frames = Menu(database).frames(args.source)

    async def replay_and_play_on() -> None:
        if (at := await screens.replay(frames)) is not None:
            await _in_session(lambda s: screens.play(s, s.menu.play_on(frames, at)), args.name)

    if screens.kind == "json" and not screens.display.in_browser:
        replay_as_json(frames)  # In a loop, Ctrl-C would have to wait for the last line.
    else:
        run_loop(replay_and_play_on())


def menu(screens: Screens) -> None:
    from netgame.ui.console.menu.app import MenuApp
    from netgame.ui.console.menu.home import show_main, show_welcome

    async def carry_out(session: Session, plan: Plan) -> Ending:
        if not isinstance(plan, ReplayGame):
            return await screens.play(session, plan)
        frames = session.menu.frames(plan.id)
        if (at := await screens.replay(frames)) is None:
            return Ending()
        return await screens.play(session, session.menu.play_on(frames, at))

    async def offer(session: Session) -> None:
        app = MenuApp(session.menu, screens.display)
        (show_main if session.menu.user.account else show_welcome)(app)
        while plan := await app.run():
            try:
                ending = await carry_out(session, plan)
            except (Failure, BadSetup) as error:
                # The form keeps what was typed, to be mended.
                app.form.message = error.in_menu if isinstance(error, Failure) else str(error)
                continue
            if ending.signalled:
                return
            show_main(app, ending.words)

    run_loop(_in_session(offer, None, open_to_read))


def _play(args: Namespace, screens: Screens, plan: Callable[[Menu], TablePlan]) -> None:
    run_loop(_in_session(lambda session: screens.play(session, plan(session.menu)), args.name))


async def _in_session(
    work: Callable[[Session], Awaitable[object]],
    name: str | None,
    open_store: Callable[[Path], Database] = Database,
) -> None:
    with closing(open_store(data_folder())) as database:
        session = Session(database)
        session.menu.play_as(name)
        await work(session)


def _names_a_file(source: str) -> bool:
    could_be_id = re.fullmatch(r"[\da-fA-F ]{0,64}", source)
    return not could_be_id or os.path.isfile(source)  # noqa: PTH113 - Path.is_file can raise


def _list_tables(*, as_json: bool) -> None:
    adverts = run_loop(discovery.look_around(_LOOKING_S))
    for advert in adverts:
        if as_json:
            write_event(
                "table",
                id=advert.id,
                game=advert.game,
                variant=advert.variant or None,
                rules=advert.rules,
                host=advert.host,
                seats_free=advert.seats_free,
                password=advert.locked,
                address=str(advert.address),
            )
        else:
            write_line(f"{advert}. Run: {advert.command}")
    if not adverts:
        raise Failure(
            "No table was found on your network. "
            "Give the address on the host's screen, as in: netgame join 192.168.1.20"
        )


def _bind(args: Namespace) -> str | None:
    return ascii_digits(args.bind).strip("[] ") if args.bind else None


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
