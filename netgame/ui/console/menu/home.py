"""Logging in, the main menu, and its pages that only show things."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from engines.registry import GAMES
from netgame.errors import Failure, FieldError
from netgame.session.plans import ReplayGame, ResumeGame
from netgame.store.saved_games import SavedGame, deletion_question
from netgame.ui.console.menu.app import MenuApp
from netgame.ui.console.menu.form import Button, Choice, Field, Form, Item, fixed
from netgame.ui.console.menu.join import show_join
from netgame.ui.console.menu.new_game import GamePicker, show_new_game
from netgame.ui.scores import rating_lines, record_lines, who_won

T = TypeVar("T")


def show_welcome(app: MenuApp) -> None:
    app.shows_user = False
    items = fixed(
        "Table games with friends on your LAN. An account keeps your ratings on this computer.",
        "",
        Button("Play as a guest", partial(show_main, app), "g"),
        Button("Log in", partial(_show_log_in, app), "l"),
        Button("Create an account", partial(_show_new_account, app), "c"),
        Button("Quit", app.leave, "q"),
    )
    app.show(Form("Welcome", items, app.leave))


def show_main(app: MenuApp, message: str = "") -> None:
    def choose_screens() -> None:
        app.display.in_browser = bool(screens.index)

    app.shows_user = True
    back, places = partial(show_main, app), ["here", "in the browser too"]
    screens = Choice("Show games", places, app.display.in_browser, changed=choose_screens)
    items = fixed(
        Button("Play", partial(show_new_game, app, back, hosting=False), "p"),
        Button("Host", partial(show_new_game, app, back, hosting=True), "h"),
        Button("Join", partial(show_join, app, back), "j"),
        Button("Resume", partial(_show_saved, app, resuming=True), "r"),
        Button("Replay", partial(_show_saved, app, resuming=False), "e"),
        Button("Delete", partial(_show_deletable, app), "d"),
        Button("Rules", partial(_show_rules, app), "u"),
        Button("Rating board", partial(_show_ratings, app), "b"),
        Button("Stats", partial(_show_stats, app), "s"),
        Button("Log out", partial(_log_out, app), "l"),
        Button("Quit", app.leave, "q"),
        "",
        screens,
    )
    app.show(Form("Main menu", items, lambda: None, message=message))


def _log_out(app: MenuApp) -> None:
    app.menu.log_out()
    show_welcome(app)


def _show_log_in(app: MenuApp) -> None:
    fields = {"name": Field("Name"), "password": Field("Password", secret=True)}
    _show_account_form(app, "Log in", fields, app.menu.log_in)


def _show_new_account(app: MenuApp) -> None:
    fields = {
        "name": Field("Name"),
        "password": Field("Password", secret=True),
        "again": Field("Password again", secret=True),
    }
    _show_account_form(app, "Create an account", fields, app.menu.create_account)


def _show_account_form(
    app: MenuApp, title: str, fields: dict[str, Field], act: Callable[..., None]
) -> None:
    stay = Choice("Stay logged in", ["no", "yes"])

    def submit() -> None:
        try:
            act(*(field.text for field in fields.values()), stay=stay.value == "yes")
        except FieldError as error:
            field = fields[error.field]
            field.text = "" if field.secret else field.text
            app.form.complain(field, str(error))
            return
        show_main(app)

    back = partial(show_welcome, app)
    items = fixed(*fields.values(), stay, "", Button(title, submit), Button("Back", back))
    app.show(Form(title, items, back, submit))


def _show_saved(app: MenuApp, *, resuming: bool) -> None:
    def choose(game: SavedGame) -> None:
        app.leave(ResumeGame(game.id) if resuming else ReplayGame(game.id))

    games = app.menu.saved_games(unfinished=resuming)
    none = "There is no unfinished game." if resuming else "No game has been played yet."
    _show_games(app, "Resume" if resuming else "Replay", games, choose, none)


def _show_deletable(app: MenuApp, message: str = "") -> None:
    def ask(game: SavedGame) -> None:
        keep = partial(app.show, app.form)
        # Keeping comes first, so that a doubled Enter deletes nothing.
        buttons = Button("No, keep it", keep, "n"), Button("Yes, delete it", lambda: act(game), "y")
        app.show(Form("Delete", fixed(deletion_question(game), "", *buttons), keep))

    def act(game: SavedGame) -> None:
        try:
            app.menu.delete(game.id)
        except Failure as failure:
            _show_deletable(app, failure.in_menu)
        else:
            _show_deletable(app, f"Deleted game {game.id}.")

    _show_games(app, "Delete", app.menu.saved_games(), ask, "There is no saved game.")
    app.form.message = message


def _show_games(
    app: MenuApp, title: str, games: list[SavedGame], choose: Callable[[SavedGame], None], none: str
) -> None:
    def button(game: SavedGame) -> Button:
        label = f"{game.played:%Y-%m-%d %H:%M}  {game.game:12}  {', '.join(game.players)}"
        return Button(label + who_won(game), partial(choose, game))

    back = partial(show_main, app)
    listing: list[Item] = [button(game) for game in games]
    app.show(Form(title, fixed(*listing or [none], "", Button("Back", back)), back))


def _show_rules(app: MenuApp) -> None:
    picker, back = GamePicker(app.menu.last_choices()), partial(show_main, app)

    def read() -> None:
        game, variant = picker.game, picker.variant.value
        items = fixed(
            game.rules_text(game.setup(variant)), "", Button("Back", partial(app.show, form))
        )
        app.show(Form(f"{game.title} ({variant})", items, partial(app.show, form)))

    buttons = Button("Read", read), Button("Back", back)
    form = Form("Rules", lambda: [picker.choice, picker.variant, "", *buttons], back, read)
    app.show(form)


def _show_ratings(app: MenuApp) -> None:
    _show_by_game(app, "Rating board", app.menu.rating_boards(), rating_lines)


def _show_stats(app: MenuApp) -> None:
    rows = app.menu.records()
    boards = {game.title: [r for r in rows if r.game == game.name] for game in GAMES.values()}
    _show_by_game(app, "Stats", boards, record_lines)


def _show_by_game(
    app: MenuApp, title: str, titled: dict[str, list[T]], lines: Callable[[list[T]], list[str]]
) -> None:
    back, boards = partial(show_main, app), list(titled.values())
    played = next((index for index, board in enumerate(boards) if board), 0)
    choice, leave = Choice("Game", list(titled), played), Button("Back", back)

    def items() -> list[Item]:
        return [choice, "", "\n".join(lines(boards[choice.index])), "", leave]

    app.show(Form(title, items, back, back))
