"""Making files from a campaign, and bringing characters in from files."""

import secrets
from io import BytesIO
from pathlib import Path
from typing import Self

from campaign.api.base import FilePath
from campaign.api.looking import Looking
from campaign.api.playing import Playing
from campaign.exchange.importing import Imported, bring_in
from campaign.exchange.text import read_file, read_stream
from campaign.game import limits
from campaign.game.refusal import FileError
from campaign.history.events import Created
from campaign.history.fork import last_line_needed
from campaign.rules.porters import load_porter
from campaign.store.copies import back_up
from campaign.store.database import reporting
from campaign.store.file import CampaignFile
from campaign.store.json_lines import write_export
from campaign.store.new_file import new_file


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

    def import_characters(
        self, source: FilePath | bytes, *, preview: bool = False, encoding: str | None = None
    ) -> Imported:
        """Bring in the characters of a file, or of its bytes: all or none, and one `undo` takes them all back."""
        from campaign.exchange.reading import read_characters

        most = limits.IMPORT_MEGABYTES
        if isinstance(source, bytes):
            data = read_stream(BytesIO(source), most)
        else:
            data = read_file(Path(source).expanduser(), most)
        with self._open() as session:
            porter, timeline = load_porter(session.file.rules), session.timeline

            def work() -> Imported:
                reading = read_characters(data, porter, timeline.state, encoding)
                imported = bring_in(reading, porter, lambda: timeline.state, session.decide, preview=preview)
                if preview:
                    timeline.discard_pending()
                return imported

            return session.transact(work)

    def write_roster(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write the living player characters as a .csv, .tsv or .xlsx file, which `import_characters` reads."""
        from campaign.exchange.writing import roster_bytes

        with self._open() as session:
            target = self._elsewhere(path)
            data = roster_bytes(load_porter(session.file.rules), self._state(None, None), target.suffix.lower())
            with new_file(target, overwrite=overwrite) as draft:
                draft.write_bytes(data)

    def _elsewhere(self, path: FilePath) -> Path:
        target = Path(path).expanduser()
        with reporting(target):
            if target.exists() and target.samefile(self._session.file.location):
                raise FileError(f"{target} is the campaign itself; choose another name.")
        return target
