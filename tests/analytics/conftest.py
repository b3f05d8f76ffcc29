import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO

import pytest

from campaign.cli import main

# Code/X's figures: an attack must reach 8, and deals its margin times the weapon's figure (rifle 12, pistol 6).
# With no Strength, 5 damage is a Wound, 10 Serious, 20 Critical and 40 kills. A turn lasts 3 seconds.
ARCHIVE = """
pc Wren AI=2 karma=2                                     # 1
pc Doc MD=2                                              # 2
give Wren assault-rifle                                  # 3
session start Cold Open                                  # 4
mission start The Archive                                # 5
npc Guard AI=1                                           # 6
npc Sentry AI=1                                          # 7
give Sentry pistol                                       # 8
fight start @Wren:5,4 @Doc:4,3 @Guard:3,2 @Sentry:2,1    # 9
attack Wren Guard @4,3                                   # 10: 9, so 1×12 = 12, Serious
attack Sentry Doc @4,4                                   # 11: 9, so 1×6 = 6, a Wound
next turn                                                # 12
attack Wren Sentry @2,3                                  # 13: 7, a miss
reroll Wren @5,5                                         # 14: 12, so 4×12 = 48, killed
blast 2D6 Guard:standing by=Doc @Guard:4,3               # 15: 7, a Wound
burn Guard strength=10 multiplier=4 by=Doc               # 16
next turn                                                # 17: 4×10 = 40, killed
fight end                                                # 18
treat Doc Doc @4,4                                       # 19: 9 against 6; −1 is halved to 0
mission complete                                         # 20: 1 karma each
session end                                              # 21
session start absent=Doc                                 # 22
raise Wren TE                                            # 23
wait 2h                                                  # 24
mission start The Pit                                    # 25
hit Wren 50 cause=rockfall                               # 26: killed
mission fail                                             # 27
"""


@pytest.fixture
def archive(new_game):
    return new_game(script=ARCHIVE)


@pytest.fixture
def shell(monkeypatch):
    """Runs the program, and gives its exit code, what it printed, and its complaint."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["campaign", *map(str, arguments)])
        with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err, pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, out.getvalue(), err.getvalue()

    return run
