"""Commands that open the notebook."""

import typer

app = typer.Typer()
