"""Where a what-if branches off."""

from campaign.history.events import Corrected
from campaign.history.finding import cut_at
from campaign.history.timeline import Timeline


def last_line_needed(timeline: Timeline, n: int) -> int:
    """How much of the log makes the story, as corrected, up to action `n`.

    That is `n` itself, unless a later correction reaches back to it or before it.
    """
    root = cut_at(timeline, n).actions[0].place[0]
    for event in timeline.ancestry(timeline.head):
        if event.n <= n:
            break
        if isinstance(event, Corrected) and event.since <= root:
            return event.n
    return n
