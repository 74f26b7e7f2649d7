"""Setting up a game: which one, its variant and rules, and who sits where."""

from collections.abc import Callable

from engines.game import Game
from engines.registry import GAMES
from engines.setup import Rule
from netgame.errors import FieldError
from netgame.session.seats import NEEDS_A_NAME, default_seats, seat_choices
from netgame.store.accounts import Choices, last_setup
from netgame.ui.menu.app import MenuApp
from netgame.ui.menu.form import Button, Choice, Field, Form, Item

_MOST_TO_CHOOSE_FROM = 3


class GamePicker:
    """It starts from the last choices."""

    def __init__(self, choices: Choices, changed: Callable[[], object] = lambda: None) -> None:
        self._games, self._choices, self._changed = list(GAMES.values()), choices, changed
        latest = next((list(GAMES).index(name) for name in reversed(choices) if name in GAMES), 0)
        self.choice = Choice("Game", [game.title for game in self._games], latest, self._on_game)
        self.variant = Choice("Variant", [], changed=self._on_variant)
        self._list_variants()

    @property
    def game(self) -> Game:
        return self._games[self.choice.index]

    def _list_variants(self) -> None:
        variants, last = self.game.variants, last_setup(self._choices, self.game).variant
        self.variant.options, self.variant.index = list(variants), list(variants).index(last)
        self.variant.note = variants[last].summary

    def _on_game(self) -> None:
        self._list_variants()
        self._changed()

    def _on_variant(self) -> None:
        self.variant.note = self.game.variants[self.variant.value].summary
        self._changed()


class _NewGame:
    def __init__(self, app: MenuApp, back: Callable[[], object], hosting: bool) -> None:
        self._app, self._hosting = app, hosting
        self._choices = app.menu.last_choices()
        self._picker = GamePicker(self._choices, self._on_game)
        self._players = Choice("Players", [""], changed=self._on_players)
        self._password = Field("Password", secret=True, optional=True)
        self._hints = Choice("Hints", ["allowed", "forbidden"])
        self._clock = Field("Clock", "off", note="seconds for each turn", is_default=True)
        self._door = Choice(
            "Door", ["shut", "open"], bool(app.download), note="one QR code that lets any phone in"
        )
        self._name = Field("Your name", app.menu.user.name, is_default=True)
        self._buttons = (
            Button("Open the table" if hosting else "Start", self._start),
            Button("Back", back),
        )
        self._seats: list[tuple[Choice, Field]] = []
        self._rules: dict[str, Field | Choice] = {}
        self._on_game()
        self.form = Form("Host" if hosting else "Play", self._items, back, self._start)

    def _on_game(self) -> None:
        game = self._picker.game
        offer = game.variants[self._picker.variant.value]
        self._players.options = [str(count) for count in offer.players]
        setup = last_setup(self._choices, game, self._picker.variant.value)
        self._rules = {
            key: _control(key, rule, setup.rules[key]) for key, rule in offer.rules.items()
        }
        last = self._app.menu.last_seats(game, hosting=self._hosting)
        last = last if len(last) in offer.players else []
        self._players.index = self._players.options.index(str(len(last) or setup.players))
        self._seats = []
        self._on_players()
        for (choice, name), plan in zip(self._seats, last, strict=False):
            if plan.kind == "human" and plan.detail:
                choice.index, name.text = list(self._kinds).index(NEEDS_A_NAME), plan.detail
            elif plan in self._kinds.values():
                choice.index = list(self._kinds.values()).index(plan)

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
            items += [self._password, self._hints, self._door]
        items += [self._clock] if self._app.menu.user.account else [self._clock, self._name]
        return [*items, *([""] if items[-1] else []), *self._buttons]

    def _start(self) -> None:
        seats = [
            (self._kinds[choice.value], name.text if choice.value == NEEDS_A_NAME else None)
            for choice, name in self._seats
        ]
        try:
            if not self._name.is_default:
                self._app.menu.give_name(self._name.text)
            plan = self._app.menu.new_table(
                self._picker.game,
                self._picker.variant.value,
                seats,
                {k: c.text if isinstance(c, Field) else c.value for k, c in self._rules.items()},
                hosting=self._hosting,
                password=self._password.text,
                hints=self._hints.value == "allowed",
                clock=self._clock.text,
                door=self._door.value == "open",
            )
        except FieldError as error:
            names = {f"seat {seat}": name for seat, (_, name) in enumerate(self._seats)}
            controls: dict[str, Field | Choice] = {**names, **self._rules}
            controls |= {"clock": self._clock, "name": self._name}
            self.form.complain(controls.get(error.field, self._players), str(error))
        else:
            self._app.launch(plan, plan.game, plan.setup)


def _control(key: str, rule: Rule, value: int) -> Field | Choice:
    if len(rule.allowed) > _MOST_TO_CHOOSE_FROM:
        return Field(key.capitalize(), str(value), note=rule.meaning, is_default=True)
    options = [rule.shown(each) for each in rule.allowed]
    return Choice(key.capitalize(), options, rule.allowed.index(value), note=rule.meaning)


def show_new_game(app: MenuApp, back: Callable[[], object], *, hosting: bool) -> None:
    app.show(_NewGame(app, back, hosting).form)
