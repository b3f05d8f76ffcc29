"""The top line: the mission, the clock, and who is up."""

from textual.content import Content
from textual.widget import Widget

from campaign.views.table import TableView
from campaign_tui.parts.text import badge, fitted


class Headline(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._view: TableView | None = None
        self._past = ""

    def show(self, view: TableView, past: str = "") -> None:
        """`past` names the moment, if it is not the present."""
        self._view, self._past = view, past
        self.set_class(bool(past), "-past")
        self.refresh()

    def render(self) -> Content:
        if (view := self._view) is None:
            return Content()
        first, *others = view.headline
        lead = Content.assemble((f" {self._past} ", "bold reverse"), " ") if self._past else Content()
        rest = Content("".join(f" · {each}" for each in others))
        now = Content.assemble("  ", badge(f"NOW {view.now}", "$accent")) if view.now else Content()
        following = Content(f" next {view.following}" if view.following else "")
        # When room is short the title gives way first, then who is next; never who is up.
        room = self.size.width - lead.cell_length - rest.cell_length - now.cell_length
        if room - following.cell_length >= min(len(first), 10):
            now, room = now + following, room - following.cell_length
        left = lead + Content.styled(fitted(first, max(room, 5)).rstrip(), "bold") + rest
        return left.truncate(max(1, self.size.width - now.cell_length), ellipsis=True, pad=True) + now
