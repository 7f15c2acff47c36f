"""The schema, as the steps that build it. A database's `user_version` is the number that it has had.

Append to `MIGRATIONS`, and never change one that was released.
"""

import sqlite3
from collections.abc import Callable, Sequence

Migration = Sequence[str | Callable[[sqlite3.Connection], object]]
"""Single SQL statements, or functions that rewrite rows. They all take effect, or none does."""

MIGRATIONS: Sequence[Migration] = [
    [
        """CREATE TABLE games (
            id TEXT PRIMARY KEY,
            revision INTEGER NOT NULL,
            updated TEXT NOT NULL,
            level TEXT NOT NULL,
            seat INTEGER NOT NULL,
            resigned INTEGER NOT NULL,
            summary TEXT NOT NULL,
            game TEXT NOT NULL
        )"""
    ],
    [
        """CREATE TABLE positions (
            name TEXT PRIMARY KEY,
            revision INTEGER NOT NULL,
            updated TEXT NOT NULL,
            position TEXT NOT NULL
        )""",
        "ALTER TABLE games ADD clock INTEGER",
        "ALTER TABLE games ADD time_used REAL NOT NULL DEFAULT 0",
        # Whether a game against the engine has been copied to `records`, which happens once it is over.
        "ALTER TABLE games ADD filed INTEGER NOT NULL DEFAULT 0",
        "CREATE INDEX games_to_file ON games (updated) WHERE NOT filed",
        """CREATE TABLE records (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            fingerprint TEXT NOT NULL UNIQUE,
            source TEXT NOT NULL,
            date TEXT NOT NULL,
            turns INTEGER NOT NULL,
            reviewed INTEGER NOT NULL DEFAULT 0,
            deeply INTEGER NOT NULL DEFAULT 0,
            summary TEXT NOT NULL
        )""",
        "CREATE INDEX records_by_date ON records (date)",
        """CREATE TABLE texts (
            game INTEGER PRIMARY KEY REFERENCES records ON DELETE CASCADE,
            gcg TEXT NOT NULL,
            rules TEXT NOT NULL,
            lexicon TEXT NOT NULL,
            words TEXT
        )""",
        """CREATE TABLE seats (
            game INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            player TEXT NOT NULL,
            name TEXT NOT NULL,
            is_engine INTEGER NOT NULL,
            score INTEGER NOT NULL,
            spread INTEGER NOT NULL,
            result REAL,
            turns INTEGER NOT NULL,
            judged INTEGER NOT NULL DEFAULT 0,
            mistake_index REAL,
            PRIMARY KEY (game, seat)
        ) WITHOUT ROWID""",
        "CREATE INDEX seats_by_player ON seats (player, is_engine, name)",
        # Here and in `missed_words`, `player` is a copy of the seat's, for the indexes; null for the engine.
        """CREATE TABLE verdicts (
            game INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
            turn INTEGER NOT NULL,
            seat INTEGER NOT NULL,
            player TEXT,
            deep INTEGER NOT NULL,
            stage TEXT,
            grade TEXT,
            cause TEXT,
            mistake_index REAL NOT NULL,
            win_loss REAL,
            equity_loss REAL,
            data TEXT NOT NULL,
            PRIMARY KEY (game, turn)
        )""",
        """CREATE INDEX mistakes_by_game
            ON verdicts (game, player, turn, grade, cause, mistake_index, win_loss)
            WHERE cause IS NOT NULL""",
        """CREATE INDEX mistakes_by_player
            ON verdicts (player, stage, cause, grade, game, mistake_index, win_loss, equity_loss)
            WHERE cause IS NOT NULL""",
        # Deep verdicts that an amendment no longer fits. They come back if it is undone.
        """CREATE TABLE set_aside (
            game INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
            data TEXT NOT NULL
        )""",
        "CREATE INDEX set_aside_by_game ON set_aside (game)",
        """CREATE TABLE missed_words (
            game INTEGER NOT NULL,
            turn INTEGER NOT NULL,
            word TEXT NOT NULL,
            seat INTEGER NOT NULL,
            player TEXT,
            lexicon TEXT NOT NULL,
            has_card INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (game, turn, word),
            FOREIGN KEY (game, turn) REFERENCES verdicts ON DELETE CASCADE
        ) WITHOUT ROWID""",
        "CREATE INDEX missed_by_player ON missed_words (player, word)",
        """CREATE INDEX missed_without_cards ON missed_words (player, lexicon, word, has_card)
            WHERE NOT has_card""",
        # A card asks for the anagrams of an alphagram, or for the best move at a turn of a game.
        """CREATE TABLE cards (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            lexicon TEXT,
            alphagram TEXT,
            deck TEXT NOT NULL DEFAULT '',
            game INTEGER,
            turn INTEGER,
            answers INTEGER NOT NULL DEFAULT 0,
            misses INTEGER NOT NULL DEFAULT 0,
            due REAL,
            seen REAL,
            state INTEGER NOT NULL DEFAULT 1,
            step INTEGER,
            stability REAL,
            difficulty REAL,
            UNIQUE (lexicon, alphagram),
            UNIQUE (game, turn),
            FOREIGN KEY (game, turn) REFERENCES verdicts ON DELETE CASCADE
        )""",
        "CREATE INDEX cards_by_due ON cards (lexicon, due)",
        "CREATE INDEX cards_by_deck ON cards (lexicon, deck, due)",
        """CREATE TABLE answers (
            card INTEGER NOT NULL REFERENCES cards ON DELETE CASCADE,
            number INTEGER NOT NULL,
            time REAL NOT NULL,
            rating INTEGER NOT NULL,
            before TEXT NOT NULL,
            PRIMARY KEY (card, number)
        ) WITHOUT ROWID""",
        "CREATE INDEX answers_by_time ON answers (time, rating)",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ],
]
