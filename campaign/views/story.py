"""The log: the story as corrected, or the audit of every line."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields, replace
from itertools import islice
from typing import Any

from campaign.game.action import Action
from campaign.game.people import WHO
from campaign.game.refusal import Refused, did_you_mean
from campaign.game.words import key, shortened
from campaign.history.events import Corrected, Line, Moved, Played
from campaign.history.timeline import Timeline
from campaign.language.parser import Language
from campaign.views.chapters import Chapter, in_chapters

LATEST = -1
"""As a session, mission, fight or turn: the last one there is."""


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One line of the log."""

    n: int
    kind: str
    line: str
    text: str
    lines: list[str]
    marks: list[str]
    """Of inserted, corrected, re-rolled, kept and secret; in an audit, of undone, replaced and retracted."""
    why: str
    warnings: list[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def remarks(self) -> str:
        return f"({', '.join(self.marks + [self.why] * bool(self.why))})" if self.marks or self.why else ""


@dataclass(frozen=True, kw_only=True)
class Filter:
    character: str | None = None
    kind: str | None = None
    session: int | None = None
    mission: int | None = None
    fight: int | None = None
    turn: int | None = None
    text: str | None = None

    @property
    def chapter(self) -> dict[str, int]:
        return {each.name: number for each in fields(Chapter) if (number := getattr(self, each.name)) is not None}


def entry_of(action: Action, timeline: Timeline) -> Entry:
    first = timeline.line(action.n)
    original = first.action if isinstance(first, Played) else None
    marks = {
        "inserted": action.before,
        "corrected": original
        and (original.command, original.lines) != (action.command, action.lines)
        and not action.riders,
        "re-rolled": action.riders,
        "kept": action.kept or any(rider.kept for rider in action.riders),
    }
    return _entry(action, [mark for mark, holds in marks.items() if holds])


def story(timeline: Timeline, language: Language, wanted: Filter, last: int | None = None) -> list[Entry]:
    return [entry_of(action, timeline) for action in islice(chosen(timeline, language, wanted), last)][::-1]


def chosen(timeline: Timeline, language: Language, wanted: Filter) -> Iterator[Action]:
    """The actions that pass a filter, last first."""
    test = _Test(timeline, language, wanted)
    return (action for action in _in_chapter(timeline, wanted) if test.passes_action(action))


def audit(timeline: Timeline, language: Language, wanted: Filter, last: int | None = None) -> list[Entry]:
    """Every line as it was first answered, in the order of writing, with what became of it."""
    test, standing = _Test(timeline, language, wanted), {action.n: action for action in timeline.backwards()}
    live = {event.n for event in timeline.ancestry(timeline.head)}
    places = {action.n: action.place[0] for action in _in_chapter(timeline, wanted)} if wanted.chapter else {}
    span = range(min(places.values(), default=0), max(places.values(), default=-1) + 1)
    entries: list[Entry] = []
    for event in (timeline.line(n) for n in range(timeline.newest, 0, -1)):
        if last is not None and len(entries) >= last:
            break
        inside = event.n in span or (
            isinstance(event, Corrected) and (event.subject in places or event.subject in span)
        )
        if (inside or not wanted.chapter) and test.passes_line(event):
            entries.append(_audited(event, event.n in live, standing.get(event.n)))
    return entries[::-1]


def _in_chapter(timeline: Timeline, wanted: Filter) -> Iterator[Action]:
    if not (chapter := wanted.chapter):
        return timeline.backwards()
    if "turn" in chapter:
        chapter = replace(wanted, fight=wanted.fight or LATEST).chapter
    placed = list(in_chapters(reversed(list(timeline.backwards()))))
    for name, number in chapter.items():
        if number == LATEST:
            number = max((getattr(each, name) or 0 for _, each in placed), default=0)
        placed = [(action, each) for action, each in placed if getattr(each, name) == number]
    return (action for action, _ in reversed(placed))


class _Test:
    def __init__(self, timeline: Timeline, language: Language, wanted: Filter) -> None:
        self._who = wanted.character and WHO.read(wanted.character, timeline.state)
        self._text = (wanted.text or "").casefold()
        self._verbs = wanted.kind and _verbs_of_kind(wanted.kind, language)

    def passes_action(self, action: Action) -> bool:
        verbs = [action.command.verb, *(rider.command.verb for rider in action.riders)]
        return self._passes(verbs, [action], f"{action.line}\n{action.text}\n{action.command.why}")

    def passes_line(self, event: Line) -> bool:
        if isinstance(event, Played):
            return self.passes_action(event.action)
        revised = list(event.revised) if isinstance(event, Corrected) else []
        return self._passes([_kind_of(event)], revised, f"{event.line}\n{event.text}")

    def _passes(self, verbs: list[str], actions: list[Action], text: str) -> bool:
        return (
            (not self._verbs or any(verb in self._verbs for verb in verbs))
            and (not self._who or any(self._who in action.people for action in actions))
            and self._text in text.casefold()
        )


def _verbs_of_kind(kind: str, language: Language) -> set[str]:
    """A verb, its alias, or the first word of several, such as `mission`."""
    verbs = {
        verb for verb, model in language.verbs.items() if key(kind) in map(key, (verb, verb.split()[0], *model.aliases))
    }
    if not verbs:
        way_out = did_you_mean(kind, language.verbs, "give a verb, such as attack")
        raise Refused("unknown_verb", f"“{shortened(kind)}” is no kind of line; {way_out}")
    return verbs


def _kind_of(event: Corrected | Moved) -> str:
    return event.verb if isinstance(event, Corrected) else event.topic.partition(".")[0]


def _entry(action: Action, marks: list[str]) -> Entry:
    return Entry(
        n=action.n,
        kind=action.command.verb,
        line=action.line,
        text=action.text,
        lines=list(action.lines),
        marks=marks + ["secret"] * action.command.secret,
        why=action.command.why,
        warnings=list(action.warnings),
    )


def _audited(event: Line, live: bool, now: Action | None) -> Entry:
    if isinstance(event, Played):
        fate = "undone" if not live else "retracted" if now is None else "replaced" if now != event.action else ""
        return _entry(event.action, [fate] * bool(fate))
    marks = ["undone"] * (isinstance(event, Corrected) and not live) + ["secret"] * event.secret
    return Entry(
        n=event.n,
        kind=_kind_of(event),
        line=event.line,
        text=event.text,
        lines=[event.text],
        marks=marks,
        why=event.why,
        warnings=[],
    )
