"""The dashboard's hold on a campaign: it plays lines, runs slow work aside, and notices other writers."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from threading import Event
from typing import Literal, TypeVar

import campaign
from campaign import Campaign, CampaignError, Result
from campaign.views.disputes import Proposal
from campaign.views.outline import Watch
from campaign_tui.analyst import Analyst
from campaign_tui.lane import Lane
from campaign_tui.trouble import surviving

T = TypeVar("T")

_PROGRESS_SECONDS = 0.2


class Link:
    """A campaign does one thing at a time, so the screens, the lines and each kind of slow work have their own."""

    def __init__(self, game: Campaign, changed: Callable[[], None]) -> None:
        with campaign.open(game.path) as first:
            first.cast()  # After an upgrade this replays the log, and closing saves all the others from doing so.
        self.game = campaign.open(game.path)
        """For quick reading, on the event loop. No thread may use it, so that nothing there waits for one."""
        self.analyst = Analyst(game.path)
        self._writer = game
        self._lanes: dict[str, Lane] = defaultdict(lambda: Lane(game.path))
        self._changed = changed
        self._shown = self._seen = self.game.newest
        self._playing = asyncio.Lock()
        self._closed = False

    def see(self) -> None:
        """The present is about to be drawn, so a line such as `undo` may build on what others have written."""
        self._seen = self.game.newest

    async def propose(self, line: str) -> Proposal | None:
        return await self._write(lambda game: game.propose(line))

    async def do(self, line: str, expect: int | None = None) -> Result:
        """Play a line. It may wait on a locked file, so the screen is left to draw meanwhile."""

        def play(game: Campaign) -> Result:
            if game.newest == self._seen:
                game.cast()  # Looking at the present is how a campaign is told that it has been seen.
            return game.do(line, expect)

        try:
            return await self._write(play)
        finally:
            self.follow()

    async def aside(self, lane: Literal["hints", "history", "search"], work: Callable[[Campaign], T]) -> T:
        """Read the campaign in a thread, without holding up a line."""
        with surviving():
            return await self._lanes[lane].run(work)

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
        self.analyst.close()
        for lane in self._lanes.values():
            lane.close()
        self.game.close()

    async def _write(self, work: Callable[[Campaign], T]) -> T:
        async with self._playing:
            with surviving():
                return await asyncio.to_thread(work, self._writer)
