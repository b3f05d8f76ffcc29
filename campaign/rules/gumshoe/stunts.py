"""Complications of a chase: ramming, sudden escapes, jumping across, handing over the wheel, and crashes."""

from dataclasses import replace
from typing import Annotated

from campaign.game.commands import Command, Rolling
from campaign.game.facts import modifiers
from campaign.game.odds import Odds
from campaign.game.parts import Argument, Flag, Option, Targets
from campaign.game.people import WHO
from campaign.game.readers import Number
from campaign.game.record import Id
from campaign.game.refusal import Refused
from campaign.game.state import AnyState
from campaign.rules.gumshoe.abilities import ABILITY, title
from campaign.rules.gumshoe.chase_rounds import (
    at_the_wheel,
    chase_difficulty,
    driver,
    odds_from_chase_pool,
    pay_from_chase_pool,
    roll_from_chase_pool,
)
from campaign.rules.gumshoe.checks import check_general
from campaign.rules.gumshoe.damage import DAMAGE_LABELS
from campaign.rules.gumshoe.effects import THIS_ROUND, Affected
from campaign.rules.gumshoe.pools import Spend
from campaign.rules.gumshoe.pursuit import (
    UNTESTED_CRASH,
    VEHICLES,
    ChaseFact,
    crash,
    lose,
    move_lead,
    other,
    role_in,
    running_chase,
    toward,
    wipe_out,
    with_side,
)
from campaign.rules.gumshoe.rolls import FACES, USUAL, Test, difficulty, penalties
from campaign.rules.gumshoe.world import Chase, GumshoeScene

RAM, RECOVERY, HANDOVER = 3, 2, 2
ESCAPE_FROM_LEAD = 7
JUMPS = {1: 5, 2: 6}
"""The Difficulty at each Lead that is short enough to jump, or to ram."""
InTheChase = Annotated[Id, Argument(WHO, "A runner or a pursuer")]
FIGURE = Number(-20, 20)


def _at_close_quarters(scene: GumshoeScene, stunt: str) -> Chase:
    chase = running_chase(scene.state)
    if chase.lead not in JUMPS:
        scene.forbid(f"{stunt} needs a Lead of 1 or 2, and it is {chase.lead}")
    return chase


class Stunt(Rolling):
    dice_help = "`@4` gives the roll. Other labels: `damage` and `consciousness`."
    labels = DAMAGE_LABELS

    spend: Spend = 0

    def test(self, scene: GumshoeScene) -> Test:
        raise NotImplementedError

    def odds(self, scene: GumshoeScene) -> list[Odds]:
        return [self.test(scene).odds()]


class Ram(Stunt):
    """Ram, at a Lead of 1 or 2, for 3 chase points. The player rolls, whether ramming or rammed.

    Ramming is against 4 plus the target's manoeuvre; dodging adds one's own, against 4. A ram that lands moves the
    Lead by 1. One that does not costs the rammer 2 more points, and each that is not paid moves the Lead against them.
    A natural 6 to ram, or a natural 1 to dodge, crashes the target.
    """

    verb = "chase ram"
    aliases = ("ram",)
    examples = ("chase ram Ana spend=2 @4", "chase ram Cop1 recover=1 @5")

    actor: Annotated[Id, Argument(WHO, "Who rams")]
    recover: Annotated[int | None, Option(Number(0, 2), "What the rammer pays for a miss; by default all they can")] = (
        None
    )

    def decide(self, scene: GumshoeScene) -> None:
        chase = _at_close_quarters(scene, "Ramming")
        role = role_in(chase, self.actor, scene.state)
        if chase.side(role).ability not in VEHICLES:
            scene.warn(f"{scene[self.actor].name} is on foot.")
        scene.say(f"{driver(scene, role).name} rams:")
        pay_from_chase_pool(scene, role, RAM, "ramming")
        dodging = self._is_dodged(scene, role)
        scene.say(f"{driver(scene, other(role)).name} dodges:" * dodging)
        rolled = roll_from_chase_pool(scene, other(role) if dodging else role, self.test(scene))
        if rolled.faces == ((min if dodging else max)(FACES),):
            lose(scene, other(role))
            wipe_out(scene, chase, other(role), rolled.threshold if dodging else None, rammed=True)
        elif rolled.succeeded != dodging:
            move_lead(scene, toward(role))
        else:
            self._recover(scene, role)

    def odds(self, scene: GumshoeScene) -> list[Odds]:
        role = role_in(_at_close_quarters(scene, "Ramming"), self.actor, scene.state)
        pay_from_chase_pool(scene, role, RAM, "ramming")
        return [odds_from_chase_pool(scene, other(role) if self._is_dodged(scene, role) else role, self.test(scene))]

    def test(self, scene: GumshoeScene) -> Test:
        chase = _at_close_quarters(scene, "Ramming")
        role = role_in(chase, self.actor, scene.state)
        dodging, manoeuvre = self._is_dodged(scene, role), chase.side(other(role)).manoeuvre
        roller = other(role) if dodging else role
        agent = driver(scene, roller)
        basis = modifiers(
            (USUAL, "Difficulty"), (manoeuvre * (not dodging), "manoeuvre"), *at_the_wheel(chase.side(roller), agent)
        )
        plus = modifiers((manoeuvre * dodging, "manoeuvre"), *self.bonus)
        return Test(agent, chase.side(roller).ability, basis, self.spend, plus, "ramming", total=self.total)

    def _is_dodged(self, scene: GumshoeScene, role: str) -> bool:
        return driver(scene, other(role)).pc and not driver(scene, role).pc

    def _recover(self, scene: GumshoeScene, role: str) -> None:
        side = running_chase(scene.state).side(role)
        left = side.reserve + driver(scene, role).pool(side.ability)
        paid = min(RECOVERY, left) if self.recover is None else self.recover
        pay_from_chase_pool(scene, role, paid, "a missed ram")
        if paid < RECOVERY:
            move_lead(scene, -toward(role) * (RECOVERY - paid))


class SuddenEscape(Stunt):
    """At a Lead of 7 or more, the runner tries to end the chase by a test that is 1 harder.

    It takes the place of the Lead that they just won. A failure crashes, which ends the chase, or on foot falls.
    """

    verb = "chase escape"
    examples = ("chase escape spend=3 @4", "chase escape disguise spend=2 vulnerable")

    ability: Annotated[str, Argument(ABILITY, "Any that fits; by default the chase's")] = ""
    vulnerable: Annotated[bool, Flag("A failure doubles all damage for a round, in place of a crash")] = False

    def decide(self, scene: GumshoeScene) -> None:
        test, chase = self.test(scene), running_chase(scene.state)
        if chase.gained <= 0:
            scene.warn("A sudden escape follows a round that the runner won.")
        scene.say(f"{test.agent.name} tries a sudden escape, by {title(test.ability)}:")
        if test.roll(scene).succeeded:
            lose(scene, "pursuer")
            return
        if chase.runner.ability in VEHICLES and not self.vulnerable:
            lose(scene, "runner")
        elif chase.gained > 0:
            scene.record(GainForfeited())
            move_lead(scene, -chase.gained)
        if not self.vulnerable:
            wipe_out(scene, chase, "runner", test.threshold)
            return
        scene.record(Affected(who=test.agent.id, kind="vulnerable", seconds=THIS_ROUND))
        scene.say(f"{test.agent.name} takes double damage for a round")

    def test(self, scene: GumshoeScene) -> Test:
        chase, agent = running_chase(scene.state), driver(scene, "runner")
        if chase.lead < ESCAPE_FROM_LEAD:
            scene.forbid(f"A sudden escape needs a Lead of {ESCAPE_FROM_LEAD}, and it is {chase.lead}")
        check_general(self.ability, scene.state)
        basis = chase_difficulty(chase, "runner", agent, (1, "sudden escape"))
        if chase.runner.stand_in and self.ability not in ("", chase.runner.ability):
            basis += penalties(agent)
        return Test(agent, self.ability or chase.runner.ability, basis, self.spend, self.bonus, total=self.total)


class GainForfeited(ChaseFact):
    wire = "gain_forfeited"

    def change(self, chase: Chase) -> Chase:
        return replace(chase, gained=0)


class JumpAcross(Stunt):
    """Jump to the other vehicle, by Athletics against 5 at Lead 1 or 6 at Lead 2, plus the faster one's speed.

    A failure is hurt as in a crash.
    """

    verb = "chase jump"
    examples = ("chase jump Bo spend=3 @4",)

    actor: Annotated[Id, Argument(WHO, "Who jumps")]

    def decide(self, scene: GumshoeScene) -> None:
        test = self.test(scene)
        scene.say(f"{test.agent.name} jumps across:")
        if not test.roll(scene).succeeded:
            crash(scene, self.actor, test.threshold, _top_speed(running_chase(scene.state)), belts=False)

    def test(self, scene: GumshoeScene) -> Test:
        chase, agent = _at_close_quarters(scene, "Jumping across"), scene.able(self.actor)
        basis = difficulty(agent, JUMPS.get(chase.lead, max(JUMPS.values())), (_top_speed(chase), "top speed"))
        return Test(agent, "athletics", basis, self.spend, self.bonus, total=self.total)


def _top_speed(chase: Chase) -> int:
    return max(chase.runner.speed, chase.pursuer.speed)


class WheelTaken(ChaseFact):
    wire = "wheel_taken"
    role: str
    back: bool = False

    def change(self, chase: Chase) -> Chase:
        return with_side(chase, self.role, stand_in=not self.back)

    def tell(self, state: AnyState) -> str:
        return "takes the wheel back" if self.back else "someone else takes the wheel"


class TakeTheWheel(Command):
    """Have an NPC take the wheel, for 2 chase points. Attacks are then free, but chase tests are 1 harder.

    A runner cannot raise meanwhile.
    """

    verb = "chase wheel"
    examples = ("chase wheel Ana", "chase wheel Ana back")

    actor: InTheChase
    back: Annotated[bool, Flag("They take the wheel again")] = False

    def decide(self, scene: GumshoeScene) -> None:
        chase = running_chase(scene.state)
        role = role_in(chase, self.actor, scene.state)
        if chase.side(role).stand_in != self.back:
            cause, way_out = ("Nobody else", "leave out") if self.back else ("Someone else", "add")
            raise Refused("rule", f"{cause} has the {role}'s wheel; {way_out} `back`.")
        if chase.side(role).ability not in VEHICLES:
            scene.forbid("There is no wheel to take on foot")
        scene.say(f"{scene[self.actor].name}:")
        pay_from_chase_pool(scene, role, HANDOVER * (not self.back), "a stand-in")
        scene.record(WheelTaken(role=role, back=self.back))


class Crash(Command):
    """Crash, for damage equal to the missed Difficulty.

    Half the speed and the other vehicle's modifier add to it; one's own vehicle and a seat belt (2) come off.
    """

    verb = "crash"
    examples = ("crash Ana,Bo 5 speed=2 belts own=1 other=3",)
    dice_help = "`@consciousness:3` gives an NPC's Consciousness roll."
    labels = ("consciousness",)

    target: Targets
    difficulty: Annotated[int, Argument(Number(0, 100), "That of the missed test; 4 if none")] = UNTESTED_CRASH
    speed: Annotated[int, Option(FIGURE, "The speed modifier")] = 0
    belts: Annotated[bool, Flag("Seat belts are on")] = False
    own: Annotated[int, Option(FIGURE, "The type modifier of their vehicle")] = 0
    other: Annotated[int, Option(FIGURE, "That of the vehicle that they hit")] = 0

    def decide(self, scene: GumshoeScene) -> None:
        for victim in scene.each(self.target):
            crash(scene, victim.id, self.difficulty, self.speed, belts=self.belts, own=self.own, others=self.other)
