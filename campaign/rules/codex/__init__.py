"""Code/X, the survival horror game by Burger Games. Each topic's verbs, facts and rules share a file."""

from collections.abc import Mapping
from typing import Any

from campaign.game.fight import Go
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
from campaign.rules.codex import (
    accessories,
    acid,
    acting,
    advancement,
    air,
    ammunition,
    armour,
    attack,
    burns,
    care,
    checks,
    creation,
    damage,
    defence,
    degradation,
    display,
    drugs,
    encumbrance,
    explosions,
    falling,
    figures,
    fire,
    first_aid,
    foes,
    gear,
    healing,
    initiative,
    injury,
    karma,
    knockout,
    money,
    movement,
    own_items,
    permanent_injuries,
    poison,
    radiation,
    rerolls,
    rewards,
    rolls,
    rulings,
    stances,
    strays,
    throwing,
    ties,
    waiting,
    wielding,
)
from campaign.rules.codex.lists import lists
from campaign.rules.codex.operative import CodexScene, CodexState, Operative, World
from campaign.rules.codex.tables import table


class CodeX(RuleSet[Operative, World]):
    name = "codex"
    title = "Code/X"
    character = Operative
    world = World
    journal = "cold-storage.txt"
    columns = display.COLUMNS
    equipment = (
        "give",
        "drop",
        "wear",
        "doff",
        "wield",
        "reload",
        "fit",
        "buy",
        "pay",
        "earn",
        "bank",
        "define item",
        "define weapon",
        "define armour",
    )
    growth = ("raise", "learn")
    topics = {
        "Characters": [creation, foes, rulings, cast, attendance, figures],
        "Equipment": [gear, armour, wielding, ammunition, accessories, money, own_items, encumbrance],
        "Rolls": [checks, free_dice, rolls, shared_rolls],
        "Fights": [
            initiative,
            turns,
            attack,
            defence,
            stances,
            movement,
            strays,
            throwing,
            explosions,
            fights,
            acting,
            ties,
            harm,
        ],
        "Hazards": [fire, acid, burns, falling, poison, air, radiation],
        "Injury and time": [
            damage,
            injury,
            permanent_injuries,
            first_aid,
            care,
            knockout,
            drugs,
            waiting,
            degradation,
            healing,
            clock,
        ],
        "The campaign": [sessions, missions, rewards, karma, advancement, rerolls, notes, house],
    }

    def explain(self, rule: str) -> str:
        return str(table("glossary").get(rule, ""))

    def unable(self, character: Operative, state: CodexState) -> str | None:
        return acting.unable(character)

    def misses_go(self, character: Operative, state: CodexState) -> str | None:
        return acting.misses_go(character)

    def together(self, one: Go, other: Go) -> bool:
        return acting.together(one, other)

    def end_turn(self, scene: CodexScene) -> None:
        waiting.end_turn(scene)

    def begin_turn(self, scene: CodexScene) -> None:
        initiative.begin_turn(scene)

    def end_fight(self, scene: CodexScene) -> None:
        acting.recover(scene, wholly=True)
        for operative in scene.state.present():
            if operative.fire or operative.acid or operative.airless:
                scene.suggest(f"{operative.name} is still in danger: `next turn` or `wait` plays it out.")

    def describe(self, character: Operative, state: CodexState) -> dict[str, Any]:
        return display.describe(character, state)

    def cells(self, character: Operative, state: CodexState) -> dict[str, str]:
        return display.cells(character, state)

    def conditions(self, character: Operative, state: CodexState) -> list[str]:
        return display.conditions(character, state)

    def sheet(self, character: Operative, state: CodexState) -> list[Section]:
        return display.sheet(character, state)

    def reminders(self, state: CodexState) -> list[str]:
        return display.reminders(state)

    def ratings(self) -> list[Rating]:
        return creation.ratings()

    def budgets(self, values: Mapping[str, int], state: CodexState) -> dict[str, tuple[int, int]]:
        return {"Abilities": (creation.cost_of(values), creation.POINTS)}

    def lists(self, state: CodexState) -> dict[str, list[Section]]:
        return lists(state)


RULES = CodeX()
