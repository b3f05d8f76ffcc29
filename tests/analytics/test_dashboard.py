import json

from tests.tui.keyboard import LARGE, dashboard


async def test_the_dashboard_and_the_shell_agree_through_a_correction_undo_and_redo(archive, shell):
    # Wren has 2 karma to start with and 1 from the mission, and pays for a raise. Line 14 is her re-roll.
    paid, refunded = ["Wren", "1", "2", "1", "1", "0", "1"], ["Wren", "1", "2", "0", "1", "0", "2"]
    async with dashboard(archive, LARGE) as keys:
        for line, expected in (("note Look.", paid), ("retract 14", refunded), ("undo", paid), ("redo", refunded)):
            await keys.play(line)
            await keys.press("f4")
            await keys.sees("■ balance")
            shown = [cell.plain for cell in keys.app.screen.query_one("Reports DataTable").get_row_at(0)]
            printed = json.loads(shell("stats", archive.path, "karma", "--json")[1])[0]
            assert shown == [str(value) for value in printed.values()] == expected
            await keys.press("escape")
