"""A text of many lines."""

import re
from collections.abc import Iterator

from campaign.language.tokens import QUOTED

_QUOTE_OR_COMMENT = re.compile(rf"{QUOTED}|(?P<comment>(?<!\S)#+(?:\s|$))")
_NOTE = re.compile(r"(insert\s[^:]*:\s*)?note\s", re.IGNORECASE)


def lines_of(script: str) -> Iterator[tuple[int, str]]:
    """Each line that says something, with its number in the text."""
    for number, line in enumerate(re.split(r"\r\n|\r|\n", script.removeprefix("\ufeff")), 1):
        if line := _without_comment(line.strip()):
            yield number, line


def _without_comment(line: str) -> str:
    if _NOTE.match(line):
        return line
    comment = next((found for found in _QUOTE_OR_COMMENT.finditer(line) if found["comment"]), None)
    return line[: comment.start()].rstrip() if comment else line
