"""Reading only as far back as a session or a mission needs, so that last night's recap is quick in year ten."""

from dataclasses import replace

from campaign.game.action import Action
from campaign.game.state import AnyState
from campaign.game.verbs.sessions import SessionStarted
from campaign.history.finding import state_after
from campaign.history.timeline import Timeline
from campaign.views.chapters import Chapter, in_chapters, start_in


def story_since(timeline: Timeline, session: int | None, mission: int | None) -> list[tuple[Action, Chapter]]:
    """The story from far enough back to hold all of that session or mission, and the starts of what ran into it."""
    sessions, missions = timeline.state.sessions, timeline.state.missions
    actions, reached = [], False
    for action in timeline.backwards():
        actions.append(action)
        if start := start_in(action):
            is_session = isinstance(start, SessionStarted)
            reached |= sessions == session if is_session else missions == mission
            sessions, missions = sessions - is_session, missions - (not is_session)
            if reached and _is_idle(state_after(timeline, action.n), is_session):
                break

    def renumbered(chapter: Chapter) -> Chapter:
        session = chapter.session and chapter.session + sessions
        mission = chapter.mission and chapter.mission + missions
        return replace(chapter, session=session, mission=mission)

    return [(action, renumbered(chapter)) for action, chapter in in_chapters(reversed(actions))]


def _is_idle(state: AnyState, session_began: bool) -> bool:
    """Whether nothing is running but the session or mission that has just begun."""
    return not (state.fight or (state.mission if session_began else state.in_session))
