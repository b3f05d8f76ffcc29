"""A screen that follows the campaign."""

from textual.screen import Screen

from campaign_tui.link import Link
from campaign_tui.trouble import reporting


class LiveScreen(Screen[None]):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self.link = link
        self._drawn: int | None = None

    def redraw(self) -> None:
        """Show the campaign as it is now."""
        raise NotImplementedError

    @property
    def is_behind(self) -> bool:
        return self._drawn != self.link.game.newest

    def catch_up(self) -> None:
        if self.is_mounted:
            with reporting(self.app):
                self._drawn = self.link.game.newest
                self.redraw()

    def on_screen_resume(self) -> None:
        with reporting(self.app):
            if self.is_behind:
                self.catch_up()
