"""Finding an action by its number, and saying why when it is not there."""

from collections.abc import Iterator

from campaign.game.action import Action
from campaign.game.facts import evolve
from campaign.game.refusal import Refused
from campaign.game.state import AnyState
from campaign.history.events import Corrected, Line, Moved, Version
from campaign.history.timeline import Cut, Timeline


def line_numbered(timeline: Timeline, n: int) -> Line:
    if not 1 <= n <= timeline.newest:
        newest = f"the newest is #{timeline.newest}" if timeline.newest else "nothing has been played yet"
        raise Refused("history", f"There is no line #{n}; {newest}.")
    return timeline.line(n)


def cut_at(timeline: Timeline, n: int, *, riders: bool = False) -> Cut:
    """The story from action `n` on. With `riders`, a re-roll's number finds the action that it rides on."""
    event = line_numbered(timeline, n)
    if isinstance(event, Moved):
        raise Refused("history", f"#{n} is `{event.line}`, which is no action; `log` shows their numbers.")
    if isinstance(event, Corrected) and event.subject != n:
        is_rider = any(action.rider(n) for action in event.revised)
        if not (riders and is_rider):
            raise Refused("history", f"#{n} is a correction, not an action; name #{event.subject} instead.")
    if cut := timeline.cut_before(lambda action: action.n == n or action.rider(n) is not None):
        return cut
    raise Refused("history", f"#{n} is not part of the story: {fate_of(timeline, n)}; `why {n}` shows it.")


def state_after(timeline: Timeline, n: int) -> AnyState:
    """The story as corrected, just after action `n`."""
    cut = cut_at(timeline, n)
    return evolve(cut.state, cut.actions[0].facts)


def state_as_of(timeline: Timeline, n: int) -> AnyState:
    """What the table saw when line `n` was the newest."""
    return timeline.state_of(line_numbered(timeline, n).head if n else 0)


def fate_of(timeline: Timeline, n: int) -> str:
    """What became of an action or a re-roll that is no longer in the story."""
    taker = None
    for event in timeline.ancestry(timeline.head):
        if event.n < n:
            break
        if isinstance(event, Corrected) and n in event.removed:
            taker = event
        if event.n == n and taker:
            return f"#{taker.n} (`{taker.line}`) took it out"
    return "it was undone"


def versions_of(timeline: Timeline, n: int) -> Iterator[tuple[Version, Action | None]]:
    """Every line that made, changed or removed action `n`, undone or not, with what it left of it."""
    for number in range(n, timeline.newest + 1):
        event = timeline.line(number)
        if isinstance(event, Corrected):
            revision = next((action for action in event.revised if action.n == n), None)
            if revision or n in event.removed:
                yield event, revision
        elif number == n and not isinstance(event, Moved):
            yield event, event.action
