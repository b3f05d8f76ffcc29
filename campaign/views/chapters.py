"""In which session, mission, fight and turn each action was played."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from campaign.game.action import Action
from campaign.game.facts import Fact
from campaign.game.verbs.fights import FightEnded, FightStarted
from campaign.game.verbs.missions import MissionCompleted, MissionStarted
from campaign.game.verbs.sessions import SessionEnded, SessionStarted
from campaign.game.verbs.turns import TurnEnded


@dataclass(frozen=True)
class Chapter:
    """Each is counted from 1 through the story as corrected, and is None while none is running."""

    session: int | None = None
    mission: int | None = None
    fight: int | None = None
    turn: int | None = None


def in_chapters(story: Iterable[Action]) -> Iterator[tuple[Action, Chapter]]:
    """An action belongs to what it starts, and to what it ends."""
    running, counts = Chapter(), {"session": 0, "mission": 0, "fight": 0}
    for action in story:
        own = running
        for fact in action.facts:
            if started := _STARTS.get(type(fact)):
                counts[started] += 1
                number = {started: counts[started]} | ({"turn": 1} if started == "fight" else {})
                running, own = replace(running, **number), replace(own, **number)
            else:
                running = _after(running, fact)
        yield action, own


_STARTS: dict[type[Fact], str] = {SessionStarted: "session", MissionStarted: "mission", FightStarted: "fight"}


def _after(chapter: Chapter, fact: Fact) -> Chapter:
    match fact:
        case SessionEnded():
            return replace(chapter, session=None)
        case MissionCompleted():
            return replace(chapter, mission=None)
        case FightEnded():
            return replace(chapter, fight=None, turn=None)
        case TurnEnded() if chapter.turn:
            return replace(chapter, turn=chapter.turn + 1)
    return chapter
