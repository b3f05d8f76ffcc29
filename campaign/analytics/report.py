"""The answer to a query."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

from campaign.game.refusal import CampaignError, Refused

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_ROWS_IN_HTML = 200


@dataclass(frozen=True)
class Chart:
    """How to draw a report: a group of bars for each row."""

    label: str
    """The column that names a row."""
    values: list[str]
    """The columns that are drawn."""
    only: tuple[str, str] | None = None
    """A column and its value, if only such rows are drawn."""

    def rows_of(self, report: "Report") -> list[dict[str, Any]]:
        return [row for row in report.rows if self.only is None or row[self.only[0]] == self.only[1]]


@dataclass(frozen=True)
class Report:
    title: str
    columns: list[str]
    rows: list[dict[str, Any]]
    chart: Chart | None = None

    def to_dataframe(self) -> "DataFrame":
        """The rows as a pandas DataFrame."""
        with _needing("pandas"):
            from pandas import DataFrame
        return DataFrame(self.rows, columns=self.columns)

    def to_chart(self) -> "Figure":
        """A matplotlib bar chart: the report's own, or else of its numbers by its first column."""
        chart = self.chart or self._evident_chart()
        with _needing("matplotlib"):
            from campaign.analytics.figure import bar_chart
        rows = chart.rows_of(self)
        labels = [cell_text(row[chart.label]) for row in rows]
        return bar_chart(self.title, labels, {name: [row[name] or 0 for row in rows] for name in chart.values})

    def _evident_chart(self) -> Chart:
        values = [name for name in self.columns[1:] if is_numeric(self, name)]
        if self.rows and not values:
            raise Refused("syntax", "There is nothing to draw; select a label and then a column of numbers.")
        return Chart(self.columns[0], values)

    def _repr_html_(self) -> str:
        aligned = {name: "right" if is_numeric(self, name) else "left" for name in self.columns}

        def cell(tag: str, column: str, value: Any) -> str:
            return f'<{tag} style="padding:.2em .5em;text-align:{aligned[column]}">{escape(cell_text(value))}</{tag}>'

        head = "".join(cell("th", name, name) for name in self.columns)
        body = "".join(
            f"<tr>{''.join(cell('td', name, row[name]) for name in self.columns)}</tr>"
            for row in self.rows[:_ROWS_IN_HTML]
        )
        more = len(self.rows) - _ROWS_IN_HTML
        note = f"<p>… and {more:,} more in <code>.rows</code></p>" if more > 0 else ""
        title = f"<strong>{escape(self.title)}</strong>" if self.title else ""
        # The classes keep Jupyter from reading $…$ as mathematics.
        table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        return f'<div class="tex2jax_ignore mathjax_ignore">{title}{table}{note}</div>'


def is_numeric(report: Report, column: str) -> bool:
    return any(type(row[column]) in (int, float) for row in report.rows)


def cell_text(value: Any) -> str:
    """A value as it is shown in a table."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:z.4f}".rstrip("0").rstrip(".")
    if isinstance(value, list):
        return ", ".join(map(cell_text, value))
    return "" if value is None else _CONTROL.sub("�", str(value))


@contextmanager
def _needing(package: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise CampaignError(f"This needs {package}; install campaign with its `notebook` extra.") from error
