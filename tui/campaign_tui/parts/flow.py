"""Text that is laid out afresh for the width that it gets."""

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from campaign_tui.parts.text import stacked


class Flow(Widget):
    def laid_out(self, width: int) -> list[Content]:
        raise NotImplementedError

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.laid_out(width))

    def render(self) -> Content:
        return stacked(self.laid_out(self.size.width))
