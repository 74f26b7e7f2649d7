"""Learn: the games that have lessons, and how far the player has come in each."""

from collections.abc import Callable
from functools import partial

from engines.game import Game
from engines.registry import GAMES
from engines.words import Message
from netgame.session.plans import Learn
from netgame.ui.menu.app import MenuApp
from netgame.ui.menu.form import Button, Form, fixed


def show_learn(app: MenuApp, back: Callable[[], object]) -> None:
    progress, buttons = app.menu.progress(), []
    for game in (game for game in GAMES.values() if game.lessons()):
        done, count = len(progress.done(game)), len(game.lessons())
        note = Message(("{n} lesson", "{n} lessons"), n=count)
        if done:
            note = Message("{done} of {count} done", done=done, count=count)
        opens = partial(_show_lessons, app, game, partial(show_learn, app, back))
        buttons.append(Button(game.title, opens, note=note))
    about = Message("Each lesson takes about a minute, at a real table.")
    items = fixed(about, "", *buttons, "", Button(Message("Back"), back))
    app.show(Form(Message("Learn"), items, back))


def _show_lessons(app: MenuApp, game: Game, back: Callable[[], object]) -> None:
    """It opens on the first that is not done."""
    progress = app.menu.progress()
    done, due = progress.done(game), progress.due(game)
    buttons = [
        Button(
            Message("Lesson {number}: {title}", number=number, title=lesson.title),
            partial(app.leave, Learn(game, number)),
            str(number) if number < 10 else "",
            Message("done" if number in done else "not done yet"),
        )
        for number, lesson in enumerate(game.lessons(), start=1)
    ]
    items = fixed(*buttons, "", Button(Message("Back"), back))
    title = Message("Learn {game}", game=game.title)
    app.show(Form(title, items, back, focus=buttons[(due or 1) - 1]))
