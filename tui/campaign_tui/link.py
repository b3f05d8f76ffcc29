"""The dashboard's hold on a campaign: it plays lines, runs slow work aside, and notices other writers."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock
from typing import Literal, TypeVar

import campaign
from campaign import Campaign, CampaignError, Result
from campaign.game.words import shortened
from campaign.views.outline import Watch

T = TypeVar("T")

_PROGRESS_SECONDS = 0.2

Lane = Literal["hints", "history", "search", "statistics"]
"""A campaign does one thing at a time, so each kind of slow work opens the file for itself."""


@contextmanager
def surviving() -> Iterator[None]:
    """A fault in one rule must not end the evening, so it is reported like any other trouble."""
    try:
        yield
    except CampaignError:
        raise
    except Exception as fault:
        cause = shortened(repr(fault), 100)
        raise CampaignError(f"That met a fault in the program ({cause}); try it another way.") from fault


class Link:
    def __init__(self, game: Campaign, changed: Callable[[], None]) -> None:
        self.game = game
        self._changed = changed
        self._shown = game.newest
        self._playing = asyncio.Lock()
        self._lanes: dict[Lane, Campaign] = {}
        self._opening = Lock()
        self._closed = False

    async def do(self, line: str, expect: int | None = None) -> Result:
        """Play a line. It may wait on a locked file, so the screen is left to draw meanwhile."""
        try:
            async with self._playing:
                with surviving():
                    return await asyncio.to_thread(self.game.do, line, expect)
        finally:
            self.follow()

    async def aside(self, lane: Lane, work: Callable[[Campaign], T]) -> T:
        """Read the campaign in a thread, without holding up a line."""
        with surviving():
            return await asyncio.to_thread(lambda: work(self._lane(lane)))

    async def read_through(self, work: Callable[[Campaign, Watch], T], progress: Callable[[str], object]) -> T:
        """Read the whole story aside, telling how far it has got. It stops as soon as nobody waits for it."""
        newest = reached = max(1, self._shown)

        def watch(n: int) -> None:
            nonlocal reached
            reached = min(reached, n)
            if abandoned.is_set() or self._closed:
                raise CampaignError("The search was abandoned; begin it again.")

        abandoned = Event()
        reading = asyncio.create_task(self.aside("search", lambda game: work(game, watch)))
        try:
            while not (await asyncio.wait([reading], timeout=_PROGRESS_SECONDS))[0]:
                progress(f"{1 - reached / newest:.0%}")
            return reading.result()
        finally:
            abandoned.set()
            reading.cancel()

    def follow(self) -> None:
        """Have the screens drawn again if anyone has written a line."""
        if not self._playing.locked() and (newest := self.game.newest) != self._shown:
            self._shown = newest
            self._changed()

    def close(self) -> None:
        self._closed = True
        with self._opening:
            for game in self._lanes.values():
                game.close()

    def _lane(self, lane: Lane) -> Campaign:
        with self._opening:
            if lane not in self._lanes:
                self._lanes[lane] = campaign.open(self.game.path)
            return self._lanes[lane]
