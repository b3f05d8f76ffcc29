"""What damage does: from a Scratch to death."""

from bisect import bisect_right
from dataclasses import replace
from typing import Annotated

from campaign.game.commands import Command
from campaign.game.decide import label_name
from campaign.game.facts import CharacterFact, Summary
from campaign.game.house_rules import HouseRule
from campaign.game.parts import Argument, Flag, Option, Targets
from campaign.game.people import WHO
from campaign.game.readers import Choice, Number, Text
from campaign.game.record import Id
from campaign.game.state import AnyState
from campaign.game.throws import MAIN
from campaign.game.verbs.clock import HOUR, span
from campaign.game.verbs.harm import Died, Hit
from campaign.game.verbs.rolls import Rolled, summed
from campaign.game.words import typed
from campaign.rules.codex.acting import misses_go, together
from campaign.rules.codex.armour import Protection, protection
from campaign.rules.codex.figures import WORST_PENALTY, injury_levels
from campaign.rules.codex.operative import CodexScene, Operative

PERMANENT_INJURIES = HouseRule(
    "permanent-injuries",
    Choice("setting", ("on", "off")),
    "off",
    "A Critical Wound costs a point of an ability, or leaves a scar (default: off)",
)

SEVERITIES = ("scratch", "wound", "serious", "critical", "killed")
PENALTIES = {"wound": 1, "serious": 2}
_MAIMED = {1: "ST", 2: "ST", 3: "AG", 4: "AI"}
_LEAST_ABILITY = -2


def severity_of(amount: int, operative: Operative) -> str:
    return SEVERITIES[bisect_right(injury_levels(operative), amount)]


def worst(summary: Summary, severity: str) -> Summary:
    return replace(summary, severity=max(severity, summary.severity or severity, key=SEVERITIES.index))


def in_need(character: Operative, clock: int) -> Operative:
    """Start the hour after which an untreated injury may worsen, unless one is running."""
    health = character.health
    worsens = health.worsens if health.needs_aid else max(clock, health.cared_until) + HOUR
    return character.with_health(worsens=worsens, failed_aid=())


class Injured(CharacterFact):
    wire = "injured"
    by: Id | None = None
    severity: str
    penalty: int = 0

    def change(self, character: Operative, clock: int) -> Operative:
        if self.severity == "scratch":
            return character
        health = character.health
        return in_need(character, clock).with_health(
            untreated=health.untreated + self.penalty,
            serious=health.serious or self.severity == "serious",
            hurt_by=self.by or health.hurt_by,
        )

    def tell(self, state: AnyState) -> str:
        severity = self.severity if self.severity == "scratch" else self.severity.upper()
        return severity + (f" −{self.penalty}" if self.penalty else "")

    def sum_up(self, summary: Summary) -> Summary:
        return worst(summary, self.severity)


class Jolted(CharacterFact):
    """A Scratch in a fight: −1 until the turn ends."""

    wire = "jolted"

    def change(self, character: Operative, clock: int) -> Operative:
        return character.with_stance(scratched=True)


class CaredFor(CharacterFact):
    """Degradation stands still for this long."""

    wire = "cared_for"
    by: Id
    seconds: int

    def change(self, character: Operative, clock: int) -> Operative:
        health, until = character.health, clock + self.seconds
        return character.with_health(
            carer=self.by, cared_until=until, worsens=health.worsens + until - max(clock, health.cared_until)
        )

    def tell(self, state: AnyState) -> str:
        medic, patient = state.name(self.by), state.name(self.who)
        return f"{medic} tends {patient} for {span(self.seconds)}" if self.seconds else f"{medic} leaves {patient}"


class KnockedDown(CharacterFact):
    wire = "knocked_down"
    turns: int

    def change(self, character: Operative, clock: int) -> Operative:
        return character.with_stance(prone=True, lost_turns=self.turns, defence="", aiming=None)

    def tell(self, state: AnyState) -> str:
        return "knocked down"


class WentIntoShock(CharacterFact):
    wire = "went_into_shock"
    notable = True

    def change(self, character: Operative, clock: int) -> Operative:
        return in_need(character, clock).with_health(shock=True)

    def tell(self, state: AnyState) -> str:
        return f"{state.name(self.who)} is in SHOCK"


class StruckInTie(CharacterFact):
    wire = "struck_in_tie"

    def change(self, character: Operative, clock: int) -> Operative:
        return character.with_stance(tied_penalty=character.health.penalty)


class Maimed(CharacterFact):
    wire = "maimed"
    notable = True
    ability: str = ""

    def change(self, character: Operative, clock: int) -> Operative:
        if not self.ability:
            return character.with_health(scars=character.health.scars + 1)
        return replace(character, abilities={**character.abilities, self.ability: character.ability(self.ability) - 1})

    def tell(self, state: AnyState) -> str:
        return f"{self.ability} −1 for good" if self.ability else "hideously scarred"


def deal(scene: CodexScene, who: Id, raw: int, working: str, armour: Protection, *, by: Id | None, cause: str) -> Hit:
    """Record damage, less armour. What is wholly stopped is still a Scratch."""
    working = f"{working}{armour}"
    amount = max(0, raw - armour.value)
    hit = Hit(who=who, by=by, cause=cause, amount=amount, working="" if working == str(amount) else working)
    return scene.record(hit.model_copy(update={"armour": tuple(armour.working)}))


def injure(scene: CodexScene, hit: Hit, *, at_once: bool = False) -> None:
    """Work out what a hit does. With `at_once`, not even a tie in initiative puts that off."""
    victim, striker = scene[hit.who], None if at_once else hit.by
    if victim.dead:
        scene.say(f"{victim.name} is dead already")
        return
    severity = severity_of(hit.amount, victim)
    fatal = severity == "killed" or (victim.health.shock and severity != "scratch")
    if severity != "scratch":
        allow_for_tie(scene, victim, striker)
    scene.record(
        Injured(who=victim.id, by=hit.by, severity=severity, penalty=0 if fatal else PENALTIES.get(severity, 0))
    )
    if fatal:
        kill(scene, victim.id, hit.by, hit.cause)
    elif severity == "critical":
        collapse(scene, victim.id)
        _maim(scene, victim)
    elif scene[victim.id].health.penalty > WORST_PENALTY:
        collapse(scene, victim.id)
    elif scene.state.fight and severity == "serious":
        scene.record(KnockedDown(who=victim.id, turns=2))
        _offer_karma(scene, victim.id)
    elif scene.state.fight and severity == "scratch" and not (victim.stance.scratched or _tied(scene, victim, striker)):
        scene.record(Jolted(who=victim.id))


def collapse(scene: CodexScene, who: Id) -> None:
    if not scene[who].health.shock:
        scene.record(WentIntoShock(who=who))
        _note_loose_ends(scene, who)
        _offer_karma(scene, who)


def kill(scene: CodexScene, who: Id, by: Id | None, cause: str) -> None:
    scene.record(Died(who=who, by=by, cause=cause))
    _note_loose_ends(scene, who)
    _offer_karma(scene, who)


def allow_for_tie(scene: CodexScene, victim: Operative, by: Id | None) -> None:
    """Those of equal initiative both act before either's wounds take effect."""
    if _tied(scene, victim, by) and victim.stance.tied_penalty is None:
        scene.record(StruckInTie(who=victim.id))
        scene.suggest(f"{victim.name} acts at the same moment, and still may.")


def _tied(scene: CodexScene, victim: Operative, by: Id | None) -> bool:
    fight = scene.state.fight
    if fight is None or by is None or victim.id in fight.acted or misses_go(victim):
        return False
    theirs, mine = fight.go_of(by), fight.go_of(victim.id)
    return bool(theirs and mine and theirs != mine and together(theirs, mine) and fight.includes(victim.id))


def _offer_karma(scene: CodexScene, who: Id) -> None:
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


def _note_loose_ends(scene: CodexScene, fallen: Id) -> None:
    name = scene[fallen].name
    for other in scene.state.present():
        if other.airless and other.airless.strangled and other.airless.by == fallen:
            scene.suggest(f"{name} was strangling {other.name}: `breathe {typed(other.name)}` frees them.")
        if other.health.carer == fallen and other.health.cared_until > scene.state.clock:
            scene.record(CaredFor(who=other.id, by=fallen, seconds=0))


def _maim(scene: CodexScene, victim: Operative) -> None:
    if PERMANENT_INJURIES.is_on(scene.state):
        scene.say("permanent injury:")
        die = scene.record(summed(scene.throw("injury", 1, part=victim.id), "injury", against=victim.id))
        ability = _MAIMED.get(die.total, "")
        if ability and victim.ability(ability) <= _LEAST_ABILITY:
            scene.say(f"{ability} can fall no further")
        else:
            scene.record(Maimed(who=victim.id, ability=ability))


class TakeHit(Command):
    """Deal damage from anything. Armour is subtracted, and the injury follows."""

    verb = "hit"
    aliases = ("h",)
    examples = ("hit Brick 12", "hit g1-3 20 by=Wren cause=rockfall no-armour")
    dice_help = "`@injury:3` gives the die for a permanent injury, under that house rule."
    labels = ("injury",)

    target: Targets
    amount: Annotated[int, Argument(Number(), "The damage, before armour", ("damage",))]
    by: Annotated[Id | None, Option(WHO, "Who caused it", ("actor",))] = None
    cause: Annotated[str, Option(Text(), "What caused it")] = "hit"
    no_armour: Annotated[bool, Flag("Armour does not help")] = False

    def decide(self, scene: CodexScene) -> None:
        by = scene[self.by].id if self.by else None
        for victim in scene.each(self.target):
            scene.say(f"{victim.name} takes ")
            armour = Protection([]) if self.no_armour else protection(victim, scene.state)
            injure(scene, deal(scene, victim.id, self.amount, str(self.amount), armour, by=by, cause=self.cause))
