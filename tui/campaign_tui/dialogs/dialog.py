"""What every dialog has in common."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from textual.binding import Binding
from textual.screen import ModalScreen
from textual.worker import Worker

T = TypeVar("T")

_QUICK_SECONDS = 1.0


class Dialog(ModalScreen[T]):
    BINDINGS = [Binding("escape", "close", "Cancel")]

    _close_later: Callable[[], None] | None = None
    _working: Worker[None] | None = None

    async def work_at(self, work: Callable[[], Awaitable[object]]) -> None:
        """Later keys wait for quick work. Slow work goes on aside, so that Esc can stop it."""
        if self._working is None or self._working.is_finished:
            done = asyncio.Event()

            async def work_and_tell() -> None:
                try:
                    await work()
                finally:
                    done.set()

            self._working = self.run_worker(work_and_tell)
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), _QUICK_SECONDS)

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
