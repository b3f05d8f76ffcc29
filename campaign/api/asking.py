"""Querying the history."""

from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from campaign.analytics.catalogue import report_named, reports
from campaign.analytics.filters import Filters, side_named
from campaign.analytics.report import Report
from campaign.api.base import FilePath, Opened
from campaign.game.people import WHO
from campaign.game.refusal import FileError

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
            definition, newest = report_named(report, opened.file.rules), self._newest()
            who = WHO.read(character, opened.timeline.state) if character else None
            filters = Filters(who, side_named(side) if side else None, session, mission)
            return self._projection.report(newest, definition, filters)

    def sql(self, query: str) -> Report:
        """The answer to one read-only statement."""
        with self._open():
            return self._projection.query(self._newest(), query)

    def schema(self) -> dict[str, list[tuple[str, str]]]:
        """The tables that `sql` can read, each with the name and type of its columns."""
        with self._open():
            return self._projection.schema(self._newest())

    def export_tables(self, out: FilePath, *, overwrite: bool = False) -> list[str]:
        """Write the tables to a .duckdb file, or to a folder as Parquet files. Gives their names."""
        from campaign.analytics.projection import Projection

        path = Path(out).expanduser()
        with self._open() as opened, closing(Projection(opened.file, self._tell, locked=False)) as projection:
            if path.resolve() == self.path.resolve():
                raise FileError(f"{path} is the campaign itself; choose another name.")
            return projection.export(self._newest(), path, overwrite)

    def recap(
        self, session: int | None = None, mission: int | None = None, players: bool = False, html: bool = False
    ) -> str:
        """What happened in a session, a mission or the whole campaign, as Markdown or a whole HTML page."""
        from campaign.views.recap import recap

        with self._open() as opened:
            opened.catch_up()
            page = recap(
                self.path.stem, opened.timeline, opened.file.rules, session=session, mission=mission, players=players
            )
            return page.html() if html else page.markdown()

    def printable_sheet(self, name: str | None = None, players: bool = False, html: bool = False) -> str:
        """A character's sheet, or those of all living PCs, as Markdown or a whole HTML page."""
        from campaign.views.printable import printable_sheets

        with self._open() as opened:
            opened.catch_up()
            pages = printable_sheets(name, opened.timeline.state, opened.file.rules, players=players)
            return pages.html() if html else pages.markdown()

    def interrupt(self) -> None:
        """From another thread: end a query that is running, which is then refused."""
        if projection := vars(self).get("_projection"):
            projection.interrupt()

    def close(self) -> None:
        with self._lock:
            super().close()
            if projection := vars(self).pop("_projection", None):
                projection.close()

    def _newest(self) -> int:
        self._session.catch_up()
        return self._session.timeline.newest

    def _tell(self, doing: str, share: float) -> None:
        self._session.timeline.watch(doing, share)

    @cached_property
    def _projection(self) -> "Projection":
        from campaign.analytics.projection import Projection  # DuckDB is slow to import, and play needs none of it.

        return Projection(self._session.file, self._tell)
