"""Colouring and fitting text. All of it is `Content`, so that nobody's words are read as markup."""

import re

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text
from textual.content import Content

_CONSOLE = Console()
_COLOURS = {
    re.compile(r"\[[\d,()*+ ]+\]\S*"): "$text-secondary",
    re.compile(r" · | → "): "$faint",
    re.compile(r"\b(miss|failure|almost)\b"): "italic $faint",
    re.compile(r"\b(success|critical)\b"): "$text-success",
    re.compile(r"\b[A-Z]{4,}\b|\bcatastrophic\b"): "bold $text-error",
}


def working(text: str, style: str = "") -> Content:
    """An action's text, with its dice and its outcome picked out."""
    content = Content.styled(text, style) if style else Content(text)
    for pattern, colour in _COLOURS.items():
        content = content.highlight_regex(pattern, style=colour)
    return content


def badge(word: str, colour: str) -> Content:
    return Content.styled(f" {word} ", f"bold $background on {colour}")


def wrapped(text: str, width: int) -> list[str]:
    if cell_len(text) <= width and "\t" not in text:
        return [text]
    by_word = [line.plain.rstrip() for line in Text(text).wrap(_CONSOLE, max(4, width))]
    # Where it takes no more lines, a roll and its damage each stay in one piece.
    by_step = packed(text.split(" · "), width, " · ")
    is_as_short = len(by_step) <= len(by_word) and all(cell_len(line) <= width for line in by_step)
    return by_step if is_as_short and "\t" not in text else by_word


def packed(pieces: list[str], width: int, between: str = "   ") -> list[str]:
    """Short pieces share a line."""
    lines: list[str] = []
    for piece in pieces:
        if lines and cell_len(lines[-1] + between + piece) <= width:
            lines[-1] += between + piece
        else:
            lines.append(piece)
    return lines


def fitted(text: str, width: int, *, right: bool = False) -> str:
    """Exactly this wide. The middle is what goes, since a name ends in its number and a weapon in its rounds."""
    if cell_len(text) > width:
        tail = re.search(r"[ ×]?[\d/ +×]*$", text)
        end = tail[0] if tail and cell_len(tail[0]) < width - 1 else ""
        head = Text(text.removesuffix(end))
        head.truncate(max(1, width - cell_len(end)), overflow="ellipsis")
        text = head.plain.replace(" …", "…") + end
    gap = " " * (width - cell_len(text))
    return gap + text if right else text + gap


def stacked(lines: list[Content]) -> Content:
    return Content("\n").join(lines)
