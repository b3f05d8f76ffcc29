"""A report's rows."""

from rich.text import Text
from textual.widgets import DataTable

from campaign import Report
from campaign.analytics.report import cell_text, is_numeric
from campaign.game.words import counted, shortened

_MOST_ROWS = 1_000
_WIDEST = 120


class Rows(DataTable[Text]):
    def __init__(self) -> None:
        super().__init__(cursor_type="row", show_header=False)

    def show(self, report: Report) -> str:
        """Gives the count of rows in words."""
        self.clear(columns=True)
        self.show_header = bool(report.columns)
        numeric = {name: is_numeric(report, name) for name in report.columns}
        self.add_columns(*(Text(cell_text(name)) for name in report.columns))
        self.add_rows([_cell(row[name], right) for name, right in numeric.items()] for row in report.rows[:_MOST_ROWS])
        total = len(report.rows)
        return f"the first {_MOST_ROWS:,} of {total:,} rows" if total > _MOST_ROWS else counted(total, "row")


def _cell(value: object, right: bool) -> Text:
    return Text(shortened(" ".join(cell_text(value).split()), _WIDEST), justify="right" if right else "left")
