"""An instance of damage: a die, plus its modifiers, less armour."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from campaign.game.commands import Command
from campaign.game.facts import Modifier, modifiers, total_of
from campaign.game.house_rules import HouseRule
from campaign.game.odds import Odds
from campaign.game.parts import Argument, Option, Targets
from campaign.game.readers import Number
from campaign.game.record import Id
from campaign.game.scene import label_for
from campaign.game.throws import MAIN
from campaign.game.verbs.harm import Hit
from campaign.game.verbs.rolls import shown
from campaign.rules.gumshoe.agent import Agent
from campaign.rules.gumshoe.injury import armour_against, wound
from campaign.rules.gumshoe.pools import Spend
from campaign.rules.gumshoe.rolls import DIFFICULTY, FACES, Test, difficulty
from campaign.rules.gumshoe.world import GumshoeScene, GumshoeState

LEAST_DAMAGE = HouseRule(
    "least-damage", Number(0, 1), "0", "The least that an instance deals before armour (default: 0)"
)
DAMAGE_LABELS: tuple[str, ...] = ("damage", "consciousness")


@dataclass(frozen=True)
class Damage:
    cause: str
    plus: Sequence[Modifier] = ()
    harm: str = "other"
    """Which figure of armour applies. None does against "" (a fall)."""
    by: Id | None = None
    shelter: Sequence[Modifier] = ()
    """Protection besides the victim's armour."""
    times: int = 1

    def armour(self, victim: Agent) -> list[Modifier]:
        return [*(armour_against(victim, self.harm) if self.harm else ()), *self.shelter]

    def amount(self, face: int, victim: Agent, state: GumshoeState) -> int:
        raw = max(int(LEAST_DAMAGE.value(state)), face + total_of(self.plus)) * self.times
        return max(0, raw + total_of(self.armour(victim)))

    def deal(self, scene: GumshoeScene, who: Id, instances: int = 1, label: str = "damage") -> Hit:
        victim = scene[who]
        throw, armour = scene.throw(label, instances, part=who), self.armour(victim)
        working = " ".join([shown(throw), *["each"] * (instances > 1), *map(str, self.plus)])
        working = " ".join([f"({working}) ×{self.times}" if self.times > 1 else working, *map(str, armour)])
        amount = sum(self.amount(face, victim, scene.state) for face in throw.faces)
        working = working.removesuffix(" each")
        hit = Hit(who=who, by=self.by, cause=self.cause, amount=amount, working=working, armour=tuple(armour))
        return wound(scene, hit)

    def chances(self, victim: Agent, state: GumshoeState, instances: int) -> dict[int, Fraction]:
        amounts = [self.amount(face, victim, state) for face in FACES]
        ways = Counter({0: 1})
        for _ in range(instances):
            so_far, ways = ways, Counter()
            for total, count in so_far.items():
                for amount in amounts:
                    ways[total + amount] += count
        return {total: Fraction(count, len(FACES) ** instances) for total, count in ways.items()}


class Fall(Command):
    """Fall, for a die of damage plus your modifier. Armour does not help.

    The game's summary gives no figures for falls, so this is a house rule.
    """

    verb = "fall"
    examples = ("fall Ana 2", "fall Ana 4 avoid=5 spend=2 @3 @damage:4")
    dice_help = "`@3` gives the Athletics test, and `@damage:4` the damage. With no test, `@4` is the damage."
    labels = DAMAGE_LABELS

    target: Targets
    height: Annotated[int, Argument(Number(-6, 100), "Added to the die")] = 0
    avoid: Annotated[int | None, Option(DIFFICULTY, "The Difficulty of an Athletics test that avoids it")] = None
    spend: Spend = 0

    def decide(self, scene: GumshoeScene) -> None:
        for victim in scene.each(self.target):
            scene.say(f"{victim.name} falls:")
            if self.avoid is None:
                falling(self.height).deal(scene, victim.id, label=sole_label(scene, label_for(victim.id, self.target)))
            elif not self._test(victim, self.avoid).roll(scene).succeeded:
                falling(self.height).deal(scene, victim.id)
        if self.spend and self.avoid is None:
            scene.warn("Without avoid= there is no test, so nothing is spent.")

    def odds(self, scene: GumshoeScene) -> list[Odds]:
        if self.avoid is None:
            return []
        return [self._test(victim, self.avoid).odds() for victim in scene.each(self.target)]

    def _test(self, victim: Agent, base: int) -> Test:
        return Test(victim, "athletics", difficulty(victim, base), self.spend, label=label_for(victim.id, self.target))


def sole_label(scene: GumshoeScene, label: str = MAIN) -> str:
    """Where damage is a line's only roll, its die may be given with the label or without."""
    return "damage" if scene.has_dice_for("damage") else label


def falling(height: int, by: Id | None = None) -> Damage:
    return Damage("fall", modifiers((height, "height")), harm="", by=by)
