"""What every dialog has in common."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from textual.binding import Binding
from textual.screen import ModalScreen

T = TypeVar("T")


class Dialog(ModalScreen[T]):
    BINDINGS = [Binding("escape", "close", "Cancel")]

    _close_later: Callable[[], None] | None = None

    def close(self, result: T | None = None) -> None:
        """Unlike `dismiss`, this is safe when a key comes twice, or another dialog lies on top."""
        if self.is_active:
            self._close_later = None
            self.dismiss(result)
        else:
            self._close_later = partial(self.close, result)

    def action_close(self) -> None:
        self.close()

    def on_screen_resume(self) -> None:
        if self._close_later:
            self._close_later()
