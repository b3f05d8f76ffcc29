"""A long answer, to be read and closed."""

import re
from typing import Self

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from campaign.game.sheets import Section
from campaign_tui.dialogs.dialog import Dialog
from campaign_tui.parts.sheet import Sheet
from campaign_tui.parts.text import stacked, working, wrapped

_INDENT = re.compile(r" +(\S.{0,30}?  +)?|")


class Outline(Widget):
    """Headings with indented lines beneath, as `help` and `why` give them. A long line hangs under itself."""

    def __init__(self, lines: list[str] | None = None) -> None:
        super().__init__()
        self._lines = lines or []

    def show(self, lines: list[str]) -> None:
        self._lines = lines
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._laid_out(width))

    def render(self) -> Content:
        return stacked(self._laid_out(self.size.width))

    def _laid_out(self, width: int) -> list[Content]:
        laid_out = []
        for line, following in zip(self._lines, [*self._lines[1:], ""], strict=False):
            found = _INDENT.match(line)
            lead = found[0] if found else ""
            if len(lead) > width * 0.5:  # There is no room for two columns.
                lead = " " * (len(line) - len(line.lstrip()))
                line = lead + re.sub(r"  +", ": ", line.strip())
            is_heading = not lead and len(line) < 40 and following.startswith(" ")
            for place, piece in enumerate(wrapped(line[len(lead) :], width - len(lead))):
                start = Content(" " * len(lead)) if place else Content.styled(lead, "$text-primary")
                laid_out.append(start + working(piece, "bold $text-accent" * is_heading))
        return laid_out


class Reader(Dialog[None]):
    BINDINGS = [Binding("escape,enter,q", "close", "Close")]

    def __init__(self, title: str, *body: Widget) -> None:
        super().__init__()
        self._heading, self._body = title, body

    @classmethod
    def of_lines(cls, title: str, lines: list[str]) -> Self:
        return cls(title, Outline(lines))

    @classmethod
    def of_sheet(cls, name: str, sections: list[Section]) -> Self:
        return cls(name, Sheet(sections))

    def compose(self) -> ComposeResult:
        box = VerticalScroll(*self._body, classes="dialog")
        box.border_title, box.border_subtitle = Content(self._heading), "Esc closes"
        yield box

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.close()
