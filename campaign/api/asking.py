"""Querying the history."""

from functools import cached_property
from typing import TYPE_CHECKING

from campaign.analytics.catalogue import report_named, reports
from campaign.analytics.filters import Filters, side_named
from campaign.analytics.report import Report
from campaign.api.base import Opened
from campaign.game.people import WHO

if TYPE_CHECKING:
    from campaign.analytics.projection import Projection


class Asking(Opened):
    @property
    def reports(self) -> list[str]:
        return list(reports(self._session.file.rules))

    def stats(
        self,
        report: str,
        *,
        character: str | None = None,
        side: str | None = None,
        mission: int | None = None,
        session: int | None = None,
    ) -> Report:
        """One of `reports`, on the story as corrected. A side is pc or npc; mission or session −1 is the latest."""
        with self._open() as opened:
            definition, projection = report_named(report, opened.file.rules), self._projected()
            who = WHO.read(character, opened.timeline.state) if character else None
            return projection.report(definition, Filters(who, side_named(side) if side else None, session, mission))

    def schema(self) -> dict[str, list[tuple[str, str]]]:
        """The tables that `sql` can read, each with the name and type of its columns."""
        with self._open():
            return self._projection.schema()

    def sql(self, query: str) -> Report:
        """The answer to one read-only statement."""
        with self._open():
            return self._projected().query(query)

    def close(self) -> None:
        with self._lock:
            super().close()
            if projection := vars(self).pop("_projection", None):
                projection.close()

    def _projected(self) -> "Projection":
        self._session.catch_up()
        self._projection.catch_up(self._session.timeline.newest, self._session.timeline.head)
        return self._projection

    @cached_property
    def _projection(self) -> "Projection":
        from campaign.analytics.projection import Projection  # DuckDB is slow to import, and play needs none of it.

        return Projection(self._session.file)
