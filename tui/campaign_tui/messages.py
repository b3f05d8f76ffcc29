"""What one part of the dashboard tells the others."""

from dataclasses import dataclass

from textual.message import Message

from campaign import Result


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
