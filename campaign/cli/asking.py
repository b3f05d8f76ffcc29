"""Commands that query the history."""

from typing import Annotated

import typer

import campaign
from campaign.cli.options import Csv, File, Json, check_one_of
from campaign.cli.output import print_json
from campaign.views.cells import as_csv

app = typer.Typer()


@app.command()
def stats(
    file: File,
    report: Annotated[str | None, typer.Argument(metavar="[REPORT]", help="Which; with none, they are listed.")] = None,
    as_json: Json = False,
    csv: Csv = False,
) -> None:
    """Show a report, such as karma, casualties or combat."""
    check_one_of(json=as_json, csv=csv)
    with campaign.open(file) as game:
        listing = campaign.Report("Reports", ["report"], [{"report": name} for name in game.reports])
        _print(listing if report is None else game.stats(report), as_json, csv)


@app.command()
def sql(
    file: File,
    query: Annotated[str, typer.Argument(metavar="QUERY", help="One statement. `show tables` lists the tables.")],
    as_json: Json = False,
    csv: Csv = False,
) -> None:
    """Query the history with read-only SQL."""
    check_one_of(json=as_json, csv=csv)
    with campaign.open(file) as game:
        _print(game.sql(query), as_json, csv)


def _print(report: campaign.Report, as_json: bool, csv: bool) -> None:
    if as_json:
        print_json(report.rows)
    elif csv:
        print(as_csv(report), end="")
    else:
        from campaign.cli.tables import print_report

        print_report(report)
