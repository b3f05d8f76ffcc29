"""A turn's other actions: aiming, moving, lying down, standing up, and doing nothing."""

from typing import Annotated

from campaign.game.commands import Command
from campaign.game.facts import CharacterFact
from campaign.game.parts import Actors, Argument, Flag, Option, Target, Targets
from campaign.game.readers import Choice, Number
from campaign.game.record import Id
from campaign.game.state import AnyState
from campaign.game.verbs.fights import running_fight
from campaign.game.words import counted
from campaign.rules.codex.acting import acting, fit, spend_action
from campaign.rules.codex.falling import METRES
from campaign.rules.codex.figures import movement
from campaign.rules.codex.operative import CodexScene, CodexState, Operative

RUNNING, DODGING = 4, 2


class Aimed(CharacterFact):
    wire = "aimed"
    against: Id

    def change(self, character: Operative, clock: int) -> Operative:
        return character.with_stance(aiming=self.against)

    def tell(self, state: AnyState) -> str:
        return f"{state.name(self.who)} aims at {state.name(self.against)}"


class Moved(CharacterFact):
    wire = "moved"
    metres: int

    def change(self, character: Operative, clock: int) -> Operative:
        return character.with_stance(moved=character.stance.moved + self.metres)


class Lay(CharacterFact):
    wire = "lay"
    prone: bool

    def change(self, character: Operative, clock: int) -> Operative:
        return character.with_stance(prone=self.prone)

    def tell(self, state: AnyState) -> str:
        return f"{state.name(self.who)} {'is prone' if self.prone else 'stands up'}"


class LostTurns(CharacterFact):
    wire = "lost_turns"
    turns: int

    def change(self, character: Operative, clock: int) -> Operative:
        return character.with_stance(lost_turns=self.turns)

    def tell(self, state: AnyState) -> str:
        return f"{state.name(self.who)} loses {counted(self.turns, 'turn')}"


class Aim(Command):
    """Spend an action aiming: +1 if the next action is a shot at that target."""

    verb = "aim"
    examples = ("aim Wren Guard1",)

    actor: Actors
    target: Target

    def decide(self, scene: CodexScene) -> None:
        for operative in acting(scene, self.actor):
            scene.record(Aimed(who=operative.id, against=scene.living(self.target).id))


def reach(operative: Operative, state: CodexState, gait: str) -> int:
    """How far a character gets in a turn."""
    metres = movement(operative, state)
    if gait in ("crawl", "climb", "swim"):
        return max(1, metres // 2)
    return metres * (RUNNING if gait == "run" else DODGING if operative.stance.defence == "dodge" else 1)


class Move(Command):
    """Walk, run, crawl, climb or swim. Up to Movement is free, or twice that while dodging; more takes the action.

    A run covers four times Movement. Crawling, climbing and swimming cover half of it, and climbing is an action.
    """

    verb = "move"
    aliases = ("m",)
    examples = ("move Wren 3", "move Brick run", "move Doc climb")

    actor: Actors
    metres: Annotated[int | None, Argument(METRES, "How far; by default as far as they can")] = None
    gait: Annotated[
        str, Option(Choice("gait", ("walk", "run", "crawl", "climb", "swim")), "How they move", alone=True)
    ] = "walk"

    def decide(self, scene: CodexScene) -> None:
        for operative in fit(scene, self.actor):
            gait = "crawl" if operative.stance.prone and self.gait in ("walk", "run") else self.gait
            moved = operative.stance.moved
            if gait == "walk" and moved + (self.metres or 0) > reach(operative, scene.state, gait):
                gait = "run"
            most = reach(operative, scene.state, gait)
            metres = max(0, most - moved) if self.metres is None else self.metres
            if moved + metres > most:
                scene.warn(f"{operative.name} can {gait} only {most} m in a turn.")
            if gait in ("run", "climb"):
                spend_action(scene, operative)
            if scene.state.fight:
                scene.record(Moved(who=operative.id, metres=metres))
            scene.say(f"{operative.name} {'moves' if gait == 'walk' else gait + 's'} {metres} m")


class Prone(Command):
    """Get down on the ground, which is an action. It counts against blasts, and costs 1 in close combat."""

    verb = "prone"
    examples = ("prone Wren", "prone g2 thrown")

    actor: Actors
    thrown: Annotated[bool, Flag("They are thrown down or end a dodge there, which costs no action", ("free",))] = False

    def decide(self, scene: CodexScene) -> None:
        for operative in scene.each(self.actor) if self.thrown else acting(scene, self.actor):
            scene.record(Lay(who=operative.id, prone=True))


class Stand(Command):
    """Stand up, which is an action."""

    verb = "stand"
    examples = ("stand Wren",)

    actor: Actors

    def decide(self, scene: CodexScene) -> None:
        for operative in acting(scene, self.actor):
            if not operative.stance.prone:
                scene.warn(f"{operative.name} was standing already.")
            scene.record(Lay(who=operative.id, prone=False))


class Lose(Command):
    """A combatant loses turns, from hesitating or being pinned. `next` passes over them; 0 frees them."""

    verb = "lose"
    examples = ("lose Wren", "lose Guard1 3")

    target: Targets
    turns: Annotated[int, Argument(Number(), "How many, counting this one")] = 1

    def decide(self, scene: CodexScene) -> None:
        running_fight(scene.state)
        for operative in scene.each(self.target):
            scene.record(LostTurns(who=operative.id, turns=self.turns))
