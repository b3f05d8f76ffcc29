"""Who is in the story: entering, absence, and leaving for good."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Self

from campaign.game import limits
from campaign.game.commands import Command
from campaign.game.facts import CharacterFact, Fact
from campaign.game.parts import Argument, Flag, Option
from campaign.game.people import SEVERAL, Group, members_of
from campaign.game.readers import NewName, Number
from campaign.game.record import Id
from campaign.game.refusal import Refused
from campaign.game.scene import AnyScene
from campaign.game.state import AnyState, Character
from campaign.game.words import both, numbered, stem_and_number

Cast = Annotated[Group, Argument(SEVERAL, "Whom it concerns", many=True)]


class Entered(Fact):
    """A character was made. Each game's subclass adds the sheet, under the wire name "entered"."""

    who: Id
    name: str
    pc: bool = False
    mob: str = ""
    hidden: bool = False

    def character(self, **identity: Any) -> Character:
        raise NotImplementedError

    def apply(self, state: AnyState) -> AnyState:
        identity = {"id": self.who, "name": self.name, "pc": self.pc, "mob": self.mob, "hidden": self.hidden}
        return _on_the_team(state.put(self.character(**identity)), self.who)


class Renamed(CharacterFact):
    wire = "renamed"
    name: str

    def change(self, character: Character, clock: int) -> Character:
        return replace(character, name=self.name)

    def tell(self, state: AnyState) -> str:
        return f"now called {self.name}"


class Concealed(CharacterFact):
    wire = "concealed"
    hidden: bool

    def change(self, character: Character, clock: int) -> Character:
        return replace(character, hidden=self.hidden)

    def tell(self, state: AnyState) -> str:
        return f"{state.name(self.who)} is {'hidden from' if self.hidden else 'revealed to'} the players"


class Attended(Fact):
    """A character's player went absent, or came back."""

    wire = "attended"
    who: Id
    present: bool

    def apply(self, state: AnyState) -> AnyState:
        character = replace(state[self.who], absent=not self.present, arrived=state.clock)
        return _on_the_team(state.put(character), self.who)

    def tell(self, state: AnyState) -> str:
        return f"{state.name(self.who)} is {'back' if self.present else 'absent'}"


class Removed(Fact):
    wire = "removed"
    who: Id
    retired: bool = False

    def apply(self, state: AnyState) -> AnyState:
        if fight := state.fight:
            state = replace(state, fight=replace(fight, left=fight.left | {self.who}))
        return state.without([replace(state[self.who], removed=True)])


def _on_the_team(state: AnyState, who: Id) -> AnyState:
    mission, character = state.mission, state[who]
    if mission and character.pc and character.present and who not in mission.team:
        return replace(state, mission=replace(mission, team=(*mission.team, who)))
    return state


def check_name_is_free(name: str, state: AnyState, way_out: str = "choose another") -> None:
    if other := state.named(name):
        raise Refused("name", f"The name {other.name} is taken in this campaign; {way_out}.")


def rule_on_identity(scene: AnyScene, who: Id, name: str | None, hidden: bool | None) -> None:
    """The parts of a game's `set` that every character has."""
    if name is not None:
        if scene.state.named(name) is not scene[who]:
            check_name_is_free(name, scene.state)
        scene.record(Renamed(who=who, name=name))
    if hidden is not None:
        scene.record(Concealed(who=who, hidden=hidden))


class NewPc(Command):
    """The base of each game's `pc`."""

    name: Annotated[str, Argument(NewName(), "A name that nobody in the campaign has had")]

    def identity(self, scene: AnyScene) -> dict[str, Any]:
        check_name_is_free(self.name, scene.state)
        return {"who": f"{scene.n}.1", "name": self.name, "pc": True}


class NewNpc(Command):
    """The base of each game's `npc`."""

    name: Annotated[str, Argument(NewName(), "Their name, or the name that a mob shares")]
    count: Annotated[int | None, Option(Number(1, limits.NPCS_IN_A_BATCH), "Makes a mob: NAME1, NAME2 and so on")] = (
        None
    )
    hidden: Annotated[bool, Flag("Keep them from the players until `reveal`")] = False
    numbers: tuple[int, ...] = ()
    numbered_as: str = ""

    def resolve(self, state: AnyState, latest: AnyState) -> Self:
        # A batch that grows takes numbers that no later batch has used.
        stem = stem_and_number(numbered(self.name, 1))[0]
        numbers = self.numbers if stem == self.numbered_as else ()
        highest = max(state.numbering.get(stem, 0), latest.numbering.get(stem, 0), *numbers)
        numbers += tuple(range(highest + 1, highest + 1 + (self.count or 0) - len(numbers)))
        return self.model_copy(update={"numbers": numbers, "numbered_as": stem if numbers else ""})

    @property
    def names(self) -> list[str]:
        return [numbered(self.name, each) for each in self.numbers[: self.count]] if self.count else [self.name]

    @property
    def title(self) -> str:
        """The new names, for the action's text."""
        names = self.names
        unbroken = len(names) > 2 and self.numbers[len(names) - 1] - self.numbers[0] == len(names) - 1
        return both(names) if not unbroken else f"{names[0]} to {names[-1]}"

    def identities(self, scene: AnyScene) -> Iterator[dict[str, Any]]:
        mob = self.name if self.count else ""
        for index, name in enumerate(self.names, 1):
            check_name_is_free(name, scene.state, "choose another, or add count=1 to number them")
            yield {"who": f"{scene.n}.{index}", "name": name, "mob": mob, "hidden": self.hidden or self.secret}


class Remove(Command):
    """Take characters off the stage for good. The statistics keep them."""

    verb = "remove"
    examples: ClassVar[tuple[str, ...]] = ("remove g2-4", "remove foes")

    target: Cast

    def decide(self, scene: AnyScene) -> None:
        self._leave(scene, "removed")

    def _leave(self, scene: AnyScene, how: str) -> None:
        leavers = [scene.onstage(who) for who in members_of(self.target, scene.state)]
        for leaver in leavers:
            scene.record(Removed(who=leaver.id, retired=how == "retired"))
        scene.say(f"{both(leaver.name for leaver in leavers) or 'Nobody'} {how}")


class Retire(Remove):
    """Let a character leave the campaign alive. Their record stays."""

    verb = "retire"
    examples = ("retire Wren",)

    def decide(self, scene: AnyScene) -> None:
        for who in members_of(self.target, scene.state):
            if scene[who].dead:
                scene.forbid(f"{scene[who].name} is dead", "use `remove`")
        self._leave(scene, "retired")


class Absent(Command):
    """Take an absent player's character out of play. It makes no rolls and is not in `all` until `present`."""

    verb = "absent"
    examples = ("absent Wren",)

    target: Cast

    def decide(self, scene: AnyScene) -> None:
        for character in scene.each(self.target):
            scene.record(Attended(who=character.id, present=False))


class Present(Command):
    """Bring absent characters back into play. With no names, all of them."""

    verb = "present"
    examples = ("present Wren",)

    target: Cast = ()

    def decide(self, scene: AnyScene) -> None:
        absent = [each.id for each in scene.state.stage.values() if each.absent]
        named = () if self.target == ("all",) else self.target
        returning = members_of(named, scene.state) if named else absent
        if not returning:
            scene.say("Everyone is present")
        for who in returning:
            if scene.onstage(who).absent:
                scene.record(Attended(who=who, present=True))
            else:
                scene.say(f"{scene[who].name} is present already")


class Reveal(Command):
    """Show hidden NPCs to the players."""

    verb = "reveal"
    examples = ("reveal g*",)

    target: Cast

    def decide(self, scene: AnyScene) -> None:
        for who in members_of(self.target, scene.state):
            scene.record(Concealed(who=scene.onstage(who).id, hidden=False))
