"""Keeping widgets up with a campaign, whoever writes to it."""

from collections.abc import Callable
from threading import RLock, Thread
from time import sleep

from campaign import Campaign, CampaignError

_POLL_SECONDS = 0.4

LOCK = RLock()
"""Held for all work on widgets: clicks, cells and the watch each run in a thread of their own."""

_watches: dict[Campaign, "_Watch"] = {}


def follow(game: Campaign, refresh: Callable[[], None]) -> None:
    """Call `refresh` whenever the campaign has a new line."""
    with LOCK:
        if game not in _watches:
            _watches[game] = _Watch(game)
        _watches[game].followers.append(refresh)


def unfollow(game: Campaign, refresh: Callable[[], None]) -> None:
    with LOCK:
        if (watch := _watches.get(game)) and refresh in watch.followers:
            watch.followers.remove(refresh)


def catch_up(game: Campaign) -> None:
    """Look for new lines now, without waiting for the next poll."""
    with LOCK:
        if watch := _watches.get(game):
            watch.poll()


class _Watch:
    def __init__(self, game: Campaign) -> None:
        self.followers: list[Callable[[], None]] = []
        self._game = game
        self._newest: int | None = game.newest
        Thread(target=self._keep_polling, name=f"watch {game.path.name}", daemon=True).start()

    def poll(self) -> None:
        try:
            newest = self._game.newest
        except CampaignError:
            newest = None  # Each follower meets the same error, and shows it.
        if newest != self._newest:
            self._newest = newest
            for refresh in list(self.followers):
                refresh()

    def _keep_polling(self) -> None:
        while True:
            sleep(_POLL_SECONDS)
            with LOCK:
                self.poll()
                if not self.followers:
                    del _watches[self._game]
                    return
