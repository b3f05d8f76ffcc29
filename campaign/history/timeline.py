"""The story and its states, at any version.

Everything is found by walking back from a version, so that the cost follows the distance and not the log's
length. On the way, each correction overrides the actions that it revised. For example:

    1 pc Wren    2 hit Wren 10    3 note …    4 fix 2 amount=4    5 insert 3: wear …    6 undo

Version 5 has the story 1, 2 (as revised by 4), 5, 3. After line 6 the head is version 4. A state saved at
version 1 serves both; one saved at version 3 serves neither, since a later correction reaches back to 2.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import inf
from typing import NamedTuple, Protocol

from campaign.game.action import Action
from campaign.game.facts import evolve
from campaign.game.state import AnyState
from campaign.history.events import Corrected, Event, Line, Moved, Played, Redone, Undone, Version

SNAPSHOT_INTERVAL = 100
_STATES_IN_MEMORY = 256


class Log(Protocol):
    def event(self, n: int) -> Event: ...

    def snapshot_at_or_before(self, version: int) -> int:
        """The nearest version with a snapshot, or 0."""

    def snapshot(self, version: int) -> AnyState | None: ...


class Bend(NamedTuple):
    """An undo or a redo, with the version that it moves `to`; or a correction, with how far back it reaches."""

    n: int
    to: int | None
    since: int | None


@dataclass(frozen=True)
class Cut:
    """The story cut in two: the state before the cut, and the actions after it, in order."""

    state: AnyState
    actions: list[Action]


class Timeline:
    def __init__(
        self, log: Log, empty: AnyState, newest: int, outline: Callable[[int, int], list[Bend]] | None = None
    ) -> None:
        """`outline` gives the log's bends between two lines, if there is a quicker way than reading every line."""
        self.newest = newest
        self.pending: list[Line] = []
        """Lines that are decided but not yet in the log."""
        self.snapshots_due: dict[int, AnyState] = {}
        self._log = log
        self._outline = outline
        self._empty = empty
        self._states: OrderedDict[int, AnyState] = OrderedDict()

    # The present

    @property
    def head(self) -> int:
        return self.event(self.newest).head

    @property
    def state(self) -> AnyState:
        return self.state_of(self.head)

    def push(self, event: Line, state: AnyState) -> None:
        self.pending.append(event)
        self.newest = event.n
        self._remember(event.head, state)
        deep = isinstance(event, Corrected) and event.n - event.since > SNAPSHOT_INTERVAL
        if deep or (event.n % SNAPSHOT_INTERVAL == 0 and event.head):
            self.snapshots_due[event.head] = state

    def discard_pending(self) -> None:
        self.newest -= len(self.pending)
        self.pending = []
        for held in (self._states, self.snapshots_due):
            for version in [version for version in held if version > self.newest]:
                del held[version]

    # The log

    def event(self, n: int) -> Event:
        behind = self.newest - n
        return self.pending[-1 - behind] if behind < len(self.pending) else self._log.event(n)

    def line(self, n: int) -> Line:
        event = self.event(n)
        assert isinstance(event, Line)
        return event

    def ancestry(self, version: int) -> Iterator[Version]:
        """The lines that made this version, newest first."""
        while version:
            event = self.event(version)
            assert isinstance(event, Version)
            yield event
            version = event.parent

    def bends(self, after: int) -> list[Bend]:
        """The lines after this one that are not plain actions, oldest first."""
        near = self._outline is None or self.newest - after <= SNAPSHOT_INTERVAL
        outlined = after if near else max(after, self.newest - len(self.pending))
        bends = self._outline(after, outlined) if self._outline and not near else []
        for event in map(self.event, range(outlined + 1, self.newest + 1)):
            if isinstance(event, Corrected | Moved):
                bends.append(Bend(event.n, getattr(event, "to", None), getattr(event, "since", None)))
        return bends

    def shaping(self, last: int, version: int | None = None) -> Iterator[Version]:
        """That part of a version's ancestry which shapes the story up to line `last`, without reading the rest."""
        line = self.head if version is None else version
        for bend in reversed(self.bends(last)):
            if bend.n > line:
                continue
            if bend.since is not None and bend.since <= last:
                yield from islice(self.ancestry(bend.n), 1)
            line = bend.n - 1 if bend.to is None else bend.to
        yield from self.ancestry(self.event(min(line, last)).head)

    def redoable(self) -> Iterator[int]:
        """The versions that one `redo` after another would return to."""
        redone = 0
        for n in range(self.newest, 0, -1):
            event = self.event(n)
            if isinstance(event, Redone):
                redone += event.count
            elif isinstance(event, Undone):
                yield from reversed(event.steps[: max(0, len(event.steps) - redone)])
                redone = max(0, redone - len(event.steps))
            else:
                return

    # The story

    def backwards(self, version: int | None = None) -> Iterator[Action]:
        """The story as corrected, last action first."""
        steps = self._walk(self.ancestry(self.head if version is None else version))
        return (step for step in steps if isinstance(step, Action))

    def state_of(self, version: int) -> AnyState:
        if version not in self._states:
            self._remember(version, self._fold(self._walk(self.ancestry(version))))
        self._states.move_to_end(version)
        return self._states[version]

    def cut_before(self, is_first: Callable[[Action], bool]) -> Cut | None:
        """Cut the story just before the latest action that fits."""
        steps = self._walk(self.ancestry(self.head))
        later = []
        for step in steps:
            if isinstance(step, Action):
                later.append(step)
                if is_first(step):
                    return Cut(self._fold(steps), later[::-1])
        return None

    def action_at(self, n: int, root: int, version: int | None = None) -> tuple[AnyState, Action] | None:
        """Action `n`, or the one that re-roll `n` rides on, and the state before it. Its place begins with `root`."""
        steps = self._walk(self.shaping(root, version))
        for step in steps:
            if isinstance(step, Action) and step.answers_to(n):
                return self._fold(steps), step
            if isinstance(step, Action) and step.place[0] < root:
                break
        return None

    def _walk(self, ancestry: Iterable[Version]) -> Iterator[Action | int]:
        """The story backwards. A number says that all the rest is exactly that version's story."""
        overrides: dict[int, Action | None] = {}
        inserted: dict[int, list[Action]] = {}
        touched = inf
        for event in ancestry:
            if event.n < touched:
                yield event.n
            if isinstance(event, Played):
                if action := overrides.pop(event.n, event.action):
                    yield action
                yield from sorted(inserted.pop(event.n, []), key=lambda each: each.position, reverse=True)
                continue
            touched = min(touched, event.since)
            for n in event.removed:
                overrides.setdefault(n, None)
            for action in event.revised:
                if action.n not in overrides:
                    overrides[action.n] = action
                    if action.before:
                        inserted.setdefault(action.before[0], []).append(action)

    def _fold(self, steps: Iterator[Action | int]) -> AnyState:
        """The state after these steps: go back to one that is known, then forward."""
        state, unfolded, snapshot = self._empty, [], inf
        for step in steps:
            if isinstance(step, int):
                if step not in self._states and step < snapshot:
                    snapshot = self._log.snapshot_at_or_before(step)
                if known := self._states.get(step) or (self._log.snapshot(step) if step == snapshot else None):
                    state = known
                    self._remember(step, state)
                    break
            unfolded.append(step)
        since_snapshot = 0
        for step in reversed(unfolded):
            if isinstance(step, Action):
                state, since_snapshot = evolve(state, step.facts), since_snapshot + 1
            elif since_snapshot > SNAPSHOT_INTERVAL:
                self.snapshots_due[step], since_snapshot = state, 0
        return state

    def _remember(self, version: int, state: AnyState) -> None:
        self._states[version] = state
        if len(self._states) > _STATES_IN_MEMORY:
            self._states.popitem(last=False)
