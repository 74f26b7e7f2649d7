"""The store's tables. A store's version is the number of migrations that it has had.

A released migration is never edited: to change the schema, add one. They run in one transaction.
"""

MIGRATIONS = [
    [
        """
        CREATE TABLE peers (
            id INTEGER PRIMARY KEY,
            table_key BLOB NOT NULL,
            key BLOB NOT NULL,
            signing_seed BLOB NOT NULL,
            role TEXT NOT NULL,
            settings TEXT NOT NULL,
            -- Derived from the log, so that listing games need not replay them.
            summary TEXT,
            pending_body BLOB,
            pending_signature BLOB,
            UNIQUE (table_key, key)
        )
        """,
        """
        CREATE TABLE entries (
            peer INTEGER NOT NULL REFERENCES peers (id),
            seq INTEGER NOT NULL,
            author BLOB NOT NULL,
            body BLOB NOT NULL,
            signature BLOB NOT NULL,
            digest BLOB NOT NULL,
            saved_at REAL NOT NULL,
            PRIMARY KEY (peer, seq)
        ) WITHOUT ROWID
        """,
    ],
    [
        """
        CREATE TABLE accounts (
            id INTEGER PRIMARY KEY,
            name TEXT NOT NULL,
            folded_name TEXT NOT NULL UNIQUE,
            password_hash BLOB NOT NULL,
            remembered INTEGER NOT NULL DEFAULT 0
        )
        """,
        """
        CREATE TABLE results (
            account INTEGER NOT NULL REFERENCES accounts (id),
            table_key BLOB NOT NULL,
            rematch INTEGER NOT NULL,
            game TEXT NOT NULL,
            -- 1 for a win, 0 for a draw, -1 for a loss.
            standing INTEGER NOT NULL,
            points INTEGER NOT NULL,
            PRIMARY KEY (account, table_key, rematch)
        )
        """,
        # The games whose rules have been offered. Guests share account 0.
        "CREATE TABLE tried (account INTEGER, game TEXT, PRIMARY KEY (account, game))",
    ],
    [
        "ALTER TABLE entries ADD COLUMN stamp BLOB",
        "ALTER TABLE peers ADD COLUMN room TEXT",
        "ALTER TABLE peers ADD COLUMN chat TEXT",
        "ALTER TABLE peers ADD COLUMN exposure TEXT",
        # Set while it runs, so that `resume` finds a peer that was killed between two games.
        "ALTER TABLE peers ADD COLUMN is_in_room INTEGER NOT NULL DEFAULT 0",
        # What was last chosen in a form. Guests share account 0.
        "CREATE TABLE choices (account INTEGER PRIMARY KEY, choices TEXT NOT NULL)",
        """
        CREATE TABLE reviews (
            table_key BLOB NOT NULL,
            digest BLOB NOT NULL,
            think_s REAL NOT NULL,
            mark TEXT NOT NULL,
            PRIMARY KEY (table_key, digest)
        ) WITHOUT ROWID
        """,
    ],
    [
        """
        CREATE TABLE checkpoints (
            peer INTEGER PRIMARY KEY REFERENCES peers (id),
            seq INTEGER NOT NULL,
            data BLOB NOT NULL
        )
        """,
    ],
    ["DROP TABLE checkpoints"],
    [
        # A peer without a membership has the room that 0.2.0 saved, or none.
        "ALTER TABLE peers ADD COLUMN membership TEXT",
        "ALTER TABLE peers ADD COLUMN turn TEXT",
        "UPDATE peers SET exposure = json_remove(exposure, '$[3]') WHERE json_valid(exposure)",
        # Its one row is the peer that saved an entry last.
        "CREATE TABLE latest AS SELECT 0 AS peer",
    ],
]
