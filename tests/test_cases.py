from contextlib import suppress

import pytest

import campaign
from tests.transcripts import Player, all_cases


@pytest.mark.parametrize("case", all_cases(), ids=str)
def test_a_case_plays_and_survives_reopening_undoing_and_redoing(case, new_game):
    game = new_game(case.rules)
    empty = game.show()
    Player(game).play(case)
    final = game.show()

    with campaign.open(game.path) as reopened:
        assert reopened.show() == final
        undone = 0
        with suppress(campaign.Refused):
            while reopened.do("undo"):
                undone += 1
        assert reopened.show() == empty
        reopened.do(f"redo {undone}")
        assert reopened.show() == final
