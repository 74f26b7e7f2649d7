"""Setting up a game: which one, its variant and rules, and who sits where."""

from collections.abc import Callable

from engines.game import Game
from engines.registry import GAMES
from netgame.errors import FieldError
from netgame.session.seats import NEEDS_A_NAME, default_seats, seat_choices
from netgame.ui.console.menu.app import MenuApp
from netgame.ui.console.menu.form import Button, Choice, Field, Form, Item


class GamePicker:
    def __init__(self, changed: Callable[[], object] = lambda: None) -> None:
        self._games = list(GAMES.values())
        self._changed = changed
        self.choice = Choice("Game", [game.title for game in self._games], changed=self._on_game)
        self.variant = Choice("Variant", list(self.game.variants), changed=changed)

    @property
    def game(self) -> Game:
        return self._games[self.choice.index]

    def _on_game(self) -> None:
        self.variant.options, self.variant.index = list(self.game.variants), 0
        self._changed()


class _NewGame:
    def __init__(self, app: MenuApp, back: Callable[[], object], hosting: bool) -> None:
        self._app, self._hosting = app, hosting
        self._picker = GamePicker(self._on_game)
        self._players = Choice("Players", [""], changed=self._on_players)
        self._password = Field("Password", secret=True, optional=True)
        self._hints = Choice("Hints", ["allowed", "forbidden"])
        self._buttons = (
            Button("Open the table" if hosting else "Start", self._start),
            Button("Back", back),
        )
        self._seats: list[tuple[Choice, Field]] = []
        self._rules: dict[str, Field] = {}
        self._on_game()
        self.form = Form("Host" if hosting else "Play", self._items, back, self._start)

    def _on_game(self) -> None:
        game = self._picker.game
        offer = game.variants[self._picker.variant.value]
        self._players.options = [str(count) for count in offer.players]
        self._players.index = self._players.options.index(str(game.default_players))
        self._rules = {
            key: Field(key.capitalize(), str(rule.default), is_default=True)
            for key, rule in offer.rules.items()
        }
        self._seats = []
        self._on_players()

    def _on_players(self) -> None:
        game, count = self._picker.game, int(self._players.value)
        self._kinds = seat_choices(game, hosting=self._hosting)
        usual = default_seats(game, count, hosting=self._hosting)
        for seat in range(len(self._seats), count):
            index = list(self._kinds.values()).index(usual[seat])
            choice = Choice(f"Seat {seat + 1}", list(self._kinds), index)
            self._seats.append((choice, Field("  Their name")))
        del self._seats[count:]

    def _items(self) -> list[Item]:
        items: list[Item] = [self._picker.choice]
        items += [c for c in (self._picker.variant, self._players) if len(c.options) > 1]
        items.append("")
        for choice, name in self._seats:
            items += [choice, name] if choice.value == NEEDS_A_NAME else [choice]
        items += ["", *self._rules.values()]
        if self._hosting:
            items += [self._password, self._hints]
        return [*items, *([""] if items[-1] else []), *self._buttons]

    def _start(self) -> None:
        seats = [
            (self._kinds[choice.value], name.text if choice.value == NEEDS_A_NAME else None)
            for choice, name in self._seats
        ]
        try:
            plan = self._app.menu.new_table(
                self._picker.game,
                self._picker.variant.value,
                seats,
                {key: field.text for key, field in self._rules.items()},
                hosting=self._hosting,
                password=self._password.text,
                hints=self._hints.value == "allowed",
            )
        except FieldError as error:
            names = {f"seat {seat}": name for seat, (_, name) in enumerate(self._seats)}
            self.form.complain((names | self._rules)[error.field], str(error))
        else:
            self._app.launch(plan, plan.game, plan.setup)


def show_new_game(app: MenuApp, back: Callable[[], object], *, hosting: bool) -> None:
    app.show(_NewGame(app, back, hosting).form)
