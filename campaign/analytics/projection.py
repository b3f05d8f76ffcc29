"""The log in DuckDB.

Two processes cannot share a writable DuckDB file, so each has its own in memory and tops it up from the log.
Revisions are only ever added; which of them count is a matter of the `live` versions.
"""

import duckdb

from campaign.analytics.catalogue import SQL, report_named
from campaign.analytics.query import SECONDS, SETTINGS, run_query
from campaign.analytics.report import Report
from campaign.store.file import CampaignFile


class Projection:
    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        self._loaded = 0
        self._parents: dict[int, int] = {}
        self._live: list[int] = []
        self._connection = duckdb.connect(config=dict(SETTINGS))
        for script in (SQL / "log.sql", SQL / "schema.sql", file.rules.folder / "sql" / "schema.sql"):
            self._connection.execute(script.read_text(encoding="utf-8"))
        self._connection.execute(f"SET max_execution_time = {SECONDS * 1000}")
        self._connection.execute("SET enable_external_access = false; SET lock_configuration = true")
        self._top_up = (SQL / "top_up.sql").read_text(encoding="utf-8")

    def close(self) -> None:
        self._connection.close()

    def report(self, name: str) -> Report:
        title, query = report_named(name, self._file.rules)
        return run_query(self._connection, query, title)

    def query(self, query: str) -> Report:
        return run_query(self._connection, query, "")

    def catch_up(self, newest: int, head: int) -> None:
        for rows in self._file.raw(self._loaded, newest):
            batch = {"topics": [row.topic for row in rows], "bodies": [row.state.decode() for row in rows]}
            self._connection.execute("INSERT INTO log.incoming SELECT unnest($topics), unnest($bodies)::JSON", batch)
            versions = "SELECT (body->>'$.event.n')::BIGINT, (body->>'$.event.parent')::BIGINT FROM log.incoming"
            self._parents |= dict(self._connection.execute(versions).fetchall())
            self._connection.execute(self._top_up)
            self._loaded = rows[-1].originator_version
        self._move_to(head)

    def _move_to(self, head: int) -> None:
        """Make the live versions those of the head's ancestry, changing only where the two differ."""
        gained, last = [], len(self._live)
        while True:
            while self._live and self._live[-1] > head:
                self._live.pop()
            if head == (self._live[-1] if self._live else 0):
                break
            gained.append(head)
            head = self._parents[head]
        if len(self._live) < last:
            self._connection.execute("DELETE FROM log.live WHERE version > ?", [head])
        if gained:
            self._connection.execute("INSERT INTO log.live SELECT unnest(?)", [gained])
            self._live += reversed(gained)
