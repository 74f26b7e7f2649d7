"""The commands that sit down at a table, or look back at one."""

import getpass
import os
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from typing import Any

from engines.registry import GAMES, game_and_variant
from engines.words import Message, Term, listed
from netgame.cli.opening import with_menu
from netgame.cli.options import ASK_FOR_PASSWORD
from netgame.cli.screens import Screens
from netgame.errors import Failure, FieldError, UsageError
from netgame.language import own_reader
from netgame.net import discovery
from netgame.net.address import is_page_address, parse_address, parse_bind, parse_page_address
from netgame.session.menu import Menu
from netgame.session.plans import JoinTable, Learn, NewTable, ResumeGame, TablePlan
from netgame.session.seats import default_seats, parse_seats
from netgame.store.database import Database, data_folder
from netgame.table.learning import require_lesson
from netgame.tasks import run_loop
from netgame.terminal.input import answer_to, is_typed
from netgame.terminal.output import write_line, write_note
from netgame.ui.jsonlines import write_event

_LOOKING_S = 2.5


def play(args: Namespace) -> None:
    hosting = args.command == "host"
    game, variant = game_and_variant(args.game, args.variant)
    if args.seats is None:
        seats = default_seats(game, args.players or game.default_players, hosting=hosting)
    else:
        seats = parse_seats(args.seats, game)
    if args.players not in (None, len(seats)):
        raise UsageError(
            Message(
                "--seats lists {seats}, but --players is {players}. Give one.",
                seats=len(seats),
                players=args.players,
            )
        )
    if not hosting and any(seat.kind == "remote" for seat in seats):
        raise UsageError(
            Message("Remote players need a host. Run netgame host {name} instead.", name=game.name)
        )
    setup = game.setup(variant, len(seats), dict(args.rule))
    pack = game.pack(setup)

    more: dict[str, Any] = {"think_s": args.think, "address": parse_bind(args.bind or "")}
    if hosting:
        any_port = 0 if 0 in (args.port, args.page_port) else None
        more |= {"port": args.port, "web_port": any_port, "announce": not args.no_announce}
        more |= _from_afar(args)
    elif args.seed is not None:
        more |= {"seed": args.seed, "chosen": "seed" if pack else None}
    if not hosting and args.deck is not None:
        from engines.cardgame.notation import read_deck

        if not pack:
            raise UsageError(Message("{game} has no cards. Leave out --deck.", game=game.title))
        more |= {"deck": tuple(map(str, read_deck(args.deck, pack)))}
        more.setdefault("chosen", "deck")
    password, hints = (_password(args), not args.no_hints) if hosting else (None, True)

    def plan(menu: Menu) -> NewTable:
        settings, door = menu.user.settings(**more), hosting and args.door
        return NewTable(
            game,
            setup,
            seats,
            settings,
            hosting,
            password,
            hints,
            clock_ms=args.clock,
            door=door,
            is_open=hosting and args.open,
        )

    _play(args, Screens.chosen(args), plan)


host = play


def join(args: Namespace) -> None:
    address = parse_address(args.address) if args.address else None
    password, screens = _password(args), Screens.chosen(args)

    async def choose_table(menu: Menu) -> None:
        from netgame.ui.console.menu_app import ConsoleMenu
        from netgame.ui.menu.join import show_join

        menu.greet()
        app = ConsoleMenu(menu, screens.display)
        show_join(app, app.leave, password or "", args.watch)
        if isinstance(chosen := await app.run(), JoinTable):
            await screens.play(menu, chosen)

    def plan(menu: Menu) -> JoinTable:
        assert address
        if screens.are_for_people:  # Whatever name a person goes by, it is theirs and no friend's.
            return JoinTable(address, password, args.watch, True, menu.user.name)
        return JoinTable(address, password, args.watch, args.wait)

    if address:
        if screens.are_for_people and is_typed() and not args.name:
            _ask_for_name()
        _play(args, screens, plan)
    elif screens.kind == "console":
        run_loop(with_menu(choose_table, args.name))
    else:
        _list_tables(as_json=screens.kind == "json")


def resume(args: Namespace) -> None:
    listening = parse_bind(args.bind or ""), args.port, args.no_announce
    plan = ResumeGame(args.id, args.name, *listening, **_from_afar(args))
    _play(args, Screens.chosen(args), lambda _: plan)


def learn(args: Namespace) -> None:
    if not args.game:
        names = listed((Term(name) for name, game in GAMES.items() if game.lessons()), "or")
        raise UsageError(
            Message("Say which game, as in: netgame learn durak. Choose {games}.", games=names)
        )
    game, variant = game_and_variant(args.game)
    try:
        require_lesson(game, args.lesson)
    except ValueError as error:
        raise UsageError(str(error)) from error
    _play(args, Screens.chosen(args), lambda _: Learn(game, args.lesson, variant))


def _play(args: Namespace, screens: Screens, plan: Callable[[Menu], TablePlan | Learn]) -> None:
    async def sit_down(menu: Menu) -> None:
        if screens.are_for_people and args.command != "resume":
            menu.greet("Host" if args.command == "host" else "Player")
        await screens.play(menu, plan(menu))

    run_loop(with_menu(sit_down, args.name))


def _ask_for_name() -> None:
    """Friends will see it, so `root` will not do."""
    with closing(Database(data_folder())) as database:
        menu = Menu(database)
        menu.greet()
        while menu.user.is_nameless and (name := answer_to(Message("What is your name?"))):
            try:
                menu.give_name(name)
            except FieldError as error:
                write_note(str(error))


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
            write_line(
                Message("{table}. Run: {command}", table=str(advert), command=advert.command)
            )
    if not adverts:
        raise Failure(
            Message(
                "No table was found on your network. "
                "Give the address on the host's screen, as in: netgame join 192.168.1.20"
            )
        )


def _from_afar(args: Namespace) -> dict[str, Any]:
    """Read the options for friends who are far away."""
    pages = {parse_page_address(typed) for typed in args.via if is_page_address(typed)}
    programs = {str(parse_address(typed)) for typed in args.via if not is_page_address(typed)}
    if len(pages) > 1 or len(programs) > 1:
        raise UsageError(
            Message(
                "--via takes one address for programs, and one with http:// or https:// for "
                "phones. Leave out the other."
            )
        )
    via, page_via = min(programs, default=None), min(pages, default=None)
    return {"via": via, "page_via": page_via, "page_port": args.page_port}


def _password(args: Namespace) -> str | None:
    password: str | None = args.password
    if args.password is ASK_FOR_PASSWORD:
        try:
            question = own_reader()(Message("Table password:"))
            password = os.environ.get("NETGAME_PASSWORD") or getpass.getpass(f"{question} ")
        except EOFError:
            password = ""
    if password == "":
        raise UsageError(Message("The password is empty. Give one, or leave out --password."))
    return password or os.environ.get("NETGAME_PASSWORD") or None
