"""The party and its foes at a glance."""

from campaign import Campaign
from campaign_widgets import render
from campaign_widgets.controls import Screen
from campaign_widgets.panel import Panel

_RECENT_LINES = 4


class Party(Panel):
    """The party table and the latest lines. With `players`, nothing that is hidden from them."""

    def __init__(self, game: Campaign, *, players: bool = False) -> None:
        super().__init__(game)
        self._players = players
        self.table, self.story = Screen(), Screen()
        self.start(self.table, self.story, self.notice)

    def draw(self) -> None:
        self.table.show(render.party(self.game.table(players=self._players)))
        self.story.show(render.story(self.game.log(last=_RECENT_LINES, players=self._players)))
