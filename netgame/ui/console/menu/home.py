"""Logging in, the main menu, and its pages that only show things."""

from collections.abc import Callable
from functools import partial

from engines.registry import GAMES
from netgame.errors import Failure
from netgame.session.plans import ReplayGame, ResumeGame, User
from netgame.store import accounts, ratings
from netgame.store.accounts import Account, AccountError
from netgame.store.saved_games import SavedGame, delete_game, deletion_question, saved_games
from netgame.ui.console.menu.app import MenuApp
from netgame.ui.console.menu.form import Button, Choice, Field, Form, Item, fixed
from netgame.ui.console.menu.join import show_join
from netgame.ui.console.menu.new_game import GamePicker, show_new_game
from netgame.ui.plain_drawing import rating_lines

_MOST_GAMES_LISTED = 100


def show_welcome(app: MenuApp) -> None:
    app.user = None
    items = fixed(
        "Table games with friends on your LAN. An account keeps your ratings on this computer.",
        "",
        Button("Play as a guest", partial(_enter, app, None), "g"),
        Button("Log in", partial(_show_log_in, app), "l"),
        Button("Create an account", partial(_show_new_account, app), "c"),
        Button("Quit", app.leave, "q"),
    )
    app.show(Form("Welcome", items, app.leave))


def show_main(app: MenuApp, message: str = "") -> None:
    def choose_screens() -> None:
        app.display.in_browser = bool(screens.index)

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
        Button("Log out", partial(_log_out, app), "l"),
        Button("Quit", app.leave, "q"),
        "",
        screens,
    )
    app.show(Form("Main menu", items, lambda: None, message=message))


def _enter(app: MenuApp, account: Account | None) -> None:
    app.user = User.of(account)
    show_main(app)


def _log_out(app: MenuApp) -> None:
    assert app.user
    if app.user.account == accounts.remembered(app.database):
        accounts.remember(app.database, None)
    show_welcome(app)


def _show_log_in(app: MenuApp) -> None:
    fields = {"name": Field("Name"), "password": Field("Password", secret=True)}
    _show_account_form(app, "Log in", fields, accounts.log_in)


def _show_new_account(app: MenuApp) -> None:
    fields = {
        "name": Field("Name"),
        "password": Field("Password", secret=True),
        "again": Field("Password again", secret=True),
    }
    _show_account_form(app, "Create an account", fields, accounts.create_account)


def _show_account_form(
    app: MenuApp, title: str, fields: dict[str, Field], act: Callable[..., Account]
) -> None:
    stay = Choice("Stay logged in", ["no", "yes"])

    def submit() -> None:
        try:
            account = act(app.database, **{name: field.text for name, field in fields.items()})
        except AccountError as error:
            field = fields[error.field]
            field.text = "" if field.secret else field.text
            app.form.complain(field, str(error))
            return
        accounts.remember(app.database, account if stay.value == "yes" else None)
        _enter(app, account)

    back = partial(show_welcome, app)
    items = fixed(*fields.values(), stay, "", Button(title, submit), Button("Back", back))
    app.show(Form(title, items, back, submit))


def _show_saved(app: MenuApp, *, resuming: bool) -> None:
    def choose(game: SavedGame) -> None:
        app.leave(ResumeGame(game.id) if resuming else ReplayGame(game.id))

    games = [game for game in saved_games(app.database) if not (resuming and game.finished)]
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
            delete_game(app.database, game.id)
        except Failure as failure:
            _show_deletable(app, failure.in_menu)
        else:
            _show_deletable(app, f"Deleted game {game.id}.")

    _show_games(app, "Delete", saved_games(app.database), ask, "There is no saved game.")
    app.form.message = message


def _show_games(
    app: MenuApp, title: str, games: list[SavedGame], choose: Callable[[SavedGame], None], none: str
) -> None:
    def button(game: SavedGame) -> Button:
        label = f"{game.played:%Y-%m-%d %H:%M}  {game.game:12}  {', '.join(game.players)}"
        return Button(label, partial(choose, game))

    back = partial(show_main, app)
    listing: list[Item] = [button(game) for game in games[:_MOST_GAMES_LISTED]]
    app.show(Form(title, fixed(*listing or [none], "", Button("Back", back)), back))


def _show_rules(app: MenuApp) -> None:
    picker, back = GamePicker(), partial(show_main, app)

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
    back, games = partial(show_main, app), list(GAMES.values())
    boards = [ratings.board(app.database, game.name) for game in games]
    played = next((index for index, board in enumerate(boards) if board), 0)
    choice, leave = Choice("Game", [game.title for game in games], played), Button("Back", back)

    def items() -> list[Item]:
        return [choice, "", "\n".join(rating_lines(boards[choice.index])), "", leave]

    app.show(Form("Rating board", items, back, back))
