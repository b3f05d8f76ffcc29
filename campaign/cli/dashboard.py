"""Commands that open the dashboard."""

import sys

import typer

import campaign
from campaign.cli.options import File, Rules

app = typer.Typer()


@app.command()
def demo(rules: Rules = "codex") -> None:
    """Play an example campaign into a fresh file, and open it in the dashboard."""
    from campaign.cli.tables import print_report, print_table
    from campaign.demo import play_demo

    with play_demo(rules) as game:
        print(f"The example campaign is in {game.path}")
        if _has_terminal():
            _open_dashboard(game)
            return
        print()
        print_table(game.table())
        for report in (game.reports[0], "casualties"):
            print()
            print_report(game.stats(report))


@app.command()
def play(file: File) -> None:
    """Open the dashboard."""
    with campaign.open(file) as game:
        if not _has_terminal():
            raise campaign.CampaignError("The dashboard needs a terminal; here, use `campaign do` or `campaign run`.")
        _open_dashboard(game)


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _open_dashboard(game: campaign.Campaign) -> None:
    from campaign_tui import Dashboard

    Dashboard(game).run()
