"""What losing Health does: Hurt, Seriously Wounded, unconscious, bleeding, dead."""

from dataclasses import replace
from typing import Annotated

from campaign.game.commands import Command, Rolling
from campaign.game.facts import CharacterFact, Fact, Modifier, Summary, modifiers
from campaign.game.odds import Odds
from campaign.game.parts import Actor, Argument, Flag, Option, Targets
from campaign.game.people import WHO
from campaign.game.readers import Number, Text
from campaign.game.record import Id
from campaign.game.refusal import Refused
from campaign.game.state import AnyState
from campaign.game.throws import MAIN
from campaign.game.verbs.clock import DAY, HOUR, MINUTE, Timer
from campaign.game.verbs.harm import Died, Hit
from campaign.game.words import key, plain, spoken, typed
from campaign.rules.gumshoe.agent import GONE, HURT, SERIOUS, Agent
from campaign.rules.gumshoe.effects import end
from campaign.rules.gumshoe.pools import Spent
from campaign.rules.gumshoe.rolls import Test
from campaign.rules.gumshoe.weapons import HARM
from campaign.rules.gumshoe.world import GumshoeScene

BLEEDING_INTERVAL = 30 * MINUTE
SUNSET = 18 * HOUR
SEVERITIES = ("scratch", "wound", "serious", "killed")
Strain = Annotated[int, Option(Number(0, 100), "Health to burn, each point for +1 on the Consciousness roll")]


def plight(agent: Agent) -> str:
    status = "" if agent.status == "ok" else spoken(key(agent.status)).upper()
    return " ".join(filter(None, [f"Health {plain(agent.health)}" * agent.pc, status]))


class Wounded(Fact):
    wire = "wounded"
    who: Id
    by: Id | None = None
    amount: int
    severity: str

    def apply(self, state: AnyState) -> AnyState:
        agent: Agent = state[self.who]
        body = agent.body
        # All the wounds of one fight, or of one moment, are one incident, until a treatment or a break in play.
        moment = f"fight {state.fight.id}" if state.fight else f"at {state.clock}"
        incident = f"{moment}, {'in' if state.in_session else 'after'} session {state.sessions}"
        ceiling = max(agent.health, body.ceiling or 0) if incident == body.incident else agent.health
        agent = agent.with_body(incident=incident, ceiling=ceiling, hurt_by=self.by or body.hurt_by, whole=None)
        if "regeneration" in agent.traits.powers:
            agent = agent.with_body(regenerates=state.clock + ((SUNSET - state.clock) % DAY or DAY))
        return state.put(agent.with_pool("health", -self.amount))

    def tell(self, state: AnyState) -> str:
        agent = state[self.who]
        return "" if agent.health <= GONE else f"{agent.name} {plight(agent) or 'is hit'}"

    def sum_up(self, summary: Summary) -> Summary:
        return replace(summary, severity=max(self.severity, summary.severity or self.severity, key=SEVERITIES.index))


class Bleeding(CharacterFact):
    wire = "bleeding"
    stopped: bool = False

    def change(self, character: Agent, clock: int) -> Agent:
        return character.with_body(bleeds=None if self.stopped else clock + BLEEDING_INTERVAL)

    def tell(self, state: AnyState) -> str:
        return "the bleeding stops" if self.stopped else "bleeding"


class Bled(CharacterFact):
    wire = "bled"

    def change(self, character: Agent, clock: int) -> Agent:
        return character.with_pool("health", -1).with_body(bleeds=clock + BLEEDING_INTERVAL)

    def tell(self, state: AnyState) -> str:
        agent: Agent = state[self.who]
        return f"{agent.name} bleeds" + f" to Health {plain(agent.health)}" * agent.pc


class Reeled(CharacterFact):
    """A player owes a Consciousness roll."""

    wire = "reeled"

    def change(self, character: Agent, clock: int) -> Agent:
        return character.with_body(roll_due=True)


class ConsciousnessSettled(CharacterFact):
    wire = "consciousness_settled"
    conscious: bool

    def change(self, character: Agent, clock: int) -> Agent:
        return character.with_body(roll_due=False, unconscious=not self.conscious)

    def tell(self, state: AnyState) -> str:
        agent: Agent = state[self.who]
        awake = "still asleep" if agent.effect("asleep") else "conscious"
        return f"{agent.name} is {awake if self.conscious else 'UNCONSCIOUS'}"


def armour_against(victim: Agent, harm: str) -> list[Modifier]:
    armour = victim.traits.armour
    return modifiers(Modifier(value=-getattr(armour, harm), name=armour.name, rule="armour"))


def wound(scene: GumshoeScene, hit: Hit) -> Hit:
    """Record damage, and all that follows from it."""
    if scene[hit.who].effect("vulnerable"):
        hit = hit.model_copy(update={"amount": 2 * hit.amount, "working": f"({hit.working or hit.amount}) ×2"})
    hit = scene.record(hit)
    victim = scene[hit.who]
    if victim.dead or not hit.amount:
        scene.say(f"{victim.name} is {'dead already' if victim.dead else 'unharmed'}")
        return hit
    severity = SEVERITIES[sum(victim.health - hit.amount <= band for band in (HURT, SERIOUS, GONE))]
    scene.record(Wounded(who=victim.id, by=hit.by, amount=hit.amount, severity=severity))
    end(scene, victim.id, "asleep")
    take_stock(scene, victim.id, hit.by, hit.cause)
    _test_consciousness(scene, scene[victim.id])
    return hit


def take_stock(scene: GumshoeScene, who: Id, by: Id | None, cause: str) -> None:
    """After a loss of Health: death, or the start of bleeding."""
    agent = scene[who]
    if agent.health <= GONE:
        scene.record(Died(who=who, by=by, cause=cause))
    elif agent.health <= SERIOUS and agent.body.bleeds is None:
        scene.record(Bleeding(who=who))


def _test_consciousness(scene: GumshoeScene, victim: Agent) -> None:
    if victim.dead or victim.body.unconscious:
        return
    if victim.traits.mook and victim.health <= HURT:
        scene.record(ConsciousnessSettled(who=victim.id, conscious=False))
    elif victim.health >= HURT or victim.has("unfeeling"):
        return
    elif victim.pc:
        scene.record(Reeled(who=victim.id))
        scene.suggest(f"`consciousness {typed(victim.name)}` is due, against {-victim.health}.")
    else:
        stay_conscious(scene, consciousness_test(victim, label="consciousness"))


def consciousness_test(agent: Agent, *, label: str = MAIN) -> Test:
    """The Difficulty is fixed before any strain, and being Hurt does not add to it."""
    return Test(agent, "", modifiers((-agent.health, "Health below 0")), purpose="consciousness", label=label)


def stay_conscious(scene: GumshoeScene, test: Test, strain: int = 0) -> bool:
    agent = test.agent
    if agent.health - strain <= GONE:
        most = agent.health - GONE - 1
        raise Refused("rule", f"At Health {plain(agent.health)}, that strain kills {agent.name}; burn {most} at most.")
    if strain:
        scene.record(Spent(who=agent.id, ability="health", points=strain, on="strain"))
    scene.say("Consciousness:")
    rolled = replace(test, plus=modifiers((strain, "strain"), *test.plus)).roll(scene)
    scene.record(ConsciousnessSettled(who=agent.id, conscious=rolled.succeeded))
    if agent.health > SERIOUS:
        take_stock(scene, agent.id, agent.body.hurt_by, "strain")
    return rolled.succeeded


def _bleed(scene: GumshoeScene, agent: Agent) -> None:
    scene.record(Bled(who=agent.id))
    take_stock(scene, agent.id, agent.body.hurt_by, "bleeding")


def next_bleeding(agent: Agent) -> int | None:
    """Nobody bleeds to death while their player is away."""
    bleeds = agent.body.bleeds
    return None if bleeds is None or agent.absent else max(bleeds, agent.arrived + BLEEDING_INTERVAL)


BLEEDING = Timer(next_bleeding, _bleed)


class Consciousness(Rolling):
    """Roll to stay conscious, against the depth of Health below 0. One who is out may try to come round.

    An NPC rolls by themselves when hit. An agent's waits, marked as due, for this line.
    """

    verb = "consciousness"
    examples = ("consciousness Ana strain=1 @3",)
    dice_help = "`@3` gives the die."

    actor: Actor
    strain: Strain = 0

    def decide(self, scene: GumshoeScene) -> None:
        agent = scene.living(self.actor)
        if agent.effect("asleep"):
            scene.suggest(f"No roll ends that sleep: harm does, or `set {typed(agent.name)} conscious=yes`.")
        if agent.health >= HURT or agent.has("unfeeling"):
            scene.warn(f"{agent.name} needs no Consciousness roll.")
            scene.record(ConsciousnessSettled(who=agent.id, conscious=True))
            return
        if not (agent.body.roll_due or agent.body.unconscious):
            scene.warn(f"No Consciousness roll was due from {agent.name}.")
        scene.say(f"{agent.name}:")
        stay_conscious(scene, replace(consciousness_test(agent), plus=self.bonus, total=self.total), self.strain)

    def odds(self, scene: GumshoeScene) -> list[Odds]:
        agent = scene.living(self.actor)
        # What can be burned without dying stands in for the pool.
        able = replace(agent, pools={"health": agent.health - GONE - 1})
        test = replace(consciousness_test(agent), agent=able, ability="health", spend=self.strain, plus=self.bonus)
        return [test.odds(f"{agent.name}, Consciousness")]


class TakeHit(Command):
    """Deal damage from anything. Armour is subtracted, and the injury follows."""

    verb = "hit"
    aliases = ("h",)
    examples = ("hit Ana 5", "hit t1-3 4 by=Ana cause=fire no-armour")
    dice_help = "`@consciousness:3` gives an NPC's Consciousness roll."
    labels = ("consciousness",)

    target: Targets
    amount: Annotated[int, Argument(Number(), "The damage, before armour", ("damage",))]
    by: Annotated[Id | None, Option(WHO, "Who caused it", ("actor",))] = None
    cause: Annotated[str, Option(Text(), "What caused it")] = "hit"
    harm: Annotated[str, Option(HARM, "Which figure of armour applies; by default other", alone=True)] = "other"
    no_armour: Annotated[bool, Flag("Armour does not help")] = False

    def decide(self, scene: GumshoeScene) -> None:
        by = scene[self.by].id if self.by else None
        for victim in scene.each(self.target):
            scene.say(f"{victim.name} takes ")
            armour = [] if self.no_armour else armour_against(victim, self.harm)
            wound(scene, flat_hit(victim, modifiers((self.amount, "")), armour, by, self.cause))


def flat_hit(victim: Agent, damage: list[Modifier], armour: list[Modifier], by: Id | None, cause: str) -> Hit:
    """Damage that needs no die."""
    items = [*damage, *armour]
    working = " ".join(map(str, items)).removeprefix("+") if len(items) > 1 else ""
    amount = max(0, sum(item.value for item in items))
    return Hit(who=victim.id, by=by, cause=cause, amount=amount, working=working, armour=tuple(armour))
