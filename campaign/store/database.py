"""Opening the SQLite file safely, and putting its failures into words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from eventsourcing.application import Application
from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import SQLiteDatastore, SQLiteFactory
from eventsourcing.utils import Environment, EnvType

from campaign.game.refusal import FileError
from campaign.store.mapper import EntryMapper

APPLICATION_ID = int.from_bytes(b"CMPN")
FORMAT = 1

_CAUSES = {
    "locked": "is locked by another program; close that and try again",
    "full": "cannot grow because the disk is full; make room and try again",
    "readonly": "is read-only; make it and its folder writable, or work on a copy",
    "malformed": "is damaged; go back to a backup",
    "not a database": "is not a campaign file; make one with `campaign new`",
    "no such table": "is damaged; go back to a backup",
}


class Database(Application[str]):
    is_snapshotting_enabled = True
    mapper: EntryMapper

    def __init__(self, uri: str, *, create: bool = False) -> None:
        super().__init__({"SQLITE_DBNAME": uri, "CREATE_TABLE": "y" if create else "n"})

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The process's environment is left out: a stray PERSISTENCE_MODULE would lose every line, silently.
        fixed = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "ORIGINATOR_ID_TYPE": "text"}
        return Environment(name, {**fixed, "IS_SNAPSHOTTING_ENABLED": "y", **(env or {})})

    def construct_mapper(self) -> EntryMapper:
        return EntryMapper()

    @property
    def datastore(self) -> SQLiteDatastore:
        assert isinstance(self.factory, SQLiteFactory)
        return self.factory.datastore

    def checkpoint(self) -> None:
        """Move the write-ahead log into the main file, so that a copy of that one file is complete."""
        with self.datastore.get_connection(commit=True) as connection, connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(FULL)")


def create_database(path: Path) -> Database:
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version={FORMAT};")
    return Database(_uri(path, "mode=rw"), create=True)


def open_database(path: Path) -> Database:
    """Look before opening: eventsourcing would create a missing file and alter a foreign one."""
    if not path.exists():
        raise FileError(f"There is no file {path}; check the name, or make it with `campaign new`.")
    if not path.is_file():
        raise FileError(f"{path} is not a campaign file; name one, or make one with `campaign new`.")
    writable = os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)
    uri = _uri(path, "mode=rw" if writable else "immutable=1")
    # The header is read through SQLite: closing a second handle on the file would drop this process's locks.
    with closing(sqlite3.connect(uri, uri=True)) as connection:
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
    if application != APPLICATION_ID:
        raise FileError(f"{path} is not a campaign file; name one, or make one with `campaign new`.")
    if version > FORMAT:
        raise FileError(f"{path} has format {version}, and this release reads up to {FORMAT}; upgrade campaign.")
    return Database(uri)


@contextmanager
def reporting(path: Path) -> Iterator[None]:
    """Turn a failure of the database or the disk into one sentence."""
    try:
        yield
    except (sqlite3.Error, PersistenceError) as error:
        cause = next((words for sign, words in _CAUSES.items() if sign in str(error)), None)
        raise FileError(f"{path} {cause or f'cannot be used ({error}); check the file and its disk'}.") from error
    except OSError as error:
        raise FileError(f"{path} cannot be used ({error.strerror}); check the name and its folder.") from error


def _uri(path: Path, query: str) -> str:
    return f"{path.resolve().as_uri()}?{query}"
