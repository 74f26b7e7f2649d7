"""What the store lets a session tell its player at a table: ratings, first games, dead games."""

from netgame.session.join_errors import seat_saved_for
from netgame.session.menu import Menu
from netgame.session.visit import Visit
from netgame.store.ratings import not_playing_as
from netgame.store.running import RunningPeer
from netgame.table.absence_commands import can_take_over
from netgame.table.events import Event, Joined, LinkChanged, Over, Remark
from netgame.table.table import Table
from protocol.entries import Logged
from protocol.match.match import Match


class Advice:
    def __init__(self, menu: Menu) -> None:
        self.offers_rules = False
        self.offers_deletion = False
        """These two are of use only to a person who reads the terminal."""
        self.has_habits = False
        self.rating_news = ""
        self._menu = menu

    def follow(self, table: Table, visit: Visit) -> None:
        saved, self.rating_news = visit.saved, ""
        table.habits = self._menu.habits() if self.has_habits else None
        # A bare `resume` chooses the same game every time, so say how to be rid of a dead one.
        may_be_dead = self.offers_deletion and visit.is_resumed and not table.is_host
        visit.is_resumed = False

        def advise(event: Event) -> None:
            nonlocal may_be_dead
            match event:
                case Joined():
                    game = table.match.game
                    if self.offers_rules and self._menu.is_new_to(game):
                        self._menu.note_tried(game)
                        table.tell(
                            Remark(f"First game of {game.title}: type rules to see how to play.")
                        )
                    if visit.other_name and not table.people:
                        table.tell(Remark(seat_saved_for(visit.other_name)))
                    self._tell_terms(table, saved)
                case Logged(before=Match() as before, after=after) if table.joined:
                    if before.seats is not after.seats or before.rematches != after.rematches:
                        self._tell_terms(table, saved)
                    if after.left - before.left and saved.rating_news:
                        self._tell_rating(table, saved)
                case LinkChanged("lost") if may_be_dead and not table.match.result:
                    may_be_dead, command = False, f"netgame delete {table.id}"
                    if can_take_over(table):
                        table.tell(Remark("To play on without the host, type takeover."))
                    table.tell(Remark(f"If the host is gone for good, quit and run: {command}"))
                case Over():
                    self._tell_rating(table, saved)

        table.has_account = bool(saved.settings.account)
        table.subscribe(advise, Joined, Logged, LinkChanged, Over)

    def _tell_rating(self, table: Table, saved: RunningPeer) -> None:
        self.rating_news, saved.rating_news = saved.rating_news or "", None
        if self.rating_news:
            table.tell(Remark(self.rating_news))

    def _tell_terms(self, table: Table, saved: RunningPeer) -> None:
        """Whoever is logged in hears before a game that it will not be rated as usual."""
        match, account, terms = table.match, self._menu.account, ""
        if table.people and not match.result:
            if saved.settings.account:
                terms = saved.rating_terms(match)
            elif account:
                terms = not_playing_as(account.name)
        was, table.rating_terms = table.rating_terms, terms
        if terms and terms != was:
            table.tell(Remark(terms))
