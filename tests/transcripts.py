"""Plays the .case transcripts in tests/cases.

    == RULES: title     starts a case in a new campaign
    LINE                must be accepted
    ! LINE              must be refused, and change nothing; !CODE also names the refusal's code
    ? PATH VALUE        the value at PATH is this JSON, or this text
    ?~ PATH TEXT        the value at PATH, as text, contains this
    = NAME              remembers the state, and the last line's number as $NAME
    ~ NAME              the state and the reports are as they were at "= NAME"

PATH is result.FIELD, refusal, state.FIELD, NAME.FIELD, at.N.NAME.FIELD, as_of.N.NAME.FIELD or
stats.REPORT.NAME.COLUMN.
"""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from tests.table import Table

CASES = Path(__file__).parent / "cases"


@dataclass
class Case:
    file: str
    rules: str
    title: str
    steps: list = field(default_factory=list)

    def __str__(self):
        return f"{self.file}: {self.title}"


def all_cases():
    cases = []
    for path in sorted(CASES.rglob("*.case")):
        for number, raw in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            line = raw.split(" # ")[0].strip()
            if heading := re.fullmatch(r"== (\w+): (.*)", line):
                cases.append(Case(path.relative_to(CASES).as_posix(), *heading.groups()))
            elif line and not line.startswith("#"):
                cases[-1].steps.append((number, line))
    return cases


class Player:
    def __init__(self, game):
        self.game, self.table = game, Table(game)
        self.result, self.refusal = {}, ""
        self.numbers, self.pictures = {}, {}

    def play(self, case):
        for number, line in case.steps:
            try:
                self.step(re.sub(r"\$([a-z]+)", lambda name: str(self.numbers[name[1]]), line))
            except BaseException as error:
                error.add_note(f"{case.file}:{number}: {line}\nlast result: {self.result.get('text')}")
                raise

    def step(self, line):
        sign, _, rest = line.partition(" ")
        path, _, wanted = rest.partition(" ")
        if sign == "?":
            assert json.dumps(self.value_at(path)) == json.dumps(_json_or_text(wanted)), self.value_at(path)
        elif sign == "?~":
            assert wanted in str(self.value_at(path)), self.value_at(path)
        elif sign == "=":
            self.numbers[rest], self.pictures[rest] = self.game.newest, self.picture()
        elif sign == "~":
            assert self.picture() == self.pictures[rest]
        elif sign.startswith("!"):
            self.refusal = self.table.refusal(rest)
            assert self.refusal.code == sign[1:] if sign[1:] else self.refusal.code != "unknown_verb", self.refusal
        else:
            expected = self.game.newest + 1
            self.result = self.game.do(line).to_dict()
            assert self.result["n"] in (None, expected)

    def picture(self):
        reports = [name for name in ("combat", "casualties", "karma") if name in self.game.reports]
        return self.game.show(), [self.game.stats(name).rows for name in reports]

    def value_at(self, path):
        head, *keys = path.split(".")
        if head in ("result", "refusal"):
            value = getattr(self, head)
        elif head == "state":
            value = self.game.show()
        elif head in ("at", "as_of"):
            value = self.game.show(**{head: int(keys.pop(0))})["characters"]
        elif head == "stats":
            value = self.table.report(keys.pop(0))
        else:
            value = self.table[head]
        for key in keys:
            value = value[int(key) if isinstance(value, list) else key]
        return value


def _json_or_text(text):
    try:
        return json.loads(text)
    except ValueError:
        return text
