"""Commands that make one file from another."""

from pathlib import Path
from typing import Annotated

import typer

import campaign
from campaign.cli.options import AsOf, At, File, check_one_of

app = typer.Typer()


@app.command()
def fork(
    file: File,
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The file to make.")],
    at: At = None,
    as_of: AsOf = None,
) -> None:
    """Make a new campaign from any point of this one, for a what-if."""
    check_one_of(at=at, as_of=as_of)
    with campaign.open(file) as game, game.fork(new, at=at, as_of=as_of):
        print(f"Made {new}, with dice of its own from here on.")
