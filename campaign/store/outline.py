"""The few lines that are not plain actions. They alone shape the timeline, so the rest can be jumped over."""

from pathlib import Path

from eventsourcing.persistence import StoredEvent

from campaign.history.lines import Bend
from campaign.store.database import connected, reporting
from campaign.store.mapper import STREAM, damaged, is_intact

# The index that serves this is made with the first snapshot.
_BENDS = """
    SELECT originator_version, topic, state,
           json_extract(CAST(state AS TEXT), '$.event.to'), json_extract(CAST(state AS TEXT), '$.event.since')
    FROM stored_events
    WHERE topic <> 'action.v1' AND originator_version > ? AND originator_version <= ?
    ORDER BY originator_version
"""


class Outline:
    def __init__(self, path: Path, location: Path) -> None:
        self._path, self._location = path, location
        self._bends: list[Bend] = []
        self._known: tuple[int, int] | None = None

    def between(self, after: int, last: int) -> list[Bend]:
        low, high = self._known or (last, last)
        self._bends = self._read(after, low) + self._bends + self._read(high, last)
        self._known = min(low, after), max(high, last)
        return [bend for bend in self._bends if after < bend.n <= last]

    def _read(self, after: int, last: int) -> list[Bend]:
        if after >= last:
            return []
        bends = []
        with reporting(self._path), connected(self._location) as connection:
            for n, topic, raw, to, since in connection.execute(_BENDS, (after, last)):
                if not is_intact(StoredEvent(STREAM, n, topic, raw)):
                    raise damaged(n)
                bends.append(Bend(n, to, since))
        return bends
