"""What happens in a chase, whoever causes it: the Lead moves, tyres go, and vehicles crash."""

from dataclasses import replace
from typing import Any

from campaign.game.facts import Fact, Summary, modifiers
from campaign.game.record import Id
from campaign.game.refusal import Refused
from campaign.game.state import AnyState
from campaign.game.words import signed
from campaign.rules.gumshoe.falling import falling
from campaign.rules.gumshoe.injury import flat_hit, wound
from campaign.rules.gumshoe.world import Chase, GumshoeScene, GumshoeState, with_world

ROLES = ("runner", "pursuer")
VEHICLES = ("driving", "piloting")
UNTESTED_CRASH = 4


def other(role: str) -> str:
    return ROLES[role == "runner"]


def toward(role: str) -> int:
    """The way that the Lead moves in this side's favour."""
    return 1 if role == "runner" else -1


def running_chase(state: GumshoeState) -> Chase:
    if state.world.chase is None:
        raise Refused("rule", "No chase is running; begin one with `chase start`.")
    return state.world.chase


def role_in(chase: Chase, who: Id, state: GumshoeState) -> str:
    if role := chase.role_of(who):
        return role
    raise Refused("name", f"{state.name(who)} is not in this chase; name a runner or a pursuer.")


def with_side(chase: Chase, role: str, **changes: Any) -> Chase:
    side = replace(chase.side(role), **changes)
    return replace(chase, runner=side) if role == "runner" else replace(chase, pursuer=side)


class ChaseFact(Fact):
    """A fact that changes the running chase."""

    def change(self, chase: Chase) -> Chase:
        raise NotImplementedError

    def apply(self, state: AnyState) -> AnyState:
        return with_world(state, chase=self.change(state.world.chase)) if state.world.chase else state


class LeadChanged(ChaseFact):
    wire = "lead_changed"
    amount: int

    def change(self, chase: Chase) -> Chase:
        return replace(chase, lead=chase.lead + self.amount)

    def tell(self, state: AnyState) -> str:
        chase = state.world.chase
        return f"Lead {signed(self.amount)}" + (f" to {min(max(chase.lead, 0), chase.goal)}" if chase else "")


class Distracted(ChaseFact):
    """The one at the wheel attacked, which makes this round's chase test harder."""

    wire = "distracted"
    role: str

    def change(self, chase: Chase) -> Chase:
        return with_side(chase, self.role, attacked=True)


class TyreLost(ChaseFact):
    wire = "tyre_lost"
    role: str

    def change(self, chase: Chase) -> Chase:
        return with_side(chase, self.role, tyres=chase.side(self.role).tyres + 1)

    def tell(self, state: AnyState) -> str:
        return f"the {self.role} loses a tyre"


class ChaseEnded(Fact):
    wire = "chase_ended"
    notable = True
    outcome: str | None = None

    def apply(self, state: AnyState) -> AnyState:
        return with_world(state, chase=None)

    def tell(self, state: AnyState) -> str:
        return (
            f"the runner {'ESCAPES' if self.outcome == 'escaped' else 'is CAUGHT'}"
            if self.outcome
            else "The chase ends"
        )

    def sum_up(self, summary: Summary) -> Summary:
        return replace(summary, outcome=self.outcome or summary.outcome)


def lose(scene: GumshoeScene, role: str) -> None:
    scene.record(ChaseEnded(outcome="caught" if role == "runner" else "escaped"))


def move_lead(scene: GumshoeScene, amount: int) -> str | None:
    """Gives the side that lost, if this ends the chase."""
    scene.record(LeadChanged(amount=amount))
    chase = running_chase(scene.state)
    loser = "runner" if chase.lead <= 0 else "pursuer" if chase.lead >= chase.goal else None
    if loser:
        lose(scene, loser)
    return loser


def crash(scene: GumshoeScene, who: Id, missed: int, speed: int, *, belts: bool, own: int = 0, others: int = 0) -> None:
    damage = modifiers(
        (missed, "crash"), (speed // 2, "speed"), (-own, "own vehicle"), (others, "other vehicle"), (-2 * belts, "belt")
    )
    scene.say(f"{scene[who].name} crashes:")
    wound(scene, flat_hit(scene[who], damage, [], None, "crash"))


def wipe_out(scene: GumshoeScene, chase: Chase, role: str, missed: int | None = None, *, rammed: bool = False) -> None:
    """A side crashes, or falls if on foot. Runners share a vehicle; of the pursuers only the first comes to grief."""
    side, facing = chase.side(role), chase.side(other(role))
    for who in side.members if role == "runner" and side.ability in VEHICLES else side.members[:1]:
        if not scene[who].present:
            continue
        scene.new_line()
        if side.ability in VEHICLES:
            crash(
                scene,
                who,
                missed or UNTESTED_CRASH,
                side.speed,
                belts=chase.belts,
                own=side.bulk,
                others=facing.bulk * rammed,
            )
        else:
            scene.say(f"{scene[who].name} falls:")
            falling(0).deal(scene, who)


def lose_tyre(scene: GumshoeScene, who: Id) -> None:
    chase = scene.state.world.chase
    if chase and (role := chase.role_of(who)) and chase.side(role).ability in VEHICLES:
        scene.record(TyreLost(role=role))
        if chase.side(role).tyres:
            lose(scene, role)
            wipe_out(scene, chase, role)
