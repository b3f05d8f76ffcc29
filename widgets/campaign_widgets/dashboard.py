"""The party, the log and the prompt."""

from collections.abc import Iterable
from html import escape

import ipywidgets

from campaign import Campaign, CampaignError

_LOG_LINES = 20


class Dashboard(ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, game: Campaign) -> None:
        self.game = game
        self.party, self.story, self.answer = ipywidgets.HTML(), ipywidgets.HTML(), ipywidgets.HTML()
        self.prompt = ipywidgets.Text(placeholder="Type a line, or help")
        self.play = ipywidgets.Button(description="Play")
        self.play.on_click(lambda _: self._play())
        super().__init__([self.party, self.story, self.answer, ipywidgets.HBox([self.prompt, self.play])])
        self.refresh()

    def refresh(self) -> None:
        view = self.game.table()
        rows = [["Name", *(column.heading for column in view.columns), "State"]]
        rows += [[row.name, *(row.cells[column.key] for column in view.columns), row.state] for row in view.rows]
        body = "".join("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in rows)
        self.party.value = f"<table>{body}</table>"
        self.story.value = _lines(f"#{entry.n} {entry.text}" for entry in self.game.log(last=_LOG_LINES))

    def _play(self) -> None:
        try:
            result = self.game.do(self.prompt.value)
        except CampaignError as error:
            self.answer.value = _lines([str(error)])
            return
        self.prompt.value, self.answer.value = "", _lines([*result.lines, *result.warnings, *result.hints])
        self.refresh()


def _lines(lines: Iterable[str]) -> str:
    return "<br>".join(map(escape, lines))
