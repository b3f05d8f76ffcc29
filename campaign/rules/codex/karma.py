"""Karma, and its three uses: a raise, a specialisation, and a re-roll."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from campaign.game.commands import Command, Rethrow
from campaign.game.decide import label_name
from campaign.game.facts import CharacterFact, Fact
from campaign.game.house_rules import HouseRule
from campaign.game.parts import Argument, Option, Target
from campaign.game.people import WHO
from campaign.game.readers import ACTION_NUMBER, Choice, Text
from campaign.game.record import Id
from campaign.game.refusal import Refused
from campaign.game.state import AnyState
from campaign.game.throws import MAIN, RollKey
from campaign.game.verbs.rolls import Rolled
from campaign.game.words import both, counted, either, plain, signed, typed
from campaign.rules.codex.abilities import ABILITY, NAMES, NewSpecialisation, ability_of, free_slots, placed, title_of
from campaign.rules.codex.operative import CodexScene, CodexState, Operative

RAISE_WAIT = HouseRule(
    "raise-wait",
    Choice("setting", ("since-raise", "lifetime", "none")),
    "since-raise",
    "The missions needed for a raise count from that ability's last raise (default), from creation, or not at all",
)

_AFTERMATH = ("hours", "injury")
"""Rolls that `reroll` takes only when asked, since the player means the roll that led to them."""


class KarmaGained(CharacterFact):
    wire = "karma_gained"
    amount: int
    reason: Literal["mission", "start", "ruling"]

    def change(self, character: Operative, clock: int) -> Operative:
        return replace(character, karma=character.karma + self.amount)


class KarmaSpent(CharacterFact):
    wire = "karma_spent"
    on: Literal["reroll", "raise", "specialisation"]
    detail: str = ""
    line: int | None = None
    """A re-roll's own number."""

    def change(self, character: Operative, clock: int) -> Operative:
        return replace(character, karma=character.karma - 1)

    def tell(self, state: AnyState) -> str:
        return f"{state.name(self.who)} spends KARMA" + (" to re-roll" if self.on == "reroll" else "")


class Raised(CharacterFact):
    wire = "raised"
    notable = True
    ability: str
    after_mission: int

    def change(self, character: Operative, clock: int) -> Operative:
        career = character.career
        career = replace(
            career, raised={**career.raised, self.ability: career.missions}, raised_after=self.after_mission
        )
        abilities = {**character.abilities, self.ability: character.ability(self.ability) + 1}
        return replace(character, abilities=abilities, career=career)

    def tell(self, state: AnyState) -> str:
        return f"{NAMES[self.ability]} rises to {signed(state[self.who].ability(self.ability))}"


class Learned(CharacterFact):
    wire = "learned"
    notable = True
    specialisation: str
    after_mission: int

    def change(self, character: Operative, clock: int) -> Operative:
        known = (*character.specialisations, self.specialisation)
        return replace(
            character, specialisations=known, career=replace(character.career, learned_after=self.after_mission)
        )

    def tell(self, state: AnyState) -> str:
        return f"learns {title_of(self.specialisation)}"


def missions_to_wait(operative: Operative, ability: str, state: CodexState) -> int:
    """How many more missions it takes before this ability may rise."""
    rule, career = RAISE_WAIT.value(state), operative.career
    survived = career.missions - (career.raised.get(ability, 0) if rule == "since-raise" else 0)
    return 0 if rule == "none" else max(0, max(1, abs(operative.ability(ability))) - survived)


def raises_on_offer(operative: Operative, state: CodexState) -> str:
    """The abilities that could rise now, in words."""
    if state.mission or operative.karma < 1 or operative.career.raised_after == state.missions:
        return ""
    waiting = [ability for ability in NAMES if missions_to_wait(operative, ability, state)]
    if len(waiting) > len(NAMES) // 2:
        return either(ability for ability in NAMES if ability not in waiting)
    return f"any ability but {both(waiting)}" if waiting else "any ability"


def _spend(scene: CodexScene, spent: KarmaSpent) -> None:
    payer = scene[spent.who]
    if payer.karma < 1:
        scene.forbid(f"{payer.name} has {plain(payer.karma) if payer.karma else 'no'} karma, and this costs 1")
    scene.record(spent)


def _in_downtime(scene: CodexScene, who: Id) -> Operative:
    """An absent player's character may grow too."""
    operative = scene.onstage(who)
    if operative.dead:
        scene.forbid(f"{operative.name} is dead")
    if mission := scene.state.mission:
        scene.forbid(f"Characters grow between missions, and {mission.title} is running", "end it first")
    return operative


class Raise(Command):
    """Spend a karma point to raise an ability by 1, once between two missions.

    It takes as many missions since its last raise as the size of its value, and at least one.
    """

    verb = "raise"
    examples = ("raise Brick AI",)

    actor: Target
    ability: Annotated[str, Argument(ABILITY, "Its code or its name")]

    def decide(self, scene: CodexScene) -> None:
        operative, state = _in_downtime(scene, self.actor), scene.state
        _spend(scene, KarmaSpent(who=operative.id, on="raise", detail=self.ability))
        if operative.career.raised_after == state.missions:
            scene.forbid(f"{operative.name} has had a raise since the last mission", "play another first")
        if wait := missions_to_wait(operative, self.ability, state):
            value = f"{self.ability} from {signed(operative.ability(self.ability))}"
            scene.forbid(f"{operative.name} must survive {counted(wait, 'more mission')} to raise {value}")
        scene.record(Raised(who=operative.id, ability=self.ability, after_mission=state.missions))


class Learn(Command):
    """Spend a karma point on a specialisation, once between two missions. Each point of an ability holds one."""

    verb = "learn"
    examples = ("learn Brick Shotguns", "learn Wren AI:Slings")

    actor: Target
    specialisation: Annotated[
        str, Argument(NewSpecialisation(), "A listed one, or your own after its ability", ("spec",), phrase=True)
    ]

    def decide(self, scene: CodexScene) -> None:
        operative, state = _in_downtime(scene, self.actor), scene.state
        new = placed(self.specialisation, operative.abilities, operative.specialisations)
        if new in operative.specialisations:
            raise Refused("rule", f"{operative.name} knows {title_of(new)} already; choose another.")
        _spend(scene, KarmaSpent(who=operative.id, on="specialisation", detail=title_of(new)))
        if operative.career.learned_after == state.missions:
            scene.forbid(f"{operative.name} has learned one since the last mission", "play another first")
        if free_slots(ability := ability_of(new), operative.abilities, operative.specialisations) < 1:
            value = f"{ability} {signed(operative.ability(ability))}"
            scene.forbid(f"{operative.name}'s {value} has no room for a specialisation", f"raise {ability} first")
        scene.record(Learned(who=operative.id, specialisation=new, after_mission=state.missions))


def offer_reroll(scene: CodexScene, who: Id) -> None:
    """The hint names the roll that felled them, which in a mob's attack need not be the latest."""
    victim = scene[who]
    if not (victim.pc and victim.karma > 0):
        return
    rolls = [fact.roll.label for fact in scene.facts if isinstance(fact, Rolled) and who in fact.people()]
    if not rolls:
        scene.suggest(f"{victim.name} holds karma.")
        return
    nth = f":{rolls.count(rolls[-1])}" if rolls.count(rolls[-1]) > 1 else ""
    which = "" if rolls[-1] == MAIN else f" roll={typed(label_name(rolls[-1], scene.state) + nth)}"
    scene.suggest(f"{victim.name} holds karma: `reroll {typed(victim.name)}{which}` rolls again.")


class Reroll(Rethrow):
    """Buy a re-roll with a karma point. Unless told which, it takes the last roll that concerned the payer.

    What counts is how things stood before that roll, so even the dead can pay. The new result stands. The re-roll has
    its own number: `fix` it to change the payer or the dice, or `retract` it.
    """

    verb = "reroll"
    examples = ("reroll Doc @3,3", "reroll Wren 12 roll=defence")
    dice_help = "`@3,3` gives the new dice."

    actor: Annotated[Id, Argument(WHO, "Who pays")]
    action: Annotated[int | None, Argument(ACTION_NUMBER, "The action that holds the roll")] = None
    roll: Annotated[
        str | None, Option(Text("LABEL"), "Which of its rolls, by its dice label; `defence:2` is the second of several")
    ] = None

    def decide(self, scene: CodexScene) -> None:
        _spend(scene, KarmaSpent(who=scene.living(self.actor).id, on="reroll", line=self.number))

    def rolls_in(self, facts: Sequence[Fact]) -> list[RollKey]:
        rolls = [fact for fact in facts if isinstance(fact, Rolled) and self.actor in (fact.by, fact.against)]
        # The last is taken by default. In a contest both roll at once, and the player means their own.
        theirs = [each for each in rolls if each.purpose == "contest" and each.by != self.actor]
        rolls.sort(key=lambda each: each.purpose not in _AFTERMATH and each not in theirs)
        return [each.roll for each in rolls]
