"""Thriller options with guns: sniping, two-fisted firearms and suppressive fire."""

from dataclasses import replace
from typing import Annotated

from campaign.game.commands import Command, Rolling
from campaign.game.house_rules import HouseRule
from campaign.game.odds import Odds
from campaign.game.parts import Actor, Actors, Argument, Flag, Option, Target
from campaign.game.people import WHO, Group
from campaign.game.readers import Choice, NamedNumber, Number
from campaign.game.record import Id
from campaign.game.refusal import Refused
from campaign.game.scene import label_for
from campaign.game.words import either, signed, spoken
from campaign.rules.gumshoe.acting import act, cannot_fight, fighter, spend_action, unable
from campaign.rules.gumshoe.agent import ROUND, Agent
from campaign.rules.gumshoe.attack import NEW_TARGET
from campaign.rules.gumshoe.chase_attacks import Attacking
from campaign.rules.gumshoe.damage import DAMAGE_LABELS, weapon_damage
from campaign.rules.gumshoe.effects import THIS_ROUND, Affected, come_up, end
from campaign.rules.gumshoe.pools import TEST, Cost, Spend, afford, pay, require_expert
from campaign.rules.gumshoe.rolls import Test, difficulty
from campaign.rules.gumshoe.strikes import Strike, Striking
from campaign.rules.gumshoe.tables import table
from campaign.rules.gumshoe.weapons import Armed, weapon_named
from campaign.rules.gumshoe.world import GumshoeScene

LONG_AIM = HouseRule(
    "aiming", Choice("setting", ("adds", "once")), "adds", "Rounds of aim add up (default), or only one counts"
)
TWO_FISTED: list[Cost] = [(3, "shooting", "two guns"), (2, "athletics", "two guns")]
SUPPRESSION = 3 * ROUND
CLEAN_CROSSING = 5
LINES: dict[str, int] = table("combat")["lines"] | table("combat")["lines-also"]


class Aim(Command):
    """Sniping: use an action to aim, for −1 Hit Threshold, or −2 if the target is unaware. Needs Shooting 8.

    Rounds of aim add up. Any other action loses them.
    """

    verb = "aim"
    aliases = ("snipe",)
    examples = ("aim Ana Thug1 unaware",)

    actor: Actor
    target: Target
    unaware: Annotated[bool, Flag("The target does not know")] = False

    def decide(self, scene: GumshoeScene) -> None:
        agent, target = fighter(scene, self.actor), scene.living(self.target)
        require_expert(scene, agent, "Sniping", "shooting")
        so_far = agent.value_of("aiming", target.id) * (LONG_AIM.value(scene.state) == "adds")
        spend_action(scene, agent.id)
        aim = scene.record(Affected(who=agent.id, kind="aiming", value=so_far + 1 + self.unaware, against=target.id))
        scene.say(f"{agent.name} aims at {target.name}: Hit Threshold {signed(-aim.value)}")


class TwoFisted(Striking):
    """Fire two guns at targets named beforehand, for 3 Shooting and 2 Athletics. A second target is 2 harder.

    An `extra` attack after this costs 9 Shooting and 6 Athletics.
    """

    verb = "two-fisted"
    examples = ("two-fisted Ana Thug1 Thug2 spend=1 second-spend=2 @4,5 @damage:3,2",)
    dice_help = "`@4,5` gives both rolls. Other labels: `damage` and `consciousness`."

    actor: Actor
    target: Annotated[Id, Argument(WHO, "The first target")]
    second: Annotated[Id, Argument(WHO, "The second, who may be the same")]
    second_spend: Annotated[int, Option(Number(), "Pool points to add to the second roll")] = 0

    def bearers(self) -> Group:
        return (self.actor,)

    def decide(self, scene: GumshoeScene) -> None:
        first, second = self._strikes(scene)
        spend_action(scene, self.actor)
        for strike in (first, second):
            scene.new_line()
            rolled = strike.roll(scene)
            if scene[strike.target.id].dead:
                scene.say("wasted on the dead")
            else:
                self.land(scene, strike, rolled)
        if not rolled.succeeded:
            scene.excuse_dice("damage")
        scene.record(Affected(who=self.actor, kind="two-fisted", seconds=THIS_ROUND))

    def odds(self, scene: GumshoeScene) -> list[Odds]:
        first, second = self._strikes(scene)
        return [
            strike.odds(*other.costs, (other.test.spend, other.test.ability, TEST))
            for strike, other in ((first, second), (second, first))
        ]

    def _strikes(self, scene: GumshoeScene) -> tuple[Strike, Strike]:
        if self.total is not None:
            raise Refused("dice", "total= stands for one roll, and this line has two; give the dice, as @4,5.")
        come_up(scene, fighter(scene, self.actor).id)
        agent, switch = scene[self.actor], (NEW_TARGET * (self.second != self.target), "new target")
        first = self.prepare(scene, agent, scene.living(self.target))
        # Support is for one attack only.
        unsupported = replace(agent, effects=tuple(each for each in agent.effects if each.kind != "supported"))
        second = self.prepare(scene, unsupported, scene.living(self.second), switch)
        if not first.weapon.has("firearm") or first.weapon.has("shotgun") or first.weapon.reach != "near":
            scene.forbid(f"The {spoken(first.name)} is not a gun for one hand", "name another weapon")
        first, second = self.take_up(scene, first), self.take_up(scene, second)
        spends = (self.spend + self.second_spend, first.test.ability, TEST)
        afford(agent, [*TWO_FISTED, *first.costs, *second.costs, spends])
        second = replace(second, test=replace(second.test, spend=self.second_spend))
        return replace(first, costs=[*TWO_FISTED, *first.costs]), second


class Suppress(Attacking, Armed, Rolling):
    """Lay suppressive fire across a line, with an automatic weapon. Needs Shooting 8.

    On a success the total is the Difficulty to `cross`, for this round and two more. Then the gun is empty.
    """

    verb = "suppress"
    examples = ("suppress Ana doorway smg spend=2 @4",)
    dice_help = "`@4` gives the die."

    actor: Actor
    line: Annotated[
        int,
        Argument(NamedNumber("line", LINES), f"A Difficulty, or {either(table('combat')['lines'])}"),
    ]
    spend: Spend = 0

    def bearers(self) -> Group:
        return (self.actor,)

    def decide(self, scene: GumshoeScene) -> None:
        test = self._test(scene)
        agent = act(scene, self.actor)
        scene.say(f"{agent.name} lays suppressive fire:")
        pay(scene, agent.id, *self.chase_costs(scene, agent.id))
        if (rolled := test.roll(scene)).succeeded:
            name = self.name_for(agent)
            scene.record(Affected(who=agent.id, kind="suppressing", value=rolled.total, note=name, seconds=SUPPRESSION))
            scene.say(f"`cross` is against {rolled.total}")

    def odds(self, scene: GumshoeScene) -> list[Odds]:
        return [self._test(scene).odds_after(self.chase_costs(scene, self.actor))]

    def _test(self, scene: GumshoeScene) -> Test:
        agent = fighter(scene, self.actor)
        name = self.name_for(agent)
        require_expert(scene, agent, "Suppressive fire", "shooting")
        if not weapon_named(name, scene.state).has("automatic"):
            scene.forbid(f"Suppressive fire needs an automatic weapon, and the {spoken(name)} is none")
        if agent.effect("empty"):
            scene.warn(f"{agent.name}'s gun is empty; `reload` takes an action.")
        basis = difficulty(agent, self.line)
        return Test(agent, "shooting", basis, self.spend, self.bonus, "suppression", total=self.total)


class Cross(Rolling):
    """Cross a line of suppressive fire, by Athletics against the shooter's total.

    A failure takes damage and falls back. A margin of 0 to 4 crosses with damage, and 5 or more without.
    """

    verb = "cross"
    examples = ("cross Thug1 spend=2 @5 @damage:3",)
    dice_help = "`@4` gives the roll, and a mob's are labelled by name. Other labels: `damage` and `consciousness`."
    labels = DAMAGE_LABELS

    actor: Actors
    by: Annotated[Id | None, Option(WHO, "Whose fire, if there are several lines")] = None
    spend: Spend = 0

    def decide(self, scene: GumshoeScene) -> None:
        shooter, total, name = self._line(scene)
        damage = weapon_damage(shooter, name, weapon_named(name, scene.state), "close")
        for agent in scene.each(self.actor, unable):
            scene.say(f"{agent.name} runs {shooter.name}'s fire:")
            rolled = self._test(agent, total).roll(scene)
            scene.say("crosses" if rolled.succeeded else "falls back")
            if rolled.margin < CLEAN_CROSSING:
                damage.deal(scene, agent.id)

    def odds(self, scene: GumshoeScene) -> list[Odds]:
        return [self._test(agent, self._line(scene)[1]).odds() for agent in scene.each(self.actor, unable)]

    def _line(self, scene: GumshoeScene) -> tuple[Agent, int, str]:
        shooters = [scene[self.by]] if self.by else scene.state.present()
        lines = [(each, fire.value, fire.note) for each in shooters if (fire := each.effect("suppressing"))]
        lines = [line for line in lines if not cannot_fight(line[0])]
        if not lines:
            raise Refused("rule", "There is no such line of fire to cross; `suppress` lays one.")
        if len(lines) > 1:
            raise Refused("name", f"That could be the fire of {either(each.name for each, _, _ in lines)}; add by=.")
        return lines[0]

    def _test(self, agent: Agent, total: int) -> Test:
        label = label_for(agent.id, self.actor)
        return Test(agent, "athletics", difficulty(agent, total), self.spend, self.bonus, label=label, total=self.total)


class Reload(Command):
    """Use an action to reload, after suppressive fire."""

    verb = "reload"
    examples = ("reload Ana",)

    actor: Actor

    def decide(self, scene: GumshoeScene) -> None:
        agent = act(scene, self.actor)
        scene.say(f"{agent.name} reloads")
        end(scene, agent.id, "suppressing", "empty")
