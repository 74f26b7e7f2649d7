"""`netgame` by itself: the menu, and each game or replay that is chosen in it."""

from functools import partial

from engines.setup import BadSetup
from engines.words import Message
from netgame.cli.opening import with_menu
from netgame.cli.screens import Screens
from netgame.errors import Failure
from netgame.session.menu import Menu
from netgame.session.plans import Ending, Learn, Plan, ReplayGame
from netgame.store.reading import open_to_read
from netgame.tasks import run_loop
from netgame.ui.menu.app import MenuApp
from netgame.ui.menu.home import show_main, show_welcome


def run_menu(screens: Screens) -> None:
    async def offer(menu: Menu) -> None:
        menu.greet()
        screens.display.adopt(menu.settings)
        if screens.kind == "console":
            from netgame.ui.console.menu_app import ConsoleMenu

            await _offer(ConsoleMenu(menu, screens.display), menu, screens)
            return
        from netgame.ui.web.menu_page import MenuPage

        async with screens.in_one_tab(has_menu=True) as site:
            screens.announce(site.url, partial(Message, "netgame is in your browser at {url}"))
            await _offer(MenuPage(menu, screens.display, site), menu, screens)

    run_loop(with_menu(offer, None, open_to_read))


async def _offer(app: MenuApp, menu: Menu, screens: Screens) -> None:
    (show_main if menu.user.account else show_welcome)(app)
    while plan := await app.run():
        try:
            ending = await _carry_out(plan, menu, screens)
        except (Failure, BadSetup) as error:
            # The form keeps what was typed, to be mended.
            app.form.message = error.in_menu if isinstance(error, Failure) else str(error)
            continue
        if ending.signalled:
            return
        show_main(app, ending.words)


async def _carry_out(plan: Plan, menu: Menu, screens: Screens) -> Ending:
    if isinstance(plan, Learn) and plan.then:
        ending = await screens.play(menu, plan)
        return ending if ending.signalled else await screens.play(menu, plan.then)
    if not isinstance(plan, ReplayGame):
        return await screens.play(menu, plan)
    from netgame.study.replay import Replay

    frames, you = menu.frames(plan.id)
    replay = Replay(frames, menu.coach, you)
    if plan.reviews and (objection := replay.obey("review")):
        raise Failure(objection)
    place = await screens.replay(replay)
    return await screens.play(menu, menu.play_on(place)) if place else Ending()
