"""A list to choose from."""

from contextlib import suppress

from textual.widgets import OptionList


class Choices(OptionList):
    """Textual's own list fails on a page key while it has no room, or has not been drawn yet."""

    def action_page_up(self) -> None:
        with suppress(LookupError):
            super().action_page_up()  # type: ignore[no-untyped-call]

    def action_page_down(self) -> None:
        with suppress(LookupError):
            super().action_page_down()  # type: ignore[no-untyped-call]
