"""One program's hold on a campaign file: it decides lines, writes them, and keeps up with other writers."""

from collections.abc import Callable, Sequence
from time import monotonic, sleep
from typing import TypeVar

from campaign.game.refusal import FileError, Refused
from campaign.game.words import shortened
from campaign.history.play import play
from campaign.store.file import CampaignFile, Overtaken
from campaign.views.questions import Desk, Question, language_of
from campaign.views.result import Result, result_of

T = TypeVar("T")

_PATIENCE = 30
"""Seconds for which a line is tried again while other writers keep getting in first."""


class Session:
    def __init__(self, file: CampaignFile) -> None:
        self.file = file
        self.language = language_of(file.rules)
        self.timeline = file.timeline()
        self._unseen: list[int] = []

    @property
    def desk(self) -> Desk:
        return Desk(self.timeline, self.language)

    def catch_up(self) -> None:
        newest = self.file.newest()
        self._unseen += range(self.timeline.newest + 1, newest + 1)
        self.timeline.newest = newest

    def see(self, last: int | None = None) -> None:
        """Catch up, because the present is about to be shown, or the lines up to `last` have been."""
        self.catch_up()
        self._unseen = [] if last is None else [n for n in self._unseen if n > last]

    def transact(self, work: Callable[[], T], expect: int | None = None) -> T:
        """Do some work on the newest state, and write all the lines that it decided, or none."""
        deadline, timeline = monotonic() + _PATIENCE, self.timeline
        while monotonic() < deadline:
            self.catch_up()
            if expect is not None:
                self._check_expected(expect)
            try:
                results = work()
                if timeline.pending:
                    self.file.append(timeline.pending)
                    timeline.pending = []
                return results
            except Overtaken:
                sleep(0.001)
            finally:
                timeline.discard_pending()
        raise FileError(f"Other writers keep {self.file.path} too busy; wait a moment and try again.")

    def decide(self, line: str, *, joined: bool = False) -> Result:
        """Answer one line. What it would write is pending until the transaction ends.

        A `joined` action is undone and redone together with the line before it.
        """
        parsed = self.language.parse(line, self.timeline.state)
        if isinstance(parsed.verb, Question):
            return parsed.verb.ask(self.desk)
        if parsed.needs_sight and self._unseen:
            raise self._stale()
        outcome = play(parsed, self.timeline, self.language, self.file.seed, joined=joined)
        result = result_of(outcome, self.file.rules)
        if not outcome.preview:
            self.timeline.push(outcome.event, outcome.state)
        return result

    def _check_expected(self, expect: int) -> None:
        newest = self.timeline.newest
        if expect != newest:
            raise Refused("stale", f"The newest line is #{newest}, not #{expect}; look again, then repeat this.")
        self._unseen = []

    def _stale(self) -> Refused:
        """Naming the lines shows them, so the same line goes through next time."""
        unseen, self._unseen = self._unseen, []
        return Refused("stale", f"Another writer added {self._named(unseen)}; repeat your line if you still mean it.")

    def _named(self, numbers: Sequence[int]) -> str:
        named = ", ".join(f"#{n} `{shortened(self.timeline.line(n).line)}`" for n in numbers[-3:])
        return named + (f" and {len(numbers) - 3} before" if len(numbers) > 3 else "")

    def save_snapshots(self) -> None:
        due, self.timeline.snapshots_due = self.timeline.snapshots_due, {}
        if due:
            self.file.snapshots.save(due)
