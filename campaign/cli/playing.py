"""Commands that play."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import campaign
from campaign.cli.options import File, Json, Rules
from campaign.cli.output import print_json, print_result
from campaign.game.words import typed

app = typer.Typer()


@app.command()
def new(
    file: File,
    rules: Rules = "codex",
    seed: Annotated[int | None, typer.Option(metavar="N", help="Makes the program's dice repeatable.")] = None,
) -> None:
    """Make a new campaign file."""
    with campaign.create(file, rules, seed):
        print(f"Made {file}. Play it with: campaign play {typed(str(file))}")


@app.command(context_settings={"ignore_unknown_options": True})
def do(
    file: File,
    line: Annotated[list[str], typer.Argument(metavar="LINE", help="The line. `help` lists the verbs.")],
    expect: Annotated[int | None, typer.Option(metavar="N", help="Refuse unless line N is still the newest.")] = None,
    as_json: Json = False,
) -> None:
    """Play one line."""
    with campaign.open(file) as game:
        result = game.do(line[0] if len(line) == 1 else " ".join(map(_requoted, line)), expect)
    if as_json:
        print_json(result.to_dict())
    else:
        print_result(result)


@app.command()
def run(
    file: File,
    script: Annotated[Path, typer.Argument(metavar="SCRIPT", help="A text file of lines, or - for stdin.")],
    as_json: Json = False,
) -> None:
    """Play a script: all of it, or none of it."""
    with campaign.open(file) as game:
        results = game.run(_read(script))
    if as_json:
        print_json([result.to_dict() for result in results])
        return
    for result in results:
        print_result(result)


def _requoted(word: str) -> str:
    """The shell took the quotes off a word with spaces in it."""
    key, equals, value = word.rpartition("=")
    return f'{key}{equals}"{value}"' if " " in value and '"' not in word else word


def _read(script: Path) -> str:
    try:
        return (sys.stdin.buffer.read() if str(script) == "-" else script.read_bytes()).decode("utf-8-sig")
    except OSError as error:
        raise campaign.FileError(f"{script} cannot be read ({error.strerror}); check the name.") from error
    except UnicodeDecodeError as error:
        raise campaign.FileError(f"{script} is not UTF-8 text; save it as that.") from error
