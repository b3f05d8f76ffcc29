"""The reports, each with its chart."""

from textual import on, work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from campaign import Campaign, CampaignError, Report
from campaign_tui.link import Link
from campaign_tui.parts.chart import Chart
from campaign_tui.parts.choices import Choices
from campaign_tui.parts.rows import Rows
from campaign_tui.screens.paged import Page


class Reports(Page):
    HELP = """
    The reports count the story as corrected. The four boxes narrow one to a character, a side (`pc` or `npc`), a
    mission or a session, where `-1` is the latest; Enter applies them. ← and → scroll a wide table.
    """

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._names = link.game.reports
        self._menu = Choices(*self._names, classes="menu panel")
        self._boxes = {
            name: Input(placeholder=name, compact=True, type="text" if name in ("character", "side") else "integer")
            for name in ("character", "side", "mission", "session")
        }
        self._panel = Vertical(Static(classes="trouble", markup=False), Rows(), Chart(), classes="panel", id="report")

    def compose(self) -> ComposeResult:
        narrowing = Horizontal(*self._boxes.values(), classes="panel", id="narrowing")
        narrowing.border_title, self._menu.border_title = "Only", "Report"
        yield self._menu
        yield Vertical(self._panel, narrowing)

    @on(OptionList.OptionHighlighted)
    @on(Input.Submitted)
    def redraw(self) -> None:
        self._load(self._names[self._menu.highlighted or 0])

    @work(exclusive=True)
    async def _load(self, name: str) -> None:
        given = {key: box.value.strip() for key, box in self._boxes.items()}

        def number(key: str) -> int | None:
            return int(given[key][:9]) if given[key].strip("+-_").isdecimal() else None

        def ask(game: Campaign) -> Report:
            character, side = given["character"] or None, given["side"] or None
            return game.stats(
                name, character=character, side=side, mission=number("mission"), session=number("session")
            )

        self._panel.loading, trouble = True, ""
        try:
            report = await self.link.aside("statistics", ask)
        except CampaignError as error:
            report, trouble = Report(name, [], []), str(error)
        self._panel.loading = False
        self._panel.border_title = Content(report.title)
        self._panel.border_subtitle = self.query_one(Rows).show(report)
        self.query_one(".trouble", Static).update(trouble)
        self.query_one(".trouble").display = bool(trouble)
        self.query_one(Chart).show(report)
