"""Fire and acid: strength, less armour, times a multiplier that falls by one each turn."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from campaign.game.commands import Command
from campaign.game.facts import CharacterFact
from campaign.game.parts import Flag, Option, Targets
from campaign.game.people import WHO
from campaign.game.readers import NamedNumber, Number
from campaign.game.record import Id
from campaign.game.refusal import Refused
from campaign.game.scene import away, label_for
from campaign.game.state import AnyState
from campaign.game.verbs.clock import Timer
from campaign.game.verbs.harm import Hit
from campaign.game.verbs.rolls import summed
from campaign.rules.codex.acting import TURN, act
from campaign.rules.codex.armour import against_burns, counting, worn
from campaign.rules.codex.gear import TookOff
from campaign.rules.codex.injury import injure
from campaign.rules.codex.operative import Burn, CodexScene, CodexState, Operative

Kind = Literal["fire", "acid"]
KINDS: tuple[Kind, ...] = ("fire", "acid")
FIRE_STRENGTHS = {"torch": 3, "campfire": 6, "steam": 8, "oil": 9, "gasoline": 10, "chemical": 12}
SMOTHERING = 2


def burn_on(operative: Operative, kind: Kind) -> Burn | None:
    return operative.fire if kind == "fire" else operative.acid


def _with(operative: Operative, kind: Kind, burn: Burn | None) -> Operative:
    return replace(operative, fire=burn) if kind == "fire" else replace(operative, acid=burn)


class Ignited(CharacterFact):
    wire = "ignited"
    by: Id | None = None
    kind: Kind
    cause: str
    strength: int
    multiplier: int
    once: bool = False

    def change(self, character: Operative, clock: int) -> Operative:
        figures = self.model_dump(include={"strength", "multiplier", "cause", "by", "once"})
        return _with(character, self.kind, Burn(**figures, due=clock + TURN))

    def tell(self, state: AnyState) -> str:
        lasting = "as this turn ends" if self.once else "as each turn ends, and falling"
        return f"{state.name(self.who)} BURNS: {self.kind} {self.strength} ×{self.multiplier} {lasting}"


class Abated(CharacterFact):
    """A burn's multiplier fell: by itself as a turn ended, or because someone fought it."""

    wire = "abated"
    kind: Kind
    amount: int
    by_itself: bool = False

    def change(self, character: Operative, clock: int) -> Operative:
        burn = burn_on(character, self.kind)
        if burn is None or burn.multiplier <= self.amount:
            return _with(character, self.kind, None)
        burn = replace(burn, multiplier=burn.multiplier - self.amount)
        return _with(character, self.kind, replace(burn, due=clock + TURN, fresh=False) if self.by_itself else burn)

    def tell(self, state: AnyState) -> str:
        if state[self.who].dead:
            return ""
        if burn := burn_on(state[self.who], self.kind):
            return "" if self.by_itself else f"the {self.kind} is down to ×{burn.multiplier}"
        return "the fire is out" if self.kind == "fire" else "the acid is spent"


class Corroded(CharacterFact):
    wire = "corroded"
    pieces: dict[str, int]

    def change(self, character: Operative, clock: int) -> Operative:
        was = character.gear.corroded
        return character.with_gear(corroded=was | {name: was.get(name, 0) + lost for name, lost in self.pieces.items()})


def is_immune(operative: Operative, kind: Kind, state: CodexState) -> bool:
    suited = kind == "fire" and any(armour.fireproof for armour in worn(operative, state).values())
    return suited or kind in operative.immune


def strength_through_armour(operative: Operative, strength: int, state: CodexState) -> int:
    return max(0, strength - against_burns(operative, state).value)


def ignite(scene: CodexScene, new: Ignited) -> None:
    """Of two burns of one kind, the stronger stays."""
    victim = scene[new.who]
    old = burn_on(victim, new.kind)
    if is_immune(victim, new.kind, scene.state):
        scene.say(f"{victim.name} is immune to {new.kind}")
    elif not strength_through_armour(victim, new.strength, scene.state):
        scene.say(f"the armour keeps the {new.kind} off {victim.name}")
    elif old and old.strength * old.multiplier >= new.strength * new.multiplier:
        scene.say(f"{victim.name} burns worse already")
    else:
        scene.record(new)


def _burning(kind: Kind) -> Timer[Operative]:
    def due(operative: Operative) -> int | None:
        burn = burn_on(operative, kind)
        return burn.due if burn and not operative.absent else None

    def ring(scene: CodexScene, victim: Operative) -> None:
        burn = burn_on(victim, kind)
        assert burn
        if kind == "acid" and not burn.fresh:
            _corrode(scene, victim)
        scene.say(f"{victim.name}, {kind}:")
        armour = against_burns(scene[victim.id], scene.state)
        if burn.strength <= armour.value or is_immune(victim, kind, scene.state):
            scene.say("no harm")
        else:
            working = f"{burn.multiplier}×" + (f"({burn.strength}{armour})" if armour.working else f"{burn.strength}")
            amount = burn.multiplier * (burn.strength - armour.value)
            hit = Hit(who=victim.id, by=burn.by, cause=burn.cause, amount=amount, working=working)
            injure(scene, scene.record(hit.model_copy(update={"armour": tuple(armour.working)})), at_once=True)
        over = burn.once or scene[victim.id].dead
        scene.record(Abated(who=victim.id, kind=kind, amount=burn.multiplier if over else 1, by_itself=True))

    return Timer(due, ring)


def _corrode(scene: CodexScene, victim: Operative) -> None:
    """The body armour is eaten first."""
    pieces = counting(victim, scene.state)
    left = {name: armour.protection - victim.gear.corroded.get(name, 0) for name, armour in pieces.items()}
    if any(each > 0 for each in left.values()):
        scene.say("Acid eats armour:")
        loss = scene.record(summed(scene.throw(victim.id, 1, sides=3), "corrosion", against=victim.id)).total
        eaten: dict[str, int] = {}
        for name, protection in left.items():
            eaten[name] = max(0, min(protection, loss - sum(eaten.values())))
        scene.record(Corroded(who=victim.id, pieces={name: lost for name, lost in eaten.items() if lost}))


FIRE, ACID = _burning("fire"), _burning("acid")


class Burning(Command):
    kind: ClassVar[Kind]
    dice_help = "`@4` gives the die for a multiplier. A group's dice are labelled by name."

    target: Targets
    strength: int
    multiplier: Annotated[int | None, Option(Number(1, 100), "The first turn's multiplier; 1D6 by default")] = None
    glancing: Annotated[bool, Flag("A glancing contact: 1D3, for one turn")] = False
    once: Annotated[bool, Flag("Contact for one turn, after which it does not burn on")] = False
    by: Annotated[Id | None, Option(WHO, "Who caused it", ("actor",))] = None

    def decide(self, scene: CodexScene) -> None:
        for victim in scene.each(self.target):
            multiplier = self.multiplier
            if multiplier is None:
                scene.say("Multiplier:")
                throw = scene.throw(label_for(victim.id, self.target), 1, sides=3 if self.glancing else 6, by=victim.id)
                multiplier = scene.record(summed(throw, self.kind, against=victim.id)).total
            burn = Ignited(
                who=victim.id,
                by=scene[self.by].id if self.by else None,
                kind=self.kind,
                cause=self.kind,
                strength=self.strength,
                multiplier=multiplier,
                once=self.once or self.glancing,
            )
            ignite(scene, burn)


class SetAlight(Burning):
    """Set a character alight. The damage comes as each turn ends, and they have −3 on everything meanwhile."""

    verb = "burn"
    examples = ("burn Brick strength=9 multiplier=3", "burn Wren campfire glancing @2")
    kind = "fire"

    strength: Annotated[
        int,
        Option(
            NamedNumber("fire", FIRE_STRENGTHS),
            "A number, or torch 3, campfire 6, steam 8, oil 9, gasoline 10, chemical 12",
            ("source",),
            alone=True,
        ),
    ]


class Splash(Burning):
    """Splash a character with acid. It burns like fire, and eats 1D3 armour on each turn after the first."""

    verb = "acid"
    examples = ("acid Brick strength=10 multiplier=3",)
    kind = "acid"

    strength: Annotated[int, Option(Number(), "The acid's strength", alone=True)]


def _not_burning(operative: Operative) -> str | None:
    return away(operative) or (None if operative.fire or operative.acid else f"{operative.name} is not burning")


class Smother(Command):
    """Spend an action rolling on the ground or beating out another's flames: the multiplier falls by 2."""

    verb = "smother"
    examples = ("smother Brick", "smother Brick by=Doc")

    target: Targets
    by: Annotated[Id | None, Option(WHO, "Who does it, if not they themselves", ("actor",))] = None

    def decide(self, scene: CodexScene) -> None:
        for victim in scene.each(self.target, _not_burning):
            if victim.acid and not victim.fire:
                raise Refused("rule", "Acid cannot be smothered; use `strip` or `douse`.")
            helper = act(scene, self.by or victim.id)
            scene.say(f"{helper.name} smothers the flames" + (f" on {victim.name}" if self.by else ""))
            scene.record(Abated(who=victim.id, kind="fire", amount=SMOTHERING))


class Douse(Command):
    """Put out fire, or wash off acid, at once."""

    verb = "douse"
    examples = ("douse Brick",)

    target: Targets

    def decide(self, scene: CodexScene) -> None:
        for victim in scene.each(self.target, _not_burning):
            scene.say(f"{victim.name} is doused")
            for kind in KINDS:
                if burn := burn_on(victim, kind):
                    scene.record(Abated(who=victim.id, kind=kind, amount=burn.multiplier))


class Strip(Command):
    """Tear off armour and clothing, which takes 1 off an acid's multiplier."""

    verb = "strip"
    examples = ("strip Brick",)

    target: Targets

    def decide(self, scene: CodexScene) -> None:
        for victim in scene.each(self.target):
            scene.say(f"{victim.name} strips")
            for name in victim.gear.worn:
                scene.record(TookOff(who=victim.id, item=name))
            if victim.acid:
                scene.record(Abated(who=victim.id, kind="acid", amount=1))
