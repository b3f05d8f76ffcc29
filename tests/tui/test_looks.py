"""After a deliberate change of looks: `pytest tests/tui/test_looks.py --snapshot-update`, and view the pictures."""

import pytest
from campaign_tui import Dashboard, PlayersScreen

import campaign
from tests.tui.keyboard import LARGE, SMALL, Keyboard

FIGHT = """
pc Wren AI=2 AG=1 karma=1
pc Doc MD=2
give Wren assault-rifle
mission start The Cellar
npc Guard count=3 AI=1
fight start @Wren:5,5 @Guard:4,3 @Doc:1,2
attack Guard1 @2,3
next
attack Guard1 Doc pistol @5,4
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    with campaign.create(tmp_path / "cellar.campaign", seed=1) as game:
        game.run(FIGHT)
        yield game


def typing(text):
    async def run_before(pilot):
        keys = Keyboard(pilot)
        await keys.settle()
        await keys.type(text)
        await keys.settle()

    return run_before


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
def test_the_table(snap_compare, game, size):
    assert snap_compare(Dashboard(game), terminal_size=size, run_before=typing("a g2 wren"))


def test_a_dispute(snap_compare, game):
    assert snap_compare(Dashboard(game), run_before=typing("fix 7 @6,5\n"))


def test_the_players_screen(snap_compare, game):
    assert snap_compare(PlayersScreen(game), run_before=typing(""))
