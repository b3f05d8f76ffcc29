"""Stepping through a stretch of the story, with the table as it stood at each step."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from campaign.game.facts import evolve
from campaign.game.refusal import Refused
from campaign.game.ruleset import AnyRules
from campaign.game.state import AnyState
from campaign.history.finding import action_at, cut_at
from campaign.history.timeline import Timeline
from campaign.language.parser import Language
from campaign.views.state import state_data
from campaign.views.story import LATEST, Entry, Filter, chosen, entry_of
from campaign.views.table import TableView, table_view


@dataclass(frozen=True)
class Step:
    """An action, and the game just after it."""

    entry: Entry
    _state: AnyState = field(repr=False)
    _rules: AnyRules = field(repr=False)

    @property
    def table(self) -> TableView:
        return table_view(self._state, self._rules, fold_mobs=False)

    def show(self) -> dict[str, Any]:
        return state_data(self._state, self._rules)

    def to_dict(self) -> dict[str, Any]:
        return {**self.entry.to_dict(), "state": self.show()}


def replay(
    timeline: Timeline, language: Language, wanted: Filter, first: int | None, last: int | None
) -> Iterator[Step]:
    """With no bounds at all, the latest fight, or else the whole story."""
    if wanted == Filter() and first is None and last is None:
        latest_fight = replace(wanted, fight=LATEST)
        wanted = latest_fight if any(chosen(timeline, language, latest_fight)) else wanted
    start = action_at(timeline, first)[1].position if first else ()
    end = action_at(timeline, last)[1].position if last else None
    actions = [each for each in chosen(timeline, language, wanted) if start <= each.position <= (end or each.position)]
    if not actions:
        raise Refused("history", "No action of the story fits that; `log` shows what there is.")
    numbers, cut = {action.n for action in actions}, cut_at(timeline, actions[-1].n)
    state = cut.state
    for action in cut.actions:
        state = evolve(state, action.facts)
        if action.n in numbers:
            yield Step(entry_of(action, timeline), state, language.rules)
        if action.n == actions[0].n:
            return
