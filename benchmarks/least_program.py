"""The bare process, but using what it imports: one Typer command reads one Pydantic model and appends it."""

from pathlib import Path

import typer
from pydantic import BaseModel

from benchmarks.baselines import BareLog


class Line(BaseModel):
    text: str


def do(file: Path, text: str) -> None:
    Line(text=text).model_dump_json()
    with BareLog(file) as log:
        log.append()


if __name__ == "__main__":
    typer.run(do)
