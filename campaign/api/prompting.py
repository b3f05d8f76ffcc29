"""Helping someone to write a line."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from campaign.api.base import Opened
from campaign.game.commands import Rethrow
from campaign.game.sheets import Rating
from campaign.language.completion import Completion
from campaign.views.builder import Build, build
from campaign.views.disputes import Proposal, proposal_of, reroll_line
from campaign.views.forms import Form, form_for
from campaign.views.hints import Hint, completion_of, hint_for
from campaign.views.offers import Offer, debrief
from campaign.views.questions import Desk

T = TypeVar("T")


class Prompting(Opened):
    @property
    def verbs(self) -> dict[str, list[str]]:
        """All that can be typed, under the headings that help shows."""
        return {heading: [each.verb for each in models] for heading, models in self._session.language.headings.items()}

    @property
    def equipment_verbs(self) -> list[str]:
        """Those that change what a character carries."""
        return list(self._session.file.rules.equipment)

    @property
    def has_rerolls(self) -> bool:
        return any(issubclass(model, Rethrow) for model in self._session.language.verbs.values())

    def form(self, verb: str) -> Form:
        """The fields of a verb, with what can be chosen for each now."""
        with self._open() as session:
            session.catch_up()
            return form_for(session.language.find(verb)[0], session.timeline.state)

    @property
    def ratings(self) -> list[Rating]:
        """What a character builder offers in this game."""
        return self._session.file.rules.ratings()

    def build(self, name: str, values: Mapping[str, int], more: str = "") -> Build:
        """What a `pc` line with these ratings, and any `more` words, would make. Nothing is written."""
        with self._open() as session:
            session.catch_up()
            return build(name, values, more, session.desk)

    def complete(self, text: str) -> Completion:
        """What may stand in place of the text's last word."""
        return self._at_desk(lambda desk: completion_of(text, desk))

    def hint(self, line: str) -> Hint:
        """The dice and odds of a line that is being typed, or its form, or what is wrong with it."""
        return self._at_desk(lambda desk: hint_for(line, desk))

    def propose(self, line: str) -> Proposal | None:
        """A correction, ready to be previewed and settled. None for any other line."""
        return self._at_desk(lambda desk: proposal_of(line, desk))

    def reroll_line(self, n: int) -> str | None:
        """The line that re-rolls action `n`, if it has a roll and the game has re-rolls."""
        return self._at_desk(lambda desk: reroll_line(n, desk))

    def debrief(self) -> dict[str, list[Offer]]:
        """The ways to end a running mission; or else, by survivor, each way in which they may grow."""
        return self._at_desk(debrief)

    def _at_desk(self, work: Callable[[Desk], T]) -> T:
        with self._open() as session:
            session.catch_up()
            return work(session.desk)
