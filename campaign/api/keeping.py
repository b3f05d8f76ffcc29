"""Making files from a campaign."""

import secrets
from pathlib import Path
from typing import Self

from campaign.api.base import FilePath
from campaign.api.looking import Looking
from campaign.api.playing import Playing
from campaign.game.refusal import FileError
from campaign.history.events import Created
from campaign.history.fork import last_line_needed
from campaign.store.copies import back_up
from campaign.store.database import reporting
from campaign.store.file import CampaignFile
from campaign.store.json_lines import write_export


def first_event(rules: str, seed: int | None) -> Created:
    return Created(n=0, rules=rules, seed=secrets.randbits(48) if seed is None else seed)


class Keeping(Looking, Playing):
    def fork(self, path: FilePath, *, at: int | None = None, as_of: int | None = None, seed: int | None = None) -> Self:
        """A new campaign file with this one's history up to a point, and dice of its own from there."""
        with self._open() as session:
            self._state(at, as_of)
            timeline, file = session.timeline, session.file
            last = last_line_needed(timeline, at) if at is not None else timeline.newest if as_of is None else as_of
            lines = (file.entry(n) for n in range(1, last + 1))
            fork = type(self)(CampaignFile.create(Path(path).expanduser(), first_event(self.rules, seed), lines))
        if at is not None and fork.log(last=1)[0].n != at:
            fork.do(f"rewind {at} why=forked")
        return fork

    def backup(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Copy the campaign to a file that opens like any other. Others may go on writing meanwhile."""
        with self._open() as session:
            back_up(session.file, self._elsewhere(path), overwrite=overwrite)

    def export(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write the whole log as JSON Lines, which `restore` reads."""
        with self._open() as session:
            write_export(session.file, self._elsewhere(path), overwrite=overwrite)

    def _elsewhere(self, path: FilePath) -> Path:
        target = Path(path).expanduser()
        with reporting(target):
            if target.exists() and target.samefile(self._session.file.location):
                raise FileError(f"{target} is the campaign itself; choose another name.")
        return target
