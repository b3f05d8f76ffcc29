"""What tests use to play: a campaign from Python, and the program from a shell."""

import os
import subprocess
import sys

import pytest

import campaign


class Table:
    def __init__(self, game):
        self.game = game

    def __call__(self, *lines):
        """Play lines, and give the last one's result."""
        return [self.game.do(line) for line in lines][-1]

    def __getitem__(self, name):
        return self.game.show()["characters"][name]

    def refusal(self, line):
        """The line must be refused in one sentence, and change nothing."""
        before = self.game.newest, self.game.show()
        with pytest.raises(campaign.Refused) as caught:
            self.game.do(line)
        assert (self.game.newest, self.game.show()) == before
        assert "\n" not in str(caught.value)
        return caught.value

    def report(self, name):
        return {row["character"]: row for row in self.game.stats(name).rows}


def program(*arguments, stdin=None, cwd=None, **environment):
    return subprocess.run(
        [sys.executable, "-m", "campaign", *map(str, arguments)],
        input=stdin,
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
    )
