"""What one part of the dashboard tells the others."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from textual.app import App
from textual.message import Message

from campaign import CampaignError, Result


@dataclass
class Answered(Message):
    """A line was played."""

    result: Result


@dataclass
class Drafted(Message):
    """The start of a line is to go into the table's prompt."""

    line: str


@dataclass
class Sought(Message):
    """The history is to open at an action."""

    n: int


@contextmanager
def reporting(app: App[Any]) -> Iterator[None]:
    """Show a refusal or a file's trouble in a corner of the screen, and carry on."""
    try:
        yield
    except CampaignError as error:
        app.notify(str(error), severity="error", markup=False)
