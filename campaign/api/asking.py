"""Querying the history."""

from functools import cached_property
from typing import TYPE_CHECKING

from campaign.analytics.catalogue import reports
from campaign.analytics.report import Report
from campaign.api.base import Opened

if TYPE_CHECKING:
    from campaign.analytics.projection import Projection


class Asking(Opened):
    @property
    def reports(self) -> list[str]:
        return list(reports(self._session.file.rules))

    def stats(self, report: str) -> Report:
        """One of `reports`, on the story as corrected."""
        with self._open():
            return self._projected().report(report)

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
