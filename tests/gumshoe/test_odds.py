"""Odds, against sixths worked out by hand and against playing every face."""

from collections import Counter
from itertools import product

import pytest


def odds(table, line):
    return table(f"odds {line}").odds[0]


def test_each_point_buys_a_sixth_until_success_is_sure(table):
    table("pc Ana athletics=8")
    found = odds(table, "check Ana athletics 5 spend=1")
    assert found["success"] == pytest.approx(3 / 6)
    assert found["success by spend"] == pytest.approx({f"spend {points}": (2 + points) / 6 for points in range(5)})


def test_the_spends_stop_where_the_pool_does_after_other_costs(table):
    table("pc Ana shooting=6", "npc Vlad like=vampire")
    found = odds(table, "attack Ana Vlad smg long autofire=1")
    assert found["success by spend"] == pytest.approx({"spend 0": 1 / 6, "spend 1": 2 / 6})
    table.refusal("odds attack Ana Vlad smg long autofire=1 spend=2")


def test_an_attack_has_the_odds_of_playing_every_face(table):
    table("pc Ana shooting=8", "npc Ox health=3 armour=light")
    line, seen = "attack Ana Ox pistol spend=2 full", Counter()
    expected = odds(table, f"{line} +1")
    for roll, first in product(range(1, 7), repeat=2):
        # Only a 6 is critical, and only then is there a second die.
        for second in range(1, 7) if roll == 6 else [None]:
            result = table(f"{line} +1 @{roll} @damage:{first},{second or ''}")
            status = table["Ox"]["status"].replace("_", " ").replace("ok", "hit")
            seen[status if result.damage else "unharmed"] += 1 / 216 if second else 1 / 36
            table("undo")
    assert {fate: chance for fate, chance in expected["injury"].items() if chance} == pytest.approx(seen)
    assert expected["outcome"] == pytest.approx({"failure": 0, "success": 5 / 6, "critical": 1 / 6})


def test_a_chase_round_shows_how_the_lead_may_move(table):
    table("pc Ana driving=6", "npc Thug like=thug", "chase start Ana Thug driving")
    # Each side passes on half the faces. Of the 18 pairs in which they do alike, the runner has the 6 ties and 6 more.
    assert odds(table, "chase round")["lead"] == pytest.approx(
        {"-2": 9 / 36, "-1": 6 / 36, "+1": 12 / 36, "+2": 9 / 36}
    )


def test_strain_is_offered_short_of_death(table):
    table("pc Ana health=4", "hit Ana 13")
    assert odds(table, "consciousness Ana")["success by spend"] == {"spend 0": 0, "spend 1": 0, "spend 2": 0}
    table("undo", "hit Ana 9")
    assert odds(table, "consciousness Ana strain=2")["success"] == pytest.approx(4 / 6)


@pytest.mark.parametrize(
    ("line", "sixths"),
    [
        ("stability Ana 3 spend=1", 4),
        ("heat roll Ana", 6),
        ("grenade Ana near", 2),
        ("sneak Ana Cop", 2),
        ("ambush Cop Ana", 2),
        ("smash Ana Cop", 3),
        ("suppress Ana doorway", 4),
        ("two-fisted Ana Cop Cop spend=1", 4),
        ("charge set Ana 6", 1),
        ("power Cop dominance Ana resist=3", 2),
        ("defy Ana spend=1", 2),
        ("cure Ana Cop", 3),
        ("fall Ana avoid=5 spend=1", 3),
        ("blast 2 Ana:close:spend2", 3),
        ("blast 2 Ana:point-blank concealed=1", 2),
    ],
)
def test_other_rolls_have_odds_and_spend_nothing(table, line, sixths):
    table("pc Ana shooting=8 athletics=8 hand-to-hand=8 weapon=smg", "npc Cop like=special-police")
    before = table.game.show()
    assert odds(table, line)["success"] == pytest.approx(sixths / 6)
    assert table.game.show() == before


def spends(table, line):
    return [len(each["success by spend"]) - 1 for each in table(f"odds {line}").odds]


def test_chase_odds_offer_the_points_that_are_there(table):
    table("pc Bo driving=4", "npc Thug like=thug", "chase start Bo Thug driving lead=2 extra=6 difficulty=20")
    assert spends(table, "chase ram Bo") == [4 - 3]
    assert spends(table, "chase round pursuer=2") == [4, 3 + 6]


def test_each_of_two_guns_is_offered_what_the_other_leaves(table):
    table("pc Bo shooting=8 athletics=6", "npc Ox hit-threshold=20")
    assert spends(table, "two-fisted Bo Ox Ox pistol spend=3 second-spend=1") == [8 - 3 - 1, 8 - 3 - 3]


def test_a_mos_is_sure_while_it_can_be_used(table):
    table("pc Ana athletics=8 mos=athletics")
    assert odds(table, "check Ana athletics mos")["success"] == 1
    table("check Ana athletics mos")
    table.refusal("odds check Ana athletics mos")


def test_an_attack_in_a_chase_is_offered_what_its_price_leaves(table):
    table("pc Ana athletics=5 shooting=8 weapon=smg", "npc Thug like=thug", "chase start Ana Thug")
    assert spends(table, "grenade Ana near pay=chase") == [5 - 3]
    assert spends(table, "suppress Ana 20") == [8 - 3]


def test_the_odds_of_injury_count_doubled_damage(table):
    table("pc Ana health=8", "npc Thug like=thug", "chase start Ana Thug lead=8", "chase escape vulnerable @1")
    # Half the shots reach 4. Twice a die +1 then leaves her at 4, 2, 0, −2, −4 or −6.
    assert odds(table, "attack Thug Ana")["injury"] == pytest.approx(
        {"unharmed": 6 / 12, "hit": 2 / 12, "hurt": 3 / 12, "seriously wounded": 1 / 12, "dead": 0}
    )


def test_the_unfeeling_are_sure_to_stay_conscious(table):
    table("npc Vlad like=vampire", "hit Vlad 16 no-armour")
    assert odds(table, "consciousness Vlad")["success"] == 1
