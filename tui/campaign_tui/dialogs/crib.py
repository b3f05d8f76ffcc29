"""The game's tables: modifiers first."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Tab, Tabs

from campaign.game.sheets import Section
from campaign_tui.dialogs.dialog import Dialog
from campaign_tui.parts.sheet import Sheet


class Crib(Dialog[None]):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [
        Binding("escape,f5,q", "close", "Close"),
        Binding("right,tab", "turn(1)", "The next table", priority=True),
        Binding("left,shift+tab", "turn(-1)", "The table before", priority=True),
    ]

    def __init__(self, lists: dict[str, list[Section]]) -> None:
        super().__init__()
        self._lists = lists

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog -full") as box:
            box.border_title, box.border_subtitle = "Crib", "← → tables · Esc closes"
            yield Tabs(*(Tab(topic.capitalize(), id=f"list-{place}") for place, topic in enumerate(self._lists)))
            yield VerticalScroll(Sheet(column=35))

    @on(Tabs.TabActivated)
    def _show(self, event: Tabs.TabActivated) -> None:
        place = int((event.tab.id or "").removeprefix("list-"))
        self.query_one(Sheet).show(list(self._lists.values())[place])
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def action_turn(self, step: int) -> None:
        tabs = self.query_one(Tabs)
        (tabs.action_next_tab if step > 0 else tabs.action_previous_tab)()
