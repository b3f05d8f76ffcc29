"""Saved states, so that opening a campaign does not replay it. They are a cache, and can be thrown away."""

import json
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from pydantic import TypeAdapter

from campaign import game
from campaign.game.offstage import Offstage
from campaign.game.ruleset import AnyRules
from campaign.game.state import AnyState, State
from campaign.store.database import Database

_INDEX_BENDS = "CREATE INDEX IF NOT EXISTS bends ON stored_events (originator_version) WHERE topic <> 'action.v1'"


class Snapshots:
    """Each snapshot is a row for the stage, and a row for those who have left it since an earlier one.

    Rows are filed under the code that wrote them, and carry the hash of their event.
    """

    def __init__(
        self, database: Database, rules: AnyRules, hash_of: Callable[[int], str], refold: Callable[[int], AnyState]
    ) -> None:
        assert database.snapshots
        self._database = database
        self._rows = database.snapshots.recorder
        self._rules = rules
        self._hash_of = hash_of
        self._refold = refold
        self._stage = f"stage-{_fingerprint(rules.folder)}"
        self._offstage = f"offstage-{_fingerprint(rules.folder)}"
        self._links: dict[int, Offstage[Any]] = {}
        self._saved_at: dict[int, int] = {}
        """The version of each of those links, by its identity."""

    def at_or_before(self, version: int) -> int:
        rows = self._rows.select_events(self._stage, lte=version, desc=True, limit=1)
        return rows[0].originator_version if rows else 0

    def load(self, version: int) -> AnyState | None:
        if (body := self._read(self._stage, version)) is None:
            return None
        return replace(self._states.validate_python(body["state"]), offstage=self._link(body["offstage"]))

    def save(self, states: Mapping[int, AnyState]) -> None:
        with self._database.datastore.transaction(commit=True) as cursor:
            mine = (self._stage, self._offstage)
            cursor.execute("DELETE FROM stored_snapshots WHERE originator_id NOT IN (?, ?)", mine)
            cursor.execute(_INDEX_BENDS)
        for version, state in sorted(states.items()):
            earlier, leavers = self._unsaved(state.offstage, version)
            stage = self._states.dump_python(state, mode="json", exclude={"offstage"}, exclude_defaults=True)
            rows = [self._row(self._stage, version, {"state": stage, "offstage": version if leavers else earlier})]
            if leavers:
                cast = self._characters.dump_python(leavers, mode="json", exclude_defaults=True)
                rows.append(self._row(self._offstage, version, {"leavers": cast, "earlier": earlier}))
            try:
                self._rows.insert_events(rows)
            except IntegrityError:
                continue  # Another writer saved it first.
            if leavers:
                self._note(version, state.offstage)

    def _unsaved(self, offstage: Offstage[Any], version: int) -> tuple[int, list[Any]]:
        """The nearest saved link of the chain, and who has left since."""
        leavers: list[Any] = []
        for link in offstage.links():
            if (saved := self._saved_at.get(id(link), version)) < version:
                return saved, leavers
            leavers[:0] = link.leavers
        return 0, leavers

    def _link(self, version: int) -> Offstage[Any]:
        def load() -> Offstage[Any]:
            if (body := self._read(self._offstage, version)) is None:
                return self._refold(version).offstage
            return Offstage(tuple(self._characters.validate_python(body["leavers"])), self._link(body["earlier"]))

        if version not in self._links:
            self._note(version, Offstage.stored(load) if version else Offstage())
        return self._links[version]

    def _note(self, version: int, link: Offstage[Any]) -> None:
        if replaced := self._links.get(version):
            self._saved_at.pop(id(replaced), None)
        self._links[version], self._saved_at[id(link)] = link, version

    def _row(self, stream: str, version: int, body: dict[str, Any]) -> StoredEvent:
        return StoredEvent(stream, version, self._hash_of(version), zlib.compress(json.dumps(body).encode()))

    def _read(self, stream: str, version: int) -> Any:
        # The log has all that a damaged cache had.
        with suppress(PersistenceError, UnicodeDecodeError, MemoryError, TypeError, zlib.error):
            for row in self._rows.select_events(stream, gt=version - 1, limit=1):
                if row.originator_version == version and row.topic == self._hash_of(version):
                    return json.loads(zlib.decompress(row.state))
        return None

    @cached_property
    def _states(self) -> TypeAdapter[AnyState]:
        generic: Any = State
        return TypeAdapter(generic[self._rules.character, self._rules.world])

    @cached_property
    def _characters(self) -> TypeAdapter[list[Any]]:
        generic: Any = list
        return TypeAdapter(generic[self._rules.character])


@cache
def _fingerprint(rules: Path) -> str:
    """Changes with any code that shapes a state, so that no release reads another's snapshots."""
    digest = sha256(Path(__file__).read_bytes())
    for folder in (Path(game.__file__).parent, rules):
        for file in sorted(folder.rglob("*.py")):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
