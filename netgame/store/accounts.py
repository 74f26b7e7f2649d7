"""Local accounts. They keep people's ratings apart on a shared computer, and go nowhere else."""

import re
import unicodedata
from contextlib import suppress

import msgspec
from msgspec import Struct

from engines.game import Game
from engines.setup import BadSetup, Setup
from engines.words import Message
from netgame.errors import FieldError
from netgame.store.database import Database
from protocol.refusals import NotAllowed
from protocol.text import inert, typed_name

_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e0fff]"
)


class Account(Struct, frozen=True):
    id: int
    name: str


def folded(name: str) -> str:
    """The same for any two names that differ only in case, Unicode form or what is invisible.

    Stores hold it, so it can never change.
    """
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", inert(name)))
    return unicodedata.normalize("NFKC", plain.casefold()).strip()


def name_in(field: str, text: str) -> str:
    """Raises FieldError."""
    try:
        return typed_name(text)
    except NotAllowed as error:
        raise FieldError(field, str(error)) from error


def create_account(database: Database, name: str, password: str, again: str) -> Account:
    from nacl.pwhash import argon2id

    name = name_in("name", name)
    if not password:
        raise FieldError("password", Message("Choose a password."))
    if _secret(password) != _secret(again):
        raise FieldError("again", Message("The two passwords differ. Type the same one twice."))
    hashed = argon2id.str(_secret(password))
    with database.transaction() as sql:
        added = sql.execute(
            "INSERT OR IGNORE INTO accounts (name, folded_name, password_hash) VALUES (?, ?, ?)",
            (name, folded(name), hashed),
        )
    if not added.rowcount:
        raise FieldError("name", Message("That name is taken. Log in, or choose another."))
    assert added.lastrowid
    return Account(added.lastrowid, name)


def log_in(database: Database, name: str, password: str) -> Account:
    from nacl.exceptions import CryptoError
    from nacl.pwhash import argon2id

    with database.guarded():
        row = database.sql.execute(
            "SELECT id, name, password_hash FROM accounts WHERE folded_name = ?", (folded(name),)
        ).fetchone()
    if row is None:
        raise FieldError(
            "name", Message("There is no account with that name. Check it, or create one.")
        )
    try:
        argon2id.verify(row[2], _secret(password))
    except CryptoError as error:
        raise FieldError("password", Message("Wrong password. Try again.")) from error
    return Account(row[0], row[1])


def remember(database: Database, account: Account | None) -> None:
    """Stay logged in as this account, or as none."""
    with database.transaction() as sql:
        sql.execute("UPDATE accounts SET remembered = (id IS ?)", (account and account.id,))


def remembered(database: Database) -> Account | None:
    with database.guarded():
        row = database.sql.execute("SELECT id, name FROM accounts WHERE remembered").fetchone()
    return row and Account(*row)


def account_names(database: Database) -> dict[int, str]:
    with database.guarded():
        return dict(database.sql.execute("SELECT id, name FROM accounts"))


def has_tried(database: Database, account: int | None, game: str) -> bool:
    """Whether this account, or any guest, has been offered this game's rules."""
    with database.guarded():
        query = "SELECT 1 FROM tried WHERE account = ? AND game = ?"
        return bool(database.sql.execute(query, (account or 0, game)).fetchone())


def note_tried(database: Database, account: int | None, game: str) -> None:
    with database.transaction() as sql:
        sql.execute("INSERT OR IGNORE INTO tried VALUES (?, ?)", (account or 0, game))


def _secret(password: str) -> bytes:
    return unicodedata.normalize("NFKC", password).encode("utf-8", "surrogatepass")


Choices = dict[str, dict[str, str]]
"""What was last chosen in the forms for each game, the latest game last."""


def last_choices(database: Database, account: int | None) -> Choices:
    with database.guarded(), suppress(msgspec.DecodeError):
        query = "SELECT choices FROM choices WHERE account = ?"
        for [text] in database.sql.execute(query, (account or 0,)).fetchall():
            return msgspec.json.decode(text, type=Choices)
    return {}


def note_choices(database: Database, account: int | None, made: Choices) -> None:
    choices = last_choices(database, account)
    for game, fields in made.items():
        choices[game] = choices.pop(game, {}) | fields
    text = msgspec.json.encode(choices).decode()
    database.write("INSERT OR REPLACE INTO choices VALUES (?, ?)", (account or 0, text))


def choices_of(game: Game, setup: Setup) -> Choices:
    rules = {f"{setup.variant} {key}": str(value) for key, value in setup.rules.items()}
    return {game.name: {"variant": setup.variant, **rules}}


def last_setup(choices: Choices, game: Game, variant: str | None = None) -> Setup:
    """As it was last played, as far as this release can play it so."""
    chosen = choices.get(game.name, {})
    variant = variant or chosen.get("variant", "")
    variant = variant if variant in game.variants else next(iter(game.variants))
    rules = game.variants[variant].rules
    saved = {key: chosen.get(f"{variant} {key}", "") for key in rules}
    values = {k: int(v) for k, v in saved.items() if v.isdecimal() and int(v) in rules[k].allowed}
    counts = game.player_counts(variant, values)
    players = game.default_players if game.default_players in counts else counts[0]
    try:
        return game.setup(variant, players, values)
    except BadSetup:
        return game.setup(variant, players)
