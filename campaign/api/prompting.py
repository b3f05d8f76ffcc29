"""Helping someone to write a line."""

from collections.abc import Mapping

from campaign.api.base import Opened
from campaign.game.sheets import Rating
from campaign.views.builder import Build, build
from campaign.views.forms import Form, form_for


class Prompting(Opened):
    @property
    def verbs(self) -> dict[str, list[str]]:
        """All that can be typed, under the headings that help shows."""
        return {heading: [each.verb for each in models] for heading, models in self._session.language.headings.items()}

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
