"""One run of a notebook cell. It plays only the lines that the cell has not played before."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from campaign import Campaign, Refused, Result
from campaign.game.words import shortened
from campaign.language.script import lines_of
from campaign_widgets import render
from campaign_widgets.cell_record import CellRecord, PlayedLine
from campaign_widgets.formatters import plain_result
from campaign_widgets.markup import page, tag

_SKIPPED = "Already played by this cell, and not played again; add --again to repeat."
_UNSAVED = "What this cell played could not be noted on disk; after a restart of the kernel it would play again."


@dataclass(repr=False)
class Answers:
    """What a magic shows."""

    skipped: list[Result] = field(default_factory=list)
    """The lines of an earlier run, as they stand in the story now."""
    results: list[Result] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        skipped = [_SKIPPED, *map(plain_result, self.skipped)] if self.skipped else []
        return "\n".join([*skipped, *map(plain_result, self.results), *self.warnings])

    def _repr_html_(self) -> str:
        skipped = tag("div.box", tag("div.warning", _SKIPPED), map(render.result, self.skipped))
        return page([skipped] * bool(self.skipped), map(render.result, self.results), render.warnings(self.warnings))


class CellRun:
    def __init__(self, game: Campaign, record: CellRecord, cell: str) -> None:
        self._game, self._record, self._cell = game, record, cell
        # Each earlier line excuses one line of this run, so a loop or a second `next` still plays.
        self._earlier = record.played_by(cell)
        self._asked = record.asked_by(cell)

    def play_line(self, line: str, *, again: bool) -> Answers:
        if not again and (earlier := self._take(line)):
            return Answers(skipped=[self._as_it_stands(earlier)])
        return self._noted([line], [self._game.do(line)])

    def play_script(self, script: str, *, again: bool) -> Answers:
        """All of its new lines, or none."""
        lines = dict(lines_of(script))
        old = {} if again else {number: each for number, line in lines.items() if (each := self._take(line))}
        new = {number: line for number, line in lines.items() if number not in old}
        for number, line in new.items():
            if number < max(old, default=0) and line not in self._asked:
                raise Refused(
                    "history",
                    f"Line {number} (`{shortened(line)}`) is new, but the lines after it have been played; "
                    "use `fix` or `insert` in another cell, or add --again to play the whole cell once more.",
                )
        # Blank lines stand in for the rest, so that a refusal counts lines as the cell does.
        results = self._game.run("\n".join(new.get(number, "") for number in range(1, max(new, default=0) + 1)))
        answers = self._noted(list(new.values()), results)
        answers.skipped = [self._as_it_stands(each) for each in old.values()]
        return answers

    def _take(self, line: str) -> PlayedLine | None:
        same = (each for each in self._earlier if each.line.split() == line.split())
        earlier = next(filter(self._record.holds, same), None)
        if earlier:
            self._earlier.remove(earlier)
        return earlier

    def _noted(self, lines: Sequence[str], results: list[Result]) -> Answers:
        news = [(line, each.n) for line, each in zip(lines, results, strict=True) if each.n or line not in self._asked]
        saved = [self._record.add(self._cell, line, n) for line, n in news]
        return Answers(results=results, warnings=[] if all(saved) else [_UNSAVED])

    def _as_it_stands(self, played: PlayedLine) -> Result:
        lines = self._game.why(played.n).sections.get("Outcome", [played.line])
        return Result(n=played.n, text=played.line, lines=lines)
