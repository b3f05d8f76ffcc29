"""Which lines each notebook cell has played, kept on disk so that a restarted kernel knows too.

The record is only believed where the campaign agrees with it, so a file that was replaced starts afresh.
"""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from hashlib import sha256

from platformdirs import user_state_path

from campaign import Campaign


@dataclass(frozen=True)
class PlayedLine:
    cell: str
    line: str
    n: int
    """0 for a question or a preview, which writes nothing."""
    title: str
    """How the campaign heads line `n`."""


class CellRecord:
    def __init__(self, game: Campaign) -> None:
        self._game = game
        name = sha256(bytes(game.path.resolve())).hexdigest()[:32]
        self._path = user_state_path("campaign", appauthor=False) / "cells" / f"{name}.jsonl"
        self._unsaved: list[PlayedLine] = []

    def played_by(self, cell: str) -> list[PlayedLine]:
        """In order. Check each with `holds` before relying on it."""
        newest = self._game.newest
        latest = {each.n: each for each in self._lines() if 0 < each.n <= newest}
        return [each for _, each in sorted(latest.items()) if each.cell == cell]

    def holds(self, played: PlayedLine) -> bool:
        return self._game.why(played.n).title == played.title

    def asked_by(self, cell: str) -> set[str]:
        return {each.line for each in self._lines() if each.cell == cell and not each.n}

    def add(self, cell: str, line: str, n: int | None) -> bool:
        """False if it could only be kept in memory."""
        played = PlayedLine(cell, line, n or 0, self._game.why(n).title if n else "")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps(asdict(played)))  # The break comes first, to end a torn line.
        except OSError:
            self._unsaved.append(played)
            return False
        return True

    def _lines(self) -> list[PlayedLine]:
        saved = []
        with suppress(OSError):
            for text in self._path.read_bytes().splitlines():
                with suppress(ValueError, TypeError):
                    saved.append(PlayedLine(**json.loads(text)))
        return saved + self._unsaved
