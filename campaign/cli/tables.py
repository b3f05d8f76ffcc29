"""Printing tables with Rich. Every cell is `Text`, so that nobody's name is read as markup."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from campaign import Report
from campaign.game.sheets import Section
from campaign.views.cells import cell_text
from campaign.views.table import TableView

_PIPE_WIDTH = 10_000


def print_report(report: Report) -> None:
    numeric = [any(_is_number(row[name]) for row in report.rows) for name in report.columns]
    rows = [[cell_text(row[name]) for name in report.columns] for row in report.rows]
    _print(_table(report.columns, numeric, rows), report.title)


def print_table(view: TableView) -> None:
    console = _console()
    columns = [column for column in view.columns if console.width >= 100 or not column.spare]
    headings = ["", "In", "Name", *(column.heading for column in columns), "State"]
    numeric = [False, True, False, *(column.numeric for column in columns), False]
    rows = [
        [">" * row.up, row.initiative, row.name, *(row.cells.get(column.key, "") for column in columns), row.state]
        for row in view.rows
    ]
    skip = 0 if any(row.initiative for row in view.rows) else 2
    table = _table(headings[skip:], numeric[skip:], [row[skip:] for row in rows])
    _print(table, "   ".join(filter(None, [" · ".join(view.headline), view.turn_order])))
    for line in [*["Nobody is on stage; add someone with `pc` or `npc`."] * (not rows), *view.aside, *view.reminders]:
        console.print(Text(line))


def print_sheet(name: str, sections: Iterable[Section]) -> None:
    rows = [
        ["" if place else section.title, label, value]
        for section in sections
        for place, (label, value) in enumerate(section.entries)
    ]
    table = _table(["", "", ""], [False] * 3, rows)
    table.show_header = False
    table.columns[0].style = "bold"
    _print(table, name)


def _table(headings: Sequence[str], numeric: Sequence[bool], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(
        box=box.SIMPLE_HEAD if sys.stdout.isatty() else None,
        show_edge=False,
        pad_edge=False,
        collapse_padding=sys.stdout.isatty(),
    )
    for heading, right in zip(headings, numeric, strict=True):
        table.add_column(Text(heading), justify="right" if right else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    return table


def _print(table: Table, title: str) -> None:
    console = _console()
    if title:
        console.print(Text(title, "bold"))
    with console.capture() as capture:
        console.print(table)
    print("\n".join(line.rstrip() for line in capture.get().splitlines()))


def _console() -> Console:
    return Console(highlight=False, width=None if sys.stdout.isatty() else _PIPE_WIDTH)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
