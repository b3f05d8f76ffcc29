"""The story's table of contents, and searches of it as people type them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields

from campaign.game.readers import Number
from campaign.game.refusal import Refused, did_you_mean
from campaign.game.state import AnyState
from campaign.game.verbs.missions import MissionStarted
from campaign.game.verbs.sessions import SessionStarted
from campaign.game.words import either, key, shortened
from campaign.history.events import Event
from campaign.history.timeline import Log, Timeline
from campaign.language.tokens import checked, tokens_of
from campaign.views.chapters import Chapter, in_chapters
from campaign.views.story import LATEST, Filter

_CHAPTERS = [each.name for each in fields(Chapter)]
_KEYS = [each.name for each in fields(Filter) if each.name != "text"]


@dataclass(frozen=True)
class Heading:
    title: str
    depth: int
    search: str
    """What finds its actions."""


Watch = Callable[[int], object]
"""It is told the number of each line as that is read, and may raise to abandon the reading."""


class WatchedTimeline(Timeline):
    """For reading the whole story, which takes long enough to want progress and a way out."""

    def __init__(self, log: Log, empty: AnyState, newest: int, watch: Watch) -> None:
        super().__init__(log, empty, newest)
        self._watch = watch

    def event(self, n: int) -> Event:
        self._watch(n)
        return super().event(n)


def outline(timeline: Timeline) -> Iterator[Heading]:
    """A heading wherever a session, mission, fight or turn begins. It reads the whole story."""
    last = Chapter()
    for action, chapter in in_chapters(reversed(list(timeline.backwards()))):
        title = next((fact.title for fact in action.facts if isinstance(fact, SessionStarted | MissionStarted)), "")
        for depth, name in enumerate(_CHAPTERS):
            number = getattr(chapter, name)
            if number and (number != getattr(last, name) or (name == "turn" and chapter.fight != last.fight)):
                search = f"fight={chapter.fight} " * (name == "turn") + f"{name}={number}"
                yield Heading(f"{name.capitalize()} {number}" + f": {title}" * bool(title), depth, search)
        last = chapter


def filters_in(search: str, state: AnyState) -> dict[str, str | int]:
    """`fight=2 character=Wren grenade` as the filters of `log`."""
    tokens = tokens_of(checked(search))
    filters: dict[str, str | int] = {"text": " ".join(token.text for token in tokens if token.key is None)}
    for name, text in ((key(token.key), token.text) for token in tokens if token.key is not None):
        if name not in _KEYS:
            way_out = did_you_mean(name, _KEYS, f"use {either(_KEYS)}")
            raise Refused("syntax", f"A search has no “{shortened(name)}=”; {way_out}")
        if text:
            filters[name] = Number(LATEST).read(text, state) if name in _CHAPTERS else text
    return filters
