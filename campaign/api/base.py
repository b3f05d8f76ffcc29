"""An open campaign file."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from threading import RLock
from typing import Self

from campaign.api.session import Session
from campaign.game.refusal import FileError, Refused
from campaign.game.state import AnyState
from campaign.history.finding import state_after, state_as_of
from campaign.history.progress import Watch
from campaign.store.file import CampaignFile

FilePath = str | PathLike[str]


class Opened:
    """What every part of the interface works with: the session, behind a lock."""

    def __init__(self, file: CampaignFile) -> None:
        self.path = file.path
        self.rules = file.rules.name
        self._session = Session(file)
        self._lock = RLock()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Campaign {self.path.name}: {self._session.file.rules.title}>"

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._session.file.close()

    @contextmanager
    def watched(self, watch: Watch) -> Iterator[None]:
        """Within this, slow work tells `watch` how far it has got. Other threads wait until it ends."""
        with self._open() as session:
            earlier, session.timeline.watch = session.timeline.watch, watch
            try:
                yield
            finally:
                session.timeline.watch = earlier

    @contextmanager
    def _open(self) -> Iterator[Session]:
        with self._lock:
            if self._closed:
                raise FileError(f"{self.path} has been closed; open it again.")
            try:
                yield self._session
            finally:
                # Reading makes snapshots too, after an upgrade. The next to open the file should not have to.
                self._session.save_snapshots()

    def _state(self, at: int | None, as_of: int | None) -> AnyState:
        session = self._session
        if at is None and as_of is None:
            session.see()
            return session.timeline.state
        session.catch_up()
        if as_of is None:
            return state_after(session.timeline, at or 0)
        if at is not None:
            raise Refused("syntax", "`at` and `as_of` name different moments; give one of them.")
        return state_as_of(session.timeline, as_of)
