"""The pure heart: a state, a command and dice go in; facts come out, or a refusal."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from campaign.game.action import Action, Rider
from campaign.game.commands import Command, Rolling
from campaign.game.dice import Called, Dice, Luck
from campaign.game.odds import Odds
from campaign.game.refusal import Refused
from campaign.game.ruleset import AnyRules
from campaign.game.scene import AnyScene, Scene
from campaign.game.state import AnyState
from campaign.game.throws import RollKey, Tray


class RiderRefused(Refused):
    """It is the re-roll that cannot be, rather than the action that it rides on."""

    def __init__(self, rider: Rider, refusal: Refused) -> None:
        super().__init__(refusal.code, refusal.message)
        self.rider = rider


@dataclass(frozen=True)
class Decider:
    """Decides actions for one new line of the log, whose number feeds the program's dice."""

    rules: AnyRules
    seed: int
    line: int
    called: Mapping[int, Called] = field(default_factory=dict)
    """The faces typed on this line, by the number of the action or re-roll that they are for."""

    def decide(self, draft: Action, state: AnyState, *, pinned: bool = True) -> tuple[Action, AnyState]:
        """The action with its facts, and the state after it. A draft with dice on record reuses them."""
        dice = self._dice(draft.n, draft.dice)
        again = [(rider, self._dice(rider.n, rider.dice)) for rider in draft.riders]
        rethrows: defaultdict[RollKey, list[Dice]] = defaultdict(list)
        for rider, its_dice in again:
            rethrows[rider.roll].append(its_dice)
        standing = draft.facts if draft.kept else ()
        scene = Scene(self.rules, state, draft.n, dice, rethrows=rethrows, standing=standing, pinned=pinned)

        for rider in draft.riders:
            _pay(rider, scene)
        scene.forced = draft.kept or draft.command.force
        scene.has_main_roll = isinstance(draft.command, Rolling)
        draft.command.decide(scene)
        for rider in draft.riders:
            _check_concern(rider, scene)

        def name(label: str) -> str:
            return label_name(label, scene.state)

        decided = {
            "dice": dice.tray(name),
            "riders": tuple(rider.model_copy(update={"dice": its.tray(name)}) for rider, its in again),
            "facts": tuple(scene.facts),
            "lines": scene.lines,
            "warnings": tuple(scene.warnings),
            "hindrances": scene.hindrances,
            "hints": tuple(scene.hints),
        }
        return draft.model_copy(update=decided), scene.state

    def odds(self, command: Command, state: AnyState) -> list[Odds]:
        scene = Scene(self.rules, state, self.line, self._dice(self.line, Tray()))
        scene.forced = command.force
        return command.odds(scene)

    def _dice(self, n: int, tray: Tray) -> Dice:
        return Dice(Luck(self.seed, self.line, n), tray, self.called.get(n, {}))


def label_name(label: str, state: AnyState) -> str:
    """A dice label as people read it: a character's or a mob's name in place of the id."""
    if not label[0].isdigit():
        return label
    character = state.find(label if "." in label else f"{label}.1")
    if character is None:
        return label
    return str(character.name if "." in label else character.mob or character.name)


def _pay(rider: Rider, scene: AnyScene) -> None:
    scene.forced = rider.kept or rider.command.force
    hindrances = scene.hindrances
    try:
        rider.command.decide(scene)
    except Refused as refusal:
        raise RiderRefused(rider, refusal) from refusal
    scene.hindrances = hindrances


def _check_concern(rider: Rider, scene: AnyScene) -> None:
    if rider.kept or rider.command.force or rider.roll in rider.command.rolls_in(scene.facts):
        return
    payer = scene.state.name(rider.command.actor)
    message = f"That roll in #{scene.n} does not concern {payer}; name another payer or roll."
    raise RiderRefused(rider, Refused("conflict", message))
