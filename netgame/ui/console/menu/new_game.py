"""Setting up a game: which one, its variant and rules, and who sits where."""

from collections.abc import Callable

from engines.game import Game
from engines.registry import GAMES, bots_of, default_bot
from netgame.session.plans import NewTable
from netgame.session.seats import SeatPlan
from netgame.ui.console.menu.app import MenuApp
from netgame.ui.console.menu.form import Button, Choice, Field, Form, Item
from protocol.limits import MAX_NAME_CHARS

_YOU, _HERE, _FRIEND = "you", "someone else at this keyboard", "a friend on the LAN"
_PHONE = "a friend's phone or browser"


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
        options = [
            _YOU,
            *[_FRIEND] * self._hosting,
            _HERE,
            _PHONE,
            *(f"bot: {level}" for level in bots_of(game)),
        ]
        usual = _FRIEND if self._hosting else f"bot: {default_bot(game)}"
        for seat in range(len(self._seats), count):
            choice = Choice(f"Seat {seat + 1}", options, options.index(usual) if seat else 0)
            self._seats.append((choice, Field("  Their name")))
        del self._seats[count:]

    def _items(self) -> list[Item]:
        items: list[Item] = [self._picker.choice]
        items += [c for c in (self._picker.variant, self._players) if len(c.options) > 1]
        items.append("")
        for choice, name in self._seats:
            items += [choice, name] if choice.value == _HERE else [choice]
        items += ["", *self._rules.values()]
        if self._hosting:
            items += [self._password, self._hints]
        return [*items, *[""] * (items[-1] != ""), *self._buttons]

    def _start(self) -> None:
        game, variant, user = self._picker.game, self._picker.variant.value, self._app.user
        assert user
        rules, seats = {}, []
        for choice, name in self._seats:
            if choice.value == _HERE and not 0 < len(name.text.strip()) <= MAX_NAME_CHARS:
                self.form.complain(name, f"Give a name of 1 to {MAX_NAME_CHARS} characters.")
                return
            people = {
                _YOU: SeatPlan("human"),
                _HERE: SeatPlan("human", name.text),
                _FRIEND: SeatPlan("remote"),
                _PHONE: SeatPlan("web"),
            }
            seats.append(
                people.get(choice.value) or SeatPlan("bot", choice.value.removeprefix("bot: "))
            )
        for key, field in self._rules.items():
            rule, text = game.variants[variant].rules[key], field.text.strip()
            if not (text.isdecimal() and len(text) < 9 and int(text) in rule.allowed):
                span = f"{rule.allowed[0]} to {rule.allowed[-1]}"
                self.form.complain(field, f"Give a number from {span}: {rule.meaning}.")
                return
            rules[key] = int(text)
        setup = game.setup(variant, len(seats), rules)
        password, hints = self._password.text or None, self._hints.value == "allowed"
        plan = NewTable(game, setup, seats, user.settings(), self._hosting, password, hints)
        self._app.launch(plan, game, setup)


def show_new_game(app: MenuApp, back: Callable[[], object], *, hosting: bool) -> None:
    app.show(_NewGame(app, back, hosting).form)
