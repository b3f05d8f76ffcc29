"""Where a what-if branches off."""

from campaign.history.finding import standing_lines
from campaign.history.timeline import Timeline


def last_line_needed(timeline: Timeline, n: int) -> int:
    """How much of the log makes the story, as corrected, up to action `n`.

    That is `n` itself, unless a later correction reaches back to it or before it.
    """
    return max(event.n for event in standing_lines(timeline, n))
