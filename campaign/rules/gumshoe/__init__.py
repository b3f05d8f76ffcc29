"""GUMSHOE, with its thriller rules. Each topic's verbs, facts and rules share a file."""

from collections.abc import Mapping
from typing import Any

from campaign.game.ruleset import RuleSet
from campaign.game.sheets import Rating, Section
from campaign.game.verbs import (
    attendance,
    cast,
    clock,
    fights,
    free_dice,
    harm,
    house,
    missions,
    notes,
    sessions,
    turns,
)
from campaign.game.verbs import rolls as shared_rolls
from campaign.rules.gumshoe import (
    abilities,
    acting,
    armour,
    assets,
    attack,
    bleeding,
    charges,
    chase_attacks,
    chase_rounds,
    chases,
    checks,
    consciousness,
    crashes,
    creation,
    damage,
    display,
    drain,
    effects,
    experience,
    explosives,
    falling,
    finishing,
    fleeing,
    foes,
    grappling,
    grenades,
    healing,
    heat,
    initiative,
    injury,
    investigation,
    manoeuvres,
    narration,
    operations,
    pools,
    pursuit,
    ramming,
    refreshes,
    rulings,
    sheet,
    shrink,
    sniping,
    stability,
    stunts,
    sudden_escape,
    suppressive_fire,
    surprise,
    thresholds,
    two_fisted,
    vampires,
    waiting,
    weaknesses,
    weapons,
)
from campaign.rules.gumshoe.agent import Agent
from campaign.rules.gumshoe.lists import lists
from campaign.rules.gumshoe.tables import table
from campaign.rules.gumshoe.world import GumshoeScene, GumshoeState, World


class Gumshoe(RuleSet[Agent, World]):
    name = "gumshoe"
    title = "GUMSHOE"
    character = Agent
    world = World
    journal = "the-salt-ledger.txt"
    columns = display.COLUMNS
    equipment = ("wear", "wield", "define weapon")
    growth = ("raise", "train")
    topics = {
        "Characters": [creation, foes, rulings, sheet, armour, weapons, abilities, cast, attendance],
        "Tests and spends": [checks, investigation, assets, refreshes, free_dice, pools, shared_rolls],
        "Fights": [surprise, fleeing, initiative, turns, attack, thresholds, fights, effects, harm],
        "Thriller options": [manoeuvres, grappling, sniping, two_fisted, suppressive_fire, finishing, narration],
        "Explosives": [explosives, grenades, charges],
        "Chases": [chases, chase_rounds, ramming, sudden_escape, stunts, crashes, chase_attacks, pursuit],
        "Vampires": [vampires, drain, weaknesses],
        "Injury and time": [
            consciousness,
            injury,
            bleeding,
            damage,
            falling,
            healing,
            stability,
            shrink,
            waiting,
            clock,
        ],
        "The campaign": [sessions, missions, operations, experience, heat, notes, house],
    }

    def explain(self, rule: str) -> str:
        return str(table("glossary").get(rule, ""))

    def unable(self, character: Agent, state: GumshoeState) -> str | None:
        return acting.unable(character)

    def misses_go(self, character: Agent, state: GumshoeState) -> str | None:
        return acting.cannot_fight(character)

    def end_turn(self, scene: GumshoeScene) -> None:
        waiting.end_turn(scene)

    def begin_turn(self, scene: GumshoeScene) -> None:
        initiative.begin_turn(scene)

    def begin_go(self, scene: GumshoeScene) -> None:
        initiative.begin_go(scene)

    def end_fight(self, scene: GumshoeScene) -> None:
        effects.calm_down(scene)
        for agent in scene.state.present():
            if agent.pc and agent.body.bleeds is not None:
                scene.suggest(f"{agent.name} is bleeding: `treat` stops it.")

    def end_session(self, scene: GumshoeScene) -> None:
        operations.take_attendance(scene)

    def describe(self, character: Agent, state: GumshoeState) -> dict[str, Any]:
        return display.describe(character, state)

    def describe_world(self, state: GumshoeState) -> dict[str, Any]:
        return display.describe_world(state)

    def headlines(self, state: GumshoeState) -> list[str]:
        return display.headlines(state)

    def cells(self, character: Agent, state: GumshoeState) -> dict[str, str]:
        return display.cells(character)

    def conditions(self, character: Agent, state: GumshoeState) -> list[str]:
        return display.conditions(character)

    def sheet(self, character: Agent, state: GumshoeState) -> list[Section]:
        return display.sheet(character, state)

    def reminders(self, state: GumshoeState) -> list[str]:
        return display.reminders(state)

    def ratings(self) -> list[Rating]:
        return creation.ratings()

    def budgets(self, values: Mapping[str, int], state: GumshoeState) -> dict[str, tuple[int, int]]:
        return creation.budgets(values, state)

    def lists(self, state: GumshoeState) -> dict[str, list[Section]]:
        return lists(state)


RULES = Gumshoe()
