"""Playing lines."""

from collections.abc import Callable
from dataclasses import replace

from campaign.api.base import Opened
from campaign.game.refusal import FileError, Refused
from campaign.game.verbs.sessions import SessionEnded
from campaign.history.events import Line, Played
from campaign.language.script import lines_of
from campaign.store.copies import rotate_backups
from campaign.views.result import Result


class Playing(Opened):
    def do(self, line: str, expect: int | None = None) -> Result:
        """Play one line, or raise `Refused` having changed nothing.

        With `expect`, it is refused unless that is still the newest line: this is how a preview is committed.
        """
        with self._open() as session:
            return self._play(lambda: [session.decide(line)], expect)[0]

    def run(self, text: str) -> list[Result]:
        """Play a script, all of it or none of it. Each line has its own number and undo step."""
        with self._open() as session:

            def decide(number: int, line: str) -> Result:
                try:
                    return session.decide(line)
                except Refused as refusal:
                    raise refusal.within(f"Line {number}") from refusal

            return self._play(lambda: [decide(number, line) for number, line in lines_of(text)])

    def see(self, n: int) -> None:
        """The typist has seen the lines up to this one, though not through this object."""
        with self._open() as session:
            session.see(n)

    @property
    def newest(self) -> int:
        """The number of the newest line in the file, whoever wrote it. It is cheap enough to poll."""
        with self._open() as session:
            return session.file.newest()

    def _play(self, work: Callable[[], list[Result]], expect: int | None = None) -> list[Result]:
        """One transaction, and a backup if it ended an evening of play."""
        session = self._session
        results, ended = session.transact(lambda: (work(), any(map(_ends_session, session.timeline.pending))), expect)
        if ended:
            try:
                rotate_backups(session.file)
            except FileError as error:
                # The lines are written, so this must not look like a refusal.
                results[-1] = replace(results[-1], warnings=[*results[-1].warnings, f"No backup was made: {error}"])
        return results


def _ends_session(line: Line) -> bool:
    return isinstance(line, Played) and any(isinstance(fact, SessionEnded) for fact in line.action.facts)
