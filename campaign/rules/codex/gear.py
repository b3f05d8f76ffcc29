"""Having things: giving, dropping, wearing and wielding."""

from dataclasses import replace
from typing import Annotated, Any

from campaign.game.commands import Command
from campaign.game.facts import CharacterFact
from campaign.game.parts import Actors, Argument, Flag, Option, Targets
from campaign.game.people import WHO
from campaign.game.readers import Number
from campaign.game.record import Id
from campaign.game.scene import away, removed
from campaign.game.state import AnyState
from campaign.game.words import spoken
from campaign.rules.codex.acting import acting
from campaign.rules.codex.armour import counting
from campaign.rules.codex.encumbrance import overload
from campaign.rules.codex.items import ARMOUR, ITEM, WEAPON, item_named, weapon_named
from campaign.rules.codex.operative import CodexScene, Operative

Thing = Annotated[str, Argument(ITEM, "The item")]
Count = Annotated[int, Option(Number(1), "How many", alone=True)]


def some(item: str, count: int) -> str:
    return spoken(item) + (f" ×{count}" if count > 1 else "")


class Acquired(CharacterFact):
    wire = "acquired"
    item: str
    count: int = 1
    rounds: int | None = None
    """What a weapon comes loaded with."""

    def change(self, character: Operative, clock: int) -> Operative:
        gear = character.gear
        loaded = gear.loaded if self.rounds is None else {**gear.loaded, self.item: self.rounds}
        return character.with_gear(
            items={**gear.items, self.item: gear.items.get(self.item, 0) + self.count}, loaded=loaded
        )


class PartedWith(CharacterFact):
    wire = "parted_with"
    item: str
    count: int = 1

    def change(self, character: Operative, clock: int) -> Operative:
        gear, item = character.gear, self.item
        if (left := gear.items.get(item, 0) - self.count) > 0:
            return character.with_gear(items={**gear.items, item: left})
        changes: dict[str, Any] = {
            name: {key: each for key, each in value.items() if key != item}
            for name, value in vars(gear).items()
            if isinstance(value, dict)
        }
        changes |= {hand: "" for hand in ("in_hand", "off_hand") if getattr(gear, hand) == item}
        changes["fitted"] = {name: tuple(each for each in on if each != item) for name, on in changes["fitted"].items()}
        return replace(character, gear=replace(gear, **changes, worn=tuple(each for each in gear.worn if each != item)))


class PutOn(CharacterFact):
    wire = "put_on"
    item: str

    def change(self, character: Operative, clock: int) -> Operative:
        return character.with_gear(worn=tuple(dict.fromkeys((*character.gear.worn, self.item))))


class TookOff(CharacterFact):
    wire = "took_off"
    item: str

    def change(self, character: Operative, clock: int) -> Operative:
        return character.with_gear(worn=tuple(each for each in character.gear.worn if each != self.item))

    def tell(self, state: AnyState) -> str:
        return f"{state.name(self.who)} takes off the {spoken(self.item)}"


class Wielded(CharacterFact):
    wire = "wielded"
    weapon: str
    off_hand: str = ""
    guarding: bool = False

    def change(self, character: Operative, clock: int) -> Operative:
        return character.with_gear(in_hand=self.weapon, off_hand=self.off_hand, guarding=self.guarding)


def acquire(scene: CodexScene, who: Id, name: str, count: int = 1, rounds: int | None = None) -> None:
    """A weapon comes loaded, and goes into a hand that is empty or holds only something to throw."""
    weapon, gear = item_named(name, scene.state).weapon, scene[who].gear
    if weapon and weapon.magazine and name not in gear.items:
        rounds = weapon.magazine if rounds is None else min(rounds, weapon.magazine)
    else:
        rounds = None
    scene.record(Acquired(who=who, item=name, count=count, rounds=rounds))
    free = not gear.in_hand or (_is_for_throwing(scene, gear.in_hand) and not _is_for_throwing(scene, name))
    if weapon and free:
        scene.record(Wielded(who=who, weapon=name))


def _is_for_throwing(scene: CodexScene, name: str) -> bool:
    weapon = item_named(name, scene.state).weapon
    return weapon is not None and weapon.kind == "thrown" and not weapon.has("natural")


def warn_of_overload(scene: CodexScene, before: Operative) -> None:
    if (penalty := overload(scene[before.id], scene.state)) > overload(before, scene.state):
        scene.warn(f"{before.name} is overloaded: −{penalty} on physical rolls and Movement.")


def _check_carried(scene: CodexScene, operative: Operative, item: str, count: int) -> None:
    if (carried := operative.gear.items.get(item, 0)) < count:
        scene.forbid(f"{operative.name} carries {f'only {carried} of' if carried else 'no'} {spoken(item)}")


class Give(Command):
    """Give an item, out of nowhere or from another character. A weapon comes loaded."""

    verb = "give"
    aliases = ("g",)
    examples = ("give Brick assault-rifle", "give all hand-grenade 2", "give Wren pistol from=Guard1")

    target: Targets
    item: Thing
    count: Count = 1
    giver: Annotated[Id | None, Option(WHO, "Who hands it over, alive or dead", ("from",))] = None

    def decide(self, scene: CodexScene) -> None:
        for operative in scene.each(self.target, _is_gone):
            rounds, source = None, ""
            if self.giver:
                giver = scene.onstage(self.giver)
                _check_carried(scene, giver, self.item, self.count)
                rounds, source = giver.gear.loaded.get(self.item), f" from {giver.name}"
                scene.record(PartedWith(who=giver.id, item=self.item, count=self.count))
            acquire(scene, operative.id, self.item, self.count, rounds)
            in_hand = ", in hand" if scene[operative.id].gear.in_hand == self.item else ""
            scene.say(f"{operative.name} gets {some(self.item, self.count)}{source}{in_hand}")
            warn_of_overload(scene, operative)


def _is_gone(operative: Operative) -> str | None:
    """An absent player's character can still be equipped."""
    return away(replace(operative, absent=False))


class Drop(Command):
    """Drop or use up an item. It is not an action."""

    verb = "drop"
    examples = ("drop Brick assault-rifle",)

    actor: Actors
    item: Thing
    count: Count = 1

    def decide(self, scene: CodexScene) -> None:
        for operative in scene.each(self.actor, removed):
            _check_carried(scene, operative, self.item, self.count)
            scene.record(PartedWith(who=operative.id, item=self.item, count=self.count))
            scene.say(f"{operative.name} drops {some(self.item, self.count)}")


class Wear(Command):
    """Put on armour, which is given if need be."""

    verb = "wear"
    examples = ("wear Brick battle-vest", "wear g* light-helmet")

    target: Targets
    item: Annotated[str, Argument(ARMOUR, "The armour", ("armour",))]

    def decide(self, scene: CodexScene) -> None:
        for operative in scene.each(self.target, _is_gone):
            put_on(scene, operative.id, self.item)
            scene.say(f"{operative.name} wears {spoken(self.item)}")
            counted = counting(scene[operative.id], scene.state)
            if self.item not in counted:
                reason = "only the best of its kind counts" if counted else "it counts only over body armour"
                scene.warn(f"The {spoken(self.item)} adds no protection: {reason}.")
            warn_of_overload(scene, operative)


def put_on(scene: CodexScene, who: Id, name: str) -> None:
    if name not in scene[who].gear.items:
        acquire(scene, who, name)
    scene.record(PutOn(who=who, item=name))


class Doff(Command):
    """Take off armour. It is still carried."""

    verb = "doff"
    aliases = ("unwear",)
    examples = ("doff Brick battle-vest",)

    target: Targets
    item: Annotated[str, Argument(ARMOUR, "The armour", ("armour",))]

    def decide(self, scene: CodexScene) -> None:
        for operative in scene.each(self.target, _is_gone):
            if self.item not in operative.gear.worn:
                scene.forbid(f"{operative.name} is not wearing the {spoken(self.item)}")
            scene.record(TookOff(who=operative.id, item=self.item))


class Wield(Command):
    """Take a weapon in hand, which is an action in a fight. It is given if need be.

    A second weapon gives +1 to close attacks, or with `guard` +1 to Melee Defence. No specialisation applies.
    """

    verb = "wield"
    examples = ("wield Brick pistol", "wield Wren machete off-hand=combat-knife guard")

    actor: Actors
    weapon: Annotated[str, Argument(WEAPON, "The weapon; `unarmed` empties the hands")]
    off_hand: Annotated[str, Option(WEAPON, "A second weapon, or a shield", ("second",))] = ""
    guard: Annotated[bool, Flag("The second weapon defends")] = False

    def decide(self, scene: CodexScene) -> None:
        weapons = {name: weapon_named(name, scene.state) for name in (self.weapon, self.off_hand) if name}
        if self.guard and not self.off_hand:
            scene.forbid("Only a second weapon can guard", "give off-hand=")
        for name, weapon in weapons.items():
            if self.off_hand and weapon.has("two-handed"):
                scene.forbid(f"The {spoken(name)} needs both hands")
        for operative in acting(scene, self.actor):
            for name, weapon in weapons.items():
                if name not in scene[operative.id].gear.items and not weapon.has("natural"):
                    scene.warn(f"{operative.name} did not carry a {spoken(name)}, and now does.")
                    acquire(scene, operative.id, name)
            # A shield protects by being carried, and is no second weapon.
            second = "" if self.off_hand and weapons[self.off_hand].has("shield") else self.off_hand
            in_hand = "" if self.weapon == "unarmed" else self.weapon
            scene.record(Wielded(who=operative.id, weapon=in_hand, off_hand=second, guarding=self.guard))
            held = " and ".join(spoken(name) for name in (self.weapon, self.off_hand) if name)
            scene.say(f"{operative.name} wields {held}" + (", on guard" if self.guard else ""))
