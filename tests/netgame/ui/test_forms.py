"""The menu's forms, apart from any screen."""

from contextlib import closing

import pytest

from netgame.session.menu import Menu
from netgame.store.accounts import Account
from netgame.store.database import Database
from netgame.ui.menu.app import MenuApp
from netgame.ui.menu.form import Field
from netgame.ui.menu.join import show_join
from netgame.ui.menu.new_game import show_new_game
from netgame.view.display import Display


class App(MenuApp):
    """It is driven through its forms' own controls."""

    plan = None
    run = redraw = None

    def _restart_work(self):
        pass

    def leave(self, plan=None):
        self.plan = plan

    def launch(self, plan, game, setup):
        self.plan = plan

    def __getitem__(self, label):
        return next(c for c in self.form.controls if c.label.strip() == label.replace("_", " "))

    def set(self, **entries):
        for label, text in entries.items():
            if isinstance(control := self[label], Field):
                control.set(text)
            else:
                control.turn(control.options.index(text) - control.index)

    @property
    def text(self):
        return " ".join(item for item in self.form.items() if isinstance(item, str))


@pytest.fixture
def app(home):
    with closing(Database(home)) as database:
        app = App(Menu(database), Display())
        show_new_game(app, print, hosting=False)
        yield app


def test_another_variant_keeps_the_players_their_names_the_bots_and_the_rules(app):
    app.set(Game="Durak", Players="6", Seat_2="someone else at this keyboard", Their_name="Mia")
    app.set(Seat_6="bot: hard", Teams="on", Variant="podkidnoy")
    app.form.submit()
    setup, seats = app.plan.setup, app.plan.seats
    assert (setup.variant, setup.players) == ("podkidnoy", 6)
    assert (setup.rules["teams"], setup.rules["cards"]) == (1, 36)
    assert (seats[1].detail, seats[5].detail) == ("Mia", "hard")


def test_what_one_variant_does_not_allow_comes_back_with_the_next(app):
    app.set(Game="Basra", Variant="egyptian", Players="4", Seat_4="bot: easy", Target="50")
    app.set(Variant="house")
    app.form.submit()
    assert app.plan.setup.players == 2
    app.set(Variant="egyptian")
    app.form.submit()
    assert (app.plan.seats[3].detail, app.plan.setup.rules["target"]) == ("easy", 50)


@pytest.mark.parametrize(
    ("entries", "at"),
    [
        ({"Game": "Durak", "Players": "5", "Cards": "24"}, "Cards"),
        ({"Game": "Durak", "Players": "3", "Teams": "on"}, "Teams"),
        ({"Game": "Basra", "Variant": "egyptian", "Players": "3", "Hand": "6"}, "Hand"),
        ({"Game": "Crazy Eights", "Variant": "classic", "Stack": "on"}, "Stack"),
    ],
)
def test_a_clash_is_explained_beside_its_rule_in_the_forms_own_words(app, entries, at):
    app.set(**entries)
    app.form.submit()
    assert app[at].error[0].isalnum() and not {"=", "--"} & {*app[at].error, *app[at].error.split()}


def test_a_form_tells_whoever_is_logged_in_that_its_game_would_be_unrated(app):
    app.set(Cups="4")
    assert "unrated" not in app.text
    app.menu.account = Account(1, "Ana")
    app.menu.play_as(None)
    assert "rules have been changed" in app.text
    app.set(Cups="6")
    assert "unrated" not in app.text
    app.set(Seat_2="someone else at this keyboard")
    assert "share your keyboard" in app.text
    show_join(app, print)
    assert "another name you play unrated" in app.text


def test_joining_refuses_a_name_that_is_too_long_and_always_gives_one(app):
    show_join(app, print)
    app.set(Address="127.0.0.1")
    app.form.submit()
    assert app.plan.name == app.menu.user.name
    app.plan = None
    app.set(Your_name="x" * 25)
    app.form.submit()
    assert app.plan is None and "1 to 24" in app["Your name"].error


@pytest.mark.parametrize(("newcomers", "is_open"), [("knock", False), ("walk in", True)])
def test_the_host_form_chooses_whether_newcomers_knock(app, newcomers, is_open):
    show_new_game(app, print, hosting=True)
    app.set(Newcomers=newcomers)
    app.form.submit()
    assert app.plan.is_open == is_open
