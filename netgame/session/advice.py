"""What the store lets a session tell its player at a table: ratings, first games, dead games."""

from typing import NamedTuple

from engines.words import Message
from netgame.env import own_command
from netgame.session.join_errors import seat_saved_for
from netgame.session.menu import Menu
from netgame.session.visit import Visit
from netgame.store.ratings import not_playing_as
from netgame.store.running import RunningPeer
from netgame.table import commands
from netgame.table.events import Event, Joined, LinkChanged, Moved, Over, Remark
from netgame.table.snapshot import RatingTerms
from netgame.table.table import Table
from protocol.entries import Logged
from protocol.match.match import Match


class Audience(NamedTuple):
    """Who reads what the session says."""

    is_person: bool = False
    is_live: bool = False
    """They are at a terminal or a page, and no script is."""


class Advice:
    def __init__(self, menu: Menu) -> None:
        self.rating_news = ""
        self._menu = menu

    def follow(self, table: Table, visit: Visit, audience: Audience) -> None:
        saved, self.rating_news = visit.saved, ""
        # A bare `resume` chooses the same game every time, so say how to be rid of a dead one.
        may_be_dead = audience.is_person and visit.is_resumed and not table.is_host
        visit.is_resumed = False

        def advise(event: Event) -> None:
            nonlocal may_be_dead
            match event:
                case Joined():
                    if audience.is_live and self._menu.is_new_to(table.match.game):
                        self._welcome(table)
                    if visit.other_name and not table.people:
                        table.tell(Remark(seat_saved_for(visit.other_name)))
                    self._tell_terms(table, saved)
                case Logged(before=Match() as before, after=after) if table.snapshot.has_joined:
                    if before.seats is not after.seats or before.rematches != after.rematches:
                        self._tell_terms(table, saved)
                    if after.left - before.left and saved.rating_news:
                        self._tell_rating(table, saved)
                case LinkChanged("lost") if may_be_dead and not table.match.result:
                    may_be_dead, command = False, own_command(f"delete {table.id}")
                    if commands.offers(table, "takeover"):
                        table.tell(Remark(Message("To play on without the host, type `takeover`.")))
                    table.tell(
                        Remark(
                            Message(
                                "If the host is gone for good, quit and run: {command}",
                                command=command,
                            )
                        )
                    )
                case Moved(seat=seat) if table.context.studies and seat in table.people:
                    table.context.studies.offered = None
                case Over():
                    self._tell_rating(table, saved)

        table.subscribe(advise, Joined, Logged, LinkChanged, Moved, Over)

    def _welcome(self, table: Table) -> None:
        """Offer the lessons at a first game, or the rules if others would have to wait."""
        game, can_learn = table.match.game, commands.offers(table, "learn")
        self._menu.note_tried(game)
        if table.context.studies:
            table.context.studies.offered = game
        words = Message(
            "First game of {game}: type `rules`, or `learn` for lessons."
            if can_learn
            else "First game of {game}: type `rules` to see how to play.",
            game=game.title,
        )
        table.tell(Remark(words))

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
        table.take(RatingTerms(terms))
