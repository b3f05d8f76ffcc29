"""Effects end on the right turn, wherever their bearer stands in the order, and undo takes that back."""

import pytest

# Bo and Cy are tied on everything but their entry.
ORDER = ["Ana", "Bo", "Cy", "Di"]
SHOOTING = [12, 10, 10, 8]

# The line, the effect, who bears it, and the round and combatant at which it is first gone (None: its maker).
EFFECTS = [
    ("evade", "evading", None, (2, None)),
    ("attack Ox reckless=1 @1", "reckless", None, (2, None)),
    ("feint Ox", "wrong footed", "Ox", (3, "Ana")),
    ("shield Ox @6", "shielded", None, (3, "Ana")),
    ("suppress doorway @6", "suppressing", None, (4, "Ana")),
]


@pytest.fixture
def fight(table):
    for name, shooting in zip(ORDER, SHOOTING, strict=True):
        table(f"pc {name} shooting={shooting} athletics=8 hand-to-hand=8 weapon=smg")
    table("npc Ox health=90", "fight start all")
    return table


def moment(table):
    fight = table.game.show()["fight"]
    return fight["turn"], fight["up"]


@pytest.mark.parametrize("maker", ORDER)
@pytest.mark.parametrize(("line", "effect", "bearer", "end"), EFFECTS, ids=[each[1] for each in EFFECTS])
def test_an_effect_ends_when_it_should(fight, maker, line, effect, bearer, end):
    def holds():
        return effect in fight[bearer or maker]["conditions"]

    while moment(fight) != (1, maker):
        fight("next")
    fight(line)
    while moment(fight) != (end[0], end[1] or maker):
        assert holds()
        fight("next")
    assert not holds()

    fight("undo")
    assert holds()
    fight("next")
    assert not holds()


def test_an_effect_ends_with_the_round_if_its_bearer_never_comes_up(fight):
    fight("next", "evade", "next turn")
    assert fight["Bo"]["hit_threshold"] == 5
    fight("next turn")
    assert fight["Bo"]["hit_threshold"] == 4


def test_an_effect_ends_with_the_fight(fight):
    fight("evade", "fight end")
    assert fight["Ana"]["conditions"] == []


def test_an_inserted_effect_ends_when_it_would_have(fight):
    first = fight("next").n
    fight("attack Ana @4 @damage:1", "next turn", "next", "attack Ana @4 @damage:1")
    assert fight["Ana"]["pools"]["health"] == 0
    fight(f"insert {first}: evade Ana")
    assert fight["Ana"]["pools"]["health"] == 2


def test_being_interrupted_does_not_end_an_effect(fight):
    fight("evade", "jump in Di", "next")
    assert moment(fight) == (1, "Ana")
    assert fight["Ana"]["conditions"] == ["evading"]
