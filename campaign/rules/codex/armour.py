"""What armour stops."""

from dataclasses import dataclass

from campaign.game.facts import Modifier, modifiers, total_of
from campaign.game.words import spoken
from campaign.rules.codex.items import Armour, item_named
from campaign.rules.codex.operative import CodexState, Operative

OWN_ARMOUR = "armour"
"""The name of the piece that `armour=` gives: a hide, or gear that nobody itemised."""
PIERCED = 10


@dataclass(frozen=True)
class Protection:
    working: list[Modifier]

    @property
    def value(self) -> int:
        return total_of(self.working)

    def __str__(self) -> str:
        """As it stands in a sum, naming each piece so that a forgotten helmet gets noticed."""
        pieces = [each for each in self.working if each.rule == "armour"]
        if len(self.working) == 1:
            return f" − {self.value} {pieces[0].name}"
        names = [f"{each.value} {each.name}" if each in pieces else each.name for each in self.working]
        return f" − {self.value} ({', '.join(names)})" if names else ""


def worn(operative: Operative, state: CodexState) -> dict[str, Armour]:
    pieces = {name: armour for name in operative.gear.worn if (armour := item_named(name, state).armour)}
    if own := operative.overrides.get("armour"):
        pieces[OWN_ARMOUR] = Armour(protection=own, whole_body=bool(operative.overrides.get("whole_body")))
    return pieces


def counting(operative: Operative, state: CodexState) -> dict[str, Armour]:
    """The best body armour, and over it the best helmet and guards."""
    pieces, best = worn(operative, state), {}
    for slot in ("body", "helmet", "guards"):
        rivals = [name for name, armour in pieces.items() if armour.slot == slot]
        if rivals:
            name = max(rivals, key=lambda each: pieces[each].protection - operative.gear.corroded.get(each, 0))
            best[name] = pieces[name]
        elif slot == "body":
            break
    return best


def protection(
    operative: Operative, state: CodexState, *, pierce: bool = False, doubled: bool = False, halved: bool = False
) -> Protection:
    """The sum, less 10 for piercing rounds, then doubled, then halved rounding up."""
    working: list[Modifier] = []
    for name, armour in counting(operative, state).items():
        eaten = min(armour.protection, operative.gear.corroded.get(name, 0))
        working += modifiers(Modifier(value=armour.protection, name=spoken(name), rule="armour"), (-eaten, "corroded"))
    if pierce:
        working += modifiers(Modifier(value=-min(PIERCED, total_of(working)), name="pierced", rule="pierce"))
    if doubled:
        working += modifiers((total_of(working), "doubled"))
    if halved:
        working += modifiers((-(total_of(working) // 2), "halved"))
    return Protection(working)


def against_burns(operative: Operative, state: CodexState) -> Protection:
    covered = any(armour.whole_body for armour in worn(operative, state).values())
    return protection(operative, state, halved=not covered)


def acrobatics_penalty(operative: Operative, state: CodexState) -> list[Modifier]:
    pieces = [(-armour.acrobatics, name) for name, armour in worn(operative, state).items()]
    value, name = min(pieces, default=(0, ""))
    return modifiers(Modifier(value=value, name=spoken(name), rule="acrobatics"))


def movement_penalty(operative: Operative, state: CodexState) -> int:
    return max((armour.movement for armour in worn(operative, state).values()), default=0)
