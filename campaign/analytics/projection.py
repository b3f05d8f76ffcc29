"""The log in DuckDB.

Two processes cannot share a writable DuckDB file, so each has its own in memory and tops it up from the log.
Revisions are only ever added. Which of them count is a matter of the live versions, and the story is told again
only from the first action that a change of these touches.
"""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import duckdb

from campaign.analytics.catalogue import SQL, Definition
from campaign.analytics.filters import Filters, one_of
from campaign.analytics.query import SETTINGS, columns_by_table, lock_down, run_query
from campaign.analytics.report import Report
from campaign.store.file import CampaignFile

GROWING = ("events", "revisions", "revised_facts", "revised_throws")


class Projection:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        self._loaded = self._head = 0
        self._connection = duckdb.connect(config=dict(SETTINGS))
        self._run(SQL / "log.sql")
        for table in GROWING:
            self._connection.execute(f"CREATE VIEW log.{table} AS FROM loaded.{table}")
        for script in ("sources.sql", "schema.sql", "asked.sql"):
            self._run(SQL / script)
        self._run(file.rules.folder / "sql" / "schema.sql")
        lock_down(self._connection)

    def close(self) -> None:
        self._connection.close()

    def report(self, definition: Definition, filters: Filters) -> Report:
        sessions, missions = self._rows("SELECT max(sessions), max(missions) FROM log.story")[0]
        filters = replace(
            filters,
            session=one_of(sessions or 0, "session", filters.session),
            mission=one_of(missions or 0, "mission", filters.mission),
        )
        self._ask(filters)
        return replace(run_query(self._connection, definition.query), title=definition.title, chart=definition.chart)

    def query(self, query: str) -> Report:
        self._ask(Filters())
        return run_query(self._connection, query)

    def schema(self) -> dict[str, list[tuple[str, str]]]:
        return columns_by_table(self._connection)

    def catch_up(self, newest: int, head: int) -> None:
        for rows in self._file.raw(self._loaded, newest):
            batch = {"topics": [row.topic for row in rows], "bodies": [row.state.decode() for row in rows]}
            self._rows("CREATE TEMP TABLE incoming AS SELECT unnest($topics) AS topic, unnest($bodies) AS body", batch)
            self._run(SQL / "load.sql")
            self._loaded = rows[-1].originator_version
        if head != self._head:
            self._move_to(head)

    def _move_to(self, head: int) -> None:
        """Make the live versions those of the head's ancestry, changing only where the two differ."""
        jumps = dict(self._rows("SELECT n, parent FROM log.events WHERE parent <> n - 1"))
        old, fork, gained = self._head, head, []
        while old != fork:
            if old > fork:
                old = jumps.get(old, old - 1)
            else:
                gained.append(fork)
                fork = jumps.get(fork, fork - 1)
        self._rows("DELETE FROM log.live WHERE version > ?", [fork])
        self._rows("INSERT INTO log.live SELECT unnest(?::BIGINT[])", [gained[::-1]])
        [(anchor,)] = self._rows("SELECT min(least(n, since)) FROM log.events WHERE n > ?", [fork])
        self._rows("DELETE FROM log.story WHERE anchor >= ?", [anchor])
        self._run(SQL / "retell.sql", {"anchor": max(anchor, 1)})
        self._head = head

    def _ask(self, filters: Filters) -> None:
        for name, value in asdict(filters).items():
            self._rows(f"SET VARIABLE {name} = ?", [value])

    def _run(self, script: Path, parameters: object = None) -> None:
        self._connection.execute(script.read_text(encoding="utf-8"), parameters)

    def _rows(self, statement: str, parameters: object = None) -> list[Any]:
        return self._connection.execute(statement, parameters).fetchall()
