"""Local accounts. They keep people's ratings apart on a shared computer, and go nowhere else."""

import unicodedata
from dataclasses import dataclass

from netgame.store.database import Database
from protocol.limits import MAX_NAME_CHARS
from protocol.text import inert


class AccountError(Exception):
    """The message is for the player; `field` is where the trouble is."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True, slots=True)
class Account:
    id: int
    name: str


def folded(name: str) -> str:
    """The same for any two names that differ only in case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", inert(name)).casefold())


def create_account(database: Database, name: str, password: str, again: str) -> Account:
    from nacl.pwhash import argon2id

    name = unicodedata.normalize("NFC", inert(name))
    if not 0 < len(name) <= MAX_NAME_CHARS:
        raise AccountError("name", f"Give a name of 1 to {MAX_NAME_CHARS} characters.")
    if not password:
        raise AccountError("password", "Choose a password.")
    if _secret(password) != _secret(again):
        raise AccountError("again", "The two passwords differ. Type the same one twice.")
    hashed = argon2id.str(_secret(password))
    with database.transaction() as sql:
        added = sql.execute(
            "INSERT OR IGNORE INTO accounts (name, folded_name, password_hash) VALUES (?, ?, ?)",
            (name, folded(name), hashed),
        )
    if not added.rowcount:
        raise AccountError("name", "That name is taken. Log in, or choose another.")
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
        raise AccountError("name", "There is no account with that name. Check it, or create one.")
    try:
        argon2id.verify(row[2], _secret(password))
    except CryptoError as error:
        raise AccountError("password", "Wrong password. Try again.") from error
    return Account(row[0], row[1])


def remember(database: Database, account: Account | None) -> None:
    """Stay logged in as this account, or as none."""
    with database.transaction() as sql:
        sql.execute("UPDATE accounts SET remembered = (id IS ?)", (account and account.id,))


def remembered(database: Database) -> Account | None:
    with database.guarded():
        row = database.sql.execute("SELECT id, name FROM accounts WHERE remembered").fetchone()
    return row and Account(*row)


def first_play(database: Database, account: Account | None, game: str) -> bool:
    """True the first time that it is asked for this account, or for guests, and this game."""
    with database.transaction() as sql:
        values = (account.id if account else 0, game)
        return bool(sql.execute("INSERT OR IGNORE INTO tried VALUES (?, ?)", values).rowcount)


def _secret(password: str) -> bytes:
    return unicodedata.normalize("NFKC", password).encode("utf-8", "surrogatepass")
