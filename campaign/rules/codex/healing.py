"""Natural healing: a penalty of n takes n days to become n − 1."""

from collections.abc import Callable

from campaign.game.facts import CharacterFact
from campaign.game.state import AnyState
from campaign.game.verbs.clock import DAY, Timer
from campaign.rules.codex.injury import in_need
from campaign.rules.codex.operative import CodexScene, Operative
from campaign.rules.codex.rolls import ROUTINE, pool_for, roll


class Healed(CharacterFact):
    """A step of healing ended, having taken this much off the penalty."""

    wire = "healed"
    amount: int

    def change(self, character: Operative, clock: int) -> Operative:
        health = character.health
        wounds = min(self.amount, health.treated)
        radiation = max(0, health.radiation - (self.amount - wounds))
        return character.with_health(treated=health.treated - wounds, radiation=radiation, healing_since=clock)

    def tell(self, state: AnyState) -> str:
        penalty = state[self.who].health.penalty
        return "no better" if not self.amount else f"heals to −{penalty}" if penalty else "fully healed"


class Reopened(CharacterFact):
    wire = "reopened"

    def change(self, character: Operative, clock: int) -> Operative:
        return in_need(character, clock).with_health(untreated=character.health.treated, treated=0)

    def tell(self, state: AnyState) -> str:
        return "the wound tears open, and is untreated again"


def next_healing(operative: Operative) -> int | None:
    health = operative.health
    return None if health.needs_aid or not health.penalty else health.healing_since + health.penalty * DAY


def healing(is_resting: Callable[[Operative], bool]) -> Timer[Operative]:
    """At rest a step needs no roll. The absent are at rest."""

    def ring(scene: CodexScene, operative: Operative) -> None:
        if operative.absent or is_resting(operative):
            scene.say(f"{operative.name}:")
            scene.record(Healed(who=operative.id, amount=1))
            return
        scene.say(f"{operative.name}, not resting:")
        pool = pool_for(operative, "ST", scene.state, resisting=True)
        rolled = roll(scene, pool, operative.id, "healing", ROUTINE)
        if rolled.outcome == "catastrophic" and operative.health.treated:
            scene.record(Reopened(who=operative.id))
        else:
            scene.record(Healed(who=operative.id, amount=int(rolled.succeeded)))

    return Timer(next_healing, ring)
