"""Telling how far slow work has got."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

Watch = Callable[[str, float], object]
"""It is told what is being done, and what share of that is done. It may raise to abandon the work."""

STRIDE = 250
"""Lines between two reports. Shorter work is over before anyone could read one."""


def unwatched(doing: str, share: float) -> None:
    pass


def watched(items: Sequence[T], doing: str, watch: Watch) -> Iterator[T]:
    for done, item in enumerate(items, 1):
        yield item
        if done % STRIDE == 0:
            watch(doing, done / len(items))
