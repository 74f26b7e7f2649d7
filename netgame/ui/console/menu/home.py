"""Logging in, the main menu, and its pages that only show things."""

from collections.abc import Callable
from functools import partial

from engines.registry import GAMES
from netgame.errors import Failure
from netgame.plans import ReplayGame, ResumeGame, Visitor
from netgame.saved_games import SavedGame, delete_game, deletion_question, saved_games
from netgame.store import accounts, ratings
from netgame.store.accounts import Account, AccountError
from netgame.ui.console.menu.door import Door
from netgame.ui.console.menu.form import Button, Choice, Field, Form, Item, fixed
from netgame.ui.console.menu.join import show_join
from netgame.ui.console.menu.new_game import GamePicker, show_new_game
from netgame.ui.plain_drawing import rating_lines

_MOST_GAMES_LISTED = 100


def show_welcome(door: Door) -> None:
    door.visitor = None
    items = fixed(
        "Table games with friends on your LAN. An account keeps your ratings on this computer.",
        "",
        Button("Play as a guest", partial(_enter, door, None), "g"),
        Button("Log in", partial(_show_log_in, door), "l"),
        Button("Create an account", partial(_show_new_account, door), "c"),
        Button("Quit", door.leave, "q"),
    )
    door.show(Form("Welcome", items, door.leave))


def show_main(door: Door, message: str = "") -> None:
    def choose_screens() -> None:
        door.display.in_browser = bool(screens.index)

    back, places = partial(show_main, door), ["here", "in the browser too"]
    screens = Choice("Show games", places, door.display.in_browser, changed=choose_screens)
    items = fixed(
        Button("Play", partial(show_new_game, door, back, hosting=False), "p"),
        Button("Host", partial(show_new_game, door, back, hosting=True), "h"),
        Button("Join", partial(show_join, door, back), "j"),
        Button("Resume", partial(_show_saved, door, resuming=True), "r"),
        Button("Replay", partial(_show_saved, door, resuming=False), "e"),
        Button("Delete", partial(_show_deletable, door), "d"),
        Button("Rules", partial(_show_rules, door), "u"),
        Button("Rating board", partial(_show_ratings, door), "b"),
        Button("Log out", partial(_log_out, door), "l"),
        Button("Quit", door.leave, "q"),
        "",
        screens,
    )
    door.show(Form("Main menu", items, lambda: None, message=message))


def _enter(door: Door, account: Account | None) -> None:
    door.visitor = Visitor.of(account)
    show_main(door)


def _log_out(door: Door) -> None:
    assert door.visitor
    if door.visitor.account == accounts.remembered(door.database):
        accounts.remember(door.database, None)
    show_welcome(door)


def _show_log_in(door: Door) -> None:
    fields = {"name": Field("Name"), "password": Field("Password", secret=True)}
    _show_account_form(door, "Log in", fields, accounts.log_in)


def _show_new_account(door: Door) -> None:
    fields = {
        "name": Field("Name"),
        "password": Field("Password", secret=True),
        "again": Field("Password again", secret=True),
    }
    _show_account_form(door, "Create an account", fields, accounts.create_account)


def _show_account_form(
    door: Door, title: str, fields: dict[str, Field], act: Callable[..., Account]
) -> None:
    stay = Choice("Stay logged in", ["no", "yes"])

    def submit() -> None:
        try:
            account = act(door.database, **{name: field.text for name, field in fields.items()})
        except AccountError as error:
            field = fields[error.field]
            field.text = "" if field.secret else field.text
            door.form.complain(field, str(error))
            return
        accounts.remember(door.database, account if stay.value == "yes" else None)
        _enter(door, account)

    back = partial(show_welcome, door)
    items = fixed(*fields.values(), stay, "", Button(title, submit), Button("Back", back))
    door.show(Form(title, items, back, submit))


def _show_saved(door: Door, *, resuming: bool) -> None:
    def choose(game: SavedGame) -> None:
        door.leave(ResumeGame(game.id) if resuming else ReplayGame(game.id))

    games = [game for game in saved_games(door.database) if not (resuming and game.finished)]
    none = "There is no unfinished game." if resuming else "No game has been played yet."
    _show_games(door, "Resume" if resuming else "Replay", games, choose, none)


def _show_deletable(door: Door, message: str = "") -> None:
    def ask(game: SavedGame) -> None:
        keep = partial(door.show, door.form)
        # Keeping comes first, so that a doubled Enter deletes nothing.
        buttons = Button("No, keep it", keep, "n"), Button("Yes, delete it", lambda: act(game), "y")
        door.show(Form("Delete", fixed(deletion_question(game), "", *buttons), keep))

    def act(game: SavedGame) -> None:
        try:
            delete_game(door.database, game.id)
        except Failure as failure:
            _show_deletable(door, failure.in_menu)
        else:
            _show_deletable(door, f"Deleted game {game.id}.")

    _show_games(door, "Delete", saved_games(door.database), ask, "There is no saved game.")
    door.form.message = message


def _show_games(
    door: Door, title: str, games: list[SavedGame], choose: Callable[[SavedGame], None], none: str
) -> None:
    def button(game: SavedGame) -> Button:
        label = f"{game.played:%Y-%m-%d %H:%M}  {game.game:12}  {', '.join(game.players)}"
        return Button(label, partial(choose, game))

    back = partial(show_main, door)
    listing: list[Item] = [button(game) for game in games[:_MOST_GAMES_LISTED]]
    door.show(Form(title, fixed(*listing or [none], "", Button("Back", back)), back))


def _show_rules(door: Door) -> None:
    picker, back = GamePicker(), partial(show_main, door)

    def read() -> None:
        game, variant = picker.game, picker.variant.value
        items = fixed(
            game.rules_text(game.setup(variant)), "", Button("Back", partial(door.show, form))
        )
        door.show(Form(f"{game.title} ({variant})", items, partial(door.show, form)))

    buttons = Button("Read", read), Button("Back", back)
    form = Form("Rules", lambda: [picker.choice, picker.variant, "", *buttons], back, read)
    door.show(form)


def _show_ratings(door: Door) -> None:
    back, games = partial(show_main, door), list(GAMES.values())
    boards = [ratings.board(door.database, game.name) for game in games]
    played = next((index for index, board in enumerate(boards) if board), 0)
    choice, leave = Choice("Game", [game.title for game in games], played), Button("Back", back)

    def items() -> list[Item]:
        return [choice, "", "\n".join(rating_lines(boards[choice.index])), "", leave]

    door.show(Form("Rating board", items, back, back))
