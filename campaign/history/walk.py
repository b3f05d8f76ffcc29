"""From the lines that made a version to its story.

The walk goes back from the version, so that its cost follows the distance and not the log's length. On the way, each
correction overrides the actions that it revised. For example:

    1 pc Wren    2 hit Wren 10    3 note …    4 fix 2 amount=4    5 insert 3: wear …    6 undo

Version 5 has the story 1, 2 (as revised by 4), 5, 3. After line 6 the head is version 4. A state saved at
version 1 serves both; one saved at version 3 serves neither, since a later correction reaches back to 2.
"""

from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

from campaign.game.action import Action
from campaign.history.events import Corrected

Lineage = Iterable[Corrected | int]
"""The lines that made a version, newest first. A played action is only its number, since reading it is the cost."""


class Step(NamedTuple):
    """One action of the story."""

    anchor: int
    """The played action that it is, or was inserted before."""
    revised: Action | None = None
    """None if it stands as it was played."""


def walk(lineage: Lineage) -> Iterator[Step | int]:
    """The story backwards. A number says that all the rest is exactly that version's story."""
    overrides: dict[int, Action | None] = {}
    inserted: dict[int, list[Action]] = {}
    touched = inf
    for line in lineage:
        n = line if isinstance(line, int) else line.n
        if n < touched:
            yield n
        if isinstance(line, Corrected):
            touched = min(touched, line.since)
            for action in override(line, overrides):
                if action.before:
                    inserted.setdefault(action.before[0], []).append(action)
            continue
        if n not in overrides:
            yield Step(n)
        elif revised := overrides.pop(n):
            yield Step(n, revised)
        if n in inserted:
            last_first = sorted(inserted.pop(n), key=lambda each: each.position, reverse=True)
            yield from (Step(n, each) for each in last_first)


def override(correction: Corrected, overrides: dict[int, Action | None]) -> list[Action]:
    """Note what a correction left of each action, unless a later one has had the last word. Gives those noted."""
    for n in correction.removed:
        overrides.setdefault(n, None)
    return [action for action in correction.revised if overrides.setdefault(action.n, action) is action]
