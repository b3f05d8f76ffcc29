"""The story's table of contents."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from campaign.history.timeline import Timeline
from campaign.views.chapters import CHAPTERS, Chapter, in_chapters, may_mark_a_chapter, start_in


@dataclass(frozen=True)
class Heading:
    title: str
    depth: int
    search: str
    """What finds its actions."""


def outline(timeline: Timeline) -> Iterator[Heading]:
    """A heading wherever a session, mission, fight or turn begins."""
    # A turn shows in the action that ends it, or if it is still running, in the story's last.
    found = chain(islice(timeline.backwards(), 1), timeline.backwards(sieve=may_mark_a_chapter))
    marks = {each.n: each for each in found}
    last = Chapter()
    for action, chapter in in_chapters(reversed(marks.values())):
        title = start.title if (start := start_in(action)) else ""
        for depth, name in enumerate(CHAPTERS):
            number = getattr(chapter, name)
            if number and (number != getattr(last, name) or (name == "turn" and chapter.fight != last.fight)):
                search = f"fight={chapter.fight} " * (name == "turn") + f"{name}={number}"
                yield Heading(f"{name.capitalize()} {number}" + f": {title}" * bool(title), depth, search)
        last = chapter
