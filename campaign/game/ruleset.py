"""The protocol between the core and a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from inspect import getfile
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, TypeVar

from campaign.game import scene as scenes
from campaign.game.action import Vocabulary
from campaign.game.commands import Command, Verb
from campaign.game.facts import Fact
from campaign.game.fight import Go
from campaign.game.house_rules import HouseRule
from campaign.game.scene import Scene
from campaign.game.sheets import Column, Rating, Section
from campaign.game.state import C, State, W

T = TypeVar("T")


class RuleSet(ABC, Generic[C, W]):
    """A game. Its verbs, facts and house rules are whatever its topic modules define."""

    name: str
    title: str
    character: type[C]
    world: type[W]
    topics: Mapping[str, Sequence[ModuleType]]
    """The modules that hold its rules, under the headings that help shows."""
    columns: Sequence[Column]
    equipment: Sequence[str]
    """The verbs that equip a character."""
    growth: Sequence[str]
    """The verbs that a debrief offers. Each takes a character and a choice."""
    journal: str
    """Its example campaign, a script in journals/."""

    # What the shared verbs ask of a game

    @abstractmethod
    def unable(self, character: C, state: State[C, W]) -> str | None:
        """Why a character cannot act at all, such as "Wren is dead" or "Wren is in shock"."""

    def misses_go(self, character: C, state: State[C, W]) -> str | None:
        """Why `next` passes over a combatant."""
        return self.unable(character, state)

    def together(self, one: Go, other: Go) -> bool:
        """Whether two places in the order act at the same moment."""
        return False

    @abstractmethod
    def end_turn(self, scene: Scene[C, W]) -> None:
        """A turn is ending, in or out of a fight: let effects expire and time pass."""

    @abstractmethod
    def begin_turn(self, scene: Scene[C, W]) -> None:
        """A fight's next turn has begun, and nobody is up yet."""

    def begin_go(self, scene: Scene[C, W]) -> None:
        """Someone has come up."""

    @abstractmethod
    def end_fight(self, scene: Scene[C, W]) -> None:
        """A fight is about to end."""

    def end_session(self, scene: Scene[C, W]) -> None:
        """An evening of play is about to end."""

    # What the screens ask of a game

    @abstractmethod
    def describe(self, character: C, state: State[C, W]) -> dict[str, Any]:
        """A character's fields in `show()`."""

    def describe_world(self, state: State[C, W]) -> dict[str, Any]:
        """The game's own top-level fields in `show()`."""
        return {}

    def headlines(self, state: State[C, W]) -> list[str]:
        """A word or two for each of those that belongs above the party table."""
        return []

    @abstractmethod
    def cells(self, character: C, state: State[C, W]) -> dict[str, str]:
        """A character's row in the party table, by the keys of `columns`."""

    @abstractmethod
    def conditions(self, character: C, state: State[C, W]) -> list[str]:
        """A word or two for each thing that a living character suffers or is doing."""

    @abstractmethod
    def sheet(self, character: C, state: State[C, W]) -> list[Section]: ...

    @abstractmethod
    def reminders(self, state: State[C, W]) -> list[str]:
        """What is running or due, and what is on offer."""

    @abstractmethod
    def ratings(self) -> list[Rating]:
        """What a character builder offers."""

    @abstractmethod
    def budgets(self, values: Mapping[str, int], state: State[C, W]) -> dict[str, tuple[int, int]]:
        """The points that these values spend, and the points allowed, by the name of each budget."""

    @abstractmethod
    def lists(self, state: State[C, W]) -> dict[str, list[Section]]:
        """Its tables for `list`, by topic. The first is the crib of modifiers."""

    @abstractmethod
    def explain(self, rule: str) -> str:
        """The rule behind a modifier, in a sentence."""

    # What follows from the above

    def initial_state(self) -> State[C, W]:
        return State(world=self.world())

    @property
    def folder(self) -> Path:
        """Where its code, its tables and its SQL are."""
        return Path(getfile(type(self))).parent

    @cached_property
    def verbs(self) -> dict[str, list[type[Verb]]]:
        """Its verbs, by heading."""
        return {
            heading: [verb for module in modules for verb in declared(module, Verb, "verb")]
            for heading, modules in self.topics.items()
        }

    @cached_property
    def vocabulary(self) -> Vocabulary:
        modules = self._modules()
        return Vocabulary(
            commands={each.verb: each for module in modules for each in declared(module, Command, "verb")},
            facts={each.wire: each for module in modules for each in declared(module, Fact, "wire")},
        )

    @cached_property
    def house_rules(self) -> dict[str, HouseRule]:
        values = (value for module in self._modules() for value in vars(module).values())
        return {value.name: value for value in values if isinstance(value, HouseRule)}

    def _modules(self) -> list[ModuleType]:
        return [scenes, *(module for modules in self.topics.values() for module in modules)]


def declared(module: ModuleType, base: type[T], name: str) -> Iterator[type[T]]:
    """The subclasses of `base` that a module defines and gives a name."""
    for value in vars(module).values():
        is_own = isinstance(value, type) and value.__module__ == module.__name__
        if is_own and base in value.__mro__ and hasattr(value, name):
            yield value


AnyRules = RuleSet[Any, Any]
