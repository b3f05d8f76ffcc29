"""What every dialog has in common."""

from typing import TypeVar

from textual.binding import Binding
from textual.screen import ModalScreen

T = TypeVar("T")


class Dialog(ModalScreen[T]):
    BINDINGS = [Binding("escape", "close", "Cancel")]

    _closing_with: tuple[T | None] | None = None

    def close(self, result: T | None = None) -> None:
        """Unlike `dismiss`, this is safe when a key comes twice, or another dialog lies on top."""
        self._closing_with = None if self.is_active else (result,)
        if self.is_active:
            self.dismiss(result)

    def action_close(self) -> None:
        self.close()

    def on_screen_resume(self) -> None:
        if self._closing_with:
            self.close(*self._closing_with)
