"""Reading a campaign without holding up the screen."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import campaign
from campaign import Campaign

T = TypeVar("T")


class Lane:
    """A thread with the file open for itself. Work that is cancelled while it waits its turn is never begun."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1)
        self._game: Campaign | None = None

    async def run(self, work: Callable[[Campaign], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(self._run, work))

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        if self._game:
            self._game.close()

    def _run(self, work: Callable[[Campaign], T]) -> T:
        self._game = self._game or campaign.open(self._path)
        return work(self._game)
