"""What the store lets a session tell its player at a table: ratings, first games, dead games."""

from netgame.session.host import Hosting
from netgame.session.join import Joining
from netgame.session.menu import Menu
from netgame.store.ratings import UNRATED, has_changed_rules
from netgame.table.events import Event, Joined, LinkChanged, Over, Remark
from netgame.table.table import Table


class Advice:
    def __init__(self, menu: Menu) -> None:
        self.offers_rules = False
        self.offers_deletion = False
        """These two are of use only to a person who reads the terminal."""
        self.has_habits = False
        self.rating_news = ""
        self._menu = menu

    def follow(self, table: Table, role: Hosting | Joining) -> None:
        saved, self.rating_news = role.saved, ""
        table.habits = self._menu.habits() if self.has_habits else None
        # A bare `resume` chooses the same game every time, so say how to be rid of a dead one.
        may_be_dead = self.offers_deletion and isinstance(role, Joining) and role.is_resumed

        def advise(event: Event) -> None:
            nonlocal may_be_dead
            match event:
                case Joined():
                    game, is_playing = table.match.game, table.people and not table.match.result
                    if self.offers_rules and self._menu.is_new_to(game):
                        self._menu.note_tried(game)
                        table.tell(
                            Remark(f"First game of {game.title}: type rules to see how to play.")
                        )
                    if is_playing and saved.settings.account and has_changed_rules(table.match):
                        table.tell(Remark(UNRATED))
                case LinkChanged("lost") if may_be_dead and not table.match.result:
                    may_be_dead, command = False, f"netgame delete {table.id}"
                    if table.people:
                        table.tell(Remark("To play on without the host, type takeover."))
                    table.tell(Remark(f"If the host is gone for good, quit and run: {command}"))
                case Over():
                    self.rating_news, saved.rating_news = saved.rating_news or "", None
                    if self.rating_news:
                        table.tell(Remark(self.rating_news))

        table.subscribe(advise, Joined, LinkChanged, Over)
