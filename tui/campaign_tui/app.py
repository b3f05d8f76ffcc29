"""The party, the log and the prompt."""

from rich.text import Text
from textual.app import App, ComposeResult
from textual.widgets import DataTable, Input, RichLog, Static

from campaign import Campaign, CampaignError

_LOG_LINES = 200
_POLL_SECONDS = 0.25


class Dashboard(App[None]):
    AUTO_FOCUS = "#prompt"
    CSS = """
    #party { height: auto; max-height: 50%; }
    #log { height: 1fr; }
    """

    def __init__(self, game: Campaign) -> None:
        super().__init__()
        self.game = game
        self._shown = -1

    def compose(self) -> ComposeResult:
        yield Static(id="headline")
        yield DataTable(id="party")
        yield RichLog(id="log", wrap=True)
        yield Static(id="answer")
        yield Input(placeholder="Type a line, or help", id="prompt")

    def on_mount(self) -> None:
        self._follow()
        self.set_interval(_POLL_SECONDS, self._follow)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            result = self.game.do(event.value)
        except CampaignError as error:
            self.query_one("#answer", Static).update(Text(str(error)))
            return
        event.input.clear()
        self.query_one("#answer", Static).update(Text("\n".join([*result.lines, *result.warnings, *result.hints])))
        self._follow()

    def _follow(self) -> None:
        if (newest := self.game.newest) == self._shown:
            return
        self._shown, view = newest, self.game.table()
        self.query_one("#headline", Static).update(Text("   ".join([*view.headline, view.turn_order])))
        party = self.query_one(DataTable).clear(columns=True)
        party.add_columns("Name", *(column.heading for column in view.columns), "State")
        for row in view.rows:
            party.add_row(*map(Text, [row.name, *(row.cells[column.key] for column in view.columns), row.state]))
        log = self.query_one(RichLog).clear()
        for entry in self.game.log(last=_LOG_LINES):
            log.write(Text(f"#{entry.n} {entry.text}"))
