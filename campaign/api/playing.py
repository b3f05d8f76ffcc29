"""Playing lines."""

from campaign.api.base import Opened
from campaign.game.refusal import Refused
from campaign.language.script import lines_of
from campaign.views.result import Result


class Playing(Opened):
    def do(self, line: str, expect: int | None = None) -> Result:
        """Play one line, or raise `Refused` having changed nothing.

        With `expect`, it is refused unless that is still the newest line: this is how a preview is committed.
        """
        with self._open() as session:
            return session.transact(lambda: session.decide(line), expect)

    def run(self, text: str) -> list[Result]:
        """Play a script, all of it or none of it. Each line has its own number and undo step."""
        with self._open() as session:

            def decide(number: int, line: str) -> Result:
                try:
                    return session.decide(line)
                except Refused as refusal:
                    raise refusal.within(f"Line {number}") from refusal

            return session.transact(lambda: [decide(number, line) for number, line in lines_of(text)])

    @property
    def newest(self) -> int:
        """The number of the newest line in the file, whoever wrote it. It is cheap enough to poll."""
        with self._open() as session:
            return session.file.newest()
