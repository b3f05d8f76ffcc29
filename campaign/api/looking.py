"""Looking at the present and the past."""

from collections.abc import Iterator
from typing import Any

from campaign.api.base import Opened
from campaign.game.refusal import Refused
from campaign.game.sheets import Section, Sheet
from campaign.views.audit import audit as audited
from campaign.views.outline import Heading, outline
from campaign.views.players import players_story
from campaign.views.replay import Step, replay
from campaign.views.search import Filter, filter_in
from campaign.views.state import character_data, character_named, state_data
from campaign.views.story import Entry, entry_of, story
from campaign.views.table import TableView, table_view
from campaign.views.why import Explanation, why


class Looking(Opened):
    def show(
        self,
        name: str | None = None,
        *,
        at: int | None = None,
        as_of: int | None = None,
        players: bool = False,
        stage_only: bool = False,
    ) -> dict[str, Any]:
        """The state, or one character's: now, just after action `at`, or as the table saw it `as_of` a line.

        `stage_only` leaves out the dead NPCs of past fights, who are most of a long campaign's characters.
        """
        with self._open() as session:
            state, rules = self._state(at, as_of), session.file.rules
            if name is None:
                return state_data(state, rules, players=players, stage_only=stage_only)
            return character_data(character_named(name, state, players=players), state, rules, players=players)

    def table(
        self, *, at: int | None = None, as_of: int | None = None, players: bool = False, fold_mobs: bool = True
    ) -> TableView:
        """The party and its foes at a glance."""
        with self._open() as session:
            return table_view(self._state(at, as_of), session.file.rules, players=players, fold_mobs=fold_mobs)

    def cast(self) -> dict[str, bool]:
        """Everyone on stage, the dead and the absent too, and whether each is a player character. Those come first."""
        with self._open():
            stage = self._state(None, None).stage.values()
            return {each.name: each.pc for each in sorted(stage, key=lambda each: (not each.pc, not each.present))}

    def sheet(self, name: str, *, at: int | None = None, as_of: int | None = None, players: bool = False) -> Sheet:
        """A character's full name and their sheet."""
        with self._open() as session:
            state = self._state(at, as_of)
            character = character_named(name, state, players=players)
            if players and not character.pc:
                return Sheet(character.name, [])
            return Sheet(character.name, session.file.rules.sheet(character, state))

    def log(
        self, *, audit: bool = False, last: int | None = None, players: bool = False, **filters: Any
    ) -> list[Entry]:
        """The story as corrected; with `audit`, every line ever written; with `players`, what they may read.

        The filters are `character`, `kind`, `text`, and the numbers `session`, `mission`, `fight` and `turn`,
        where −1 is the latest.
        """
        if audit and players:
            raise Refused("syntax", "The audit is not for the players' eyes; give one of `audit` and `players`.")
        told = players_story if players else audited if audit else story
        with self._open() as session:
            session.see()
            return told(session.timeline, session.language, Filter(**filters), last)

    def _entries(self, version: int) -> Iterator[Entry]:
        actions = self._session.timeline.backwards(version)
        while True:
            with self._open() as session:
                if (action := next(actions, None)) is None:
                    return
                entry = entry_of(action, session.timeline)
            yield entry

    def backwards(self) -> Iterator[Entry]:
        """The story as it stands now, last first. Each entry is read only when it is asked for."""
        with self._open() as session:
            session.see()
            return self._entries(session.timeline.head)

    def search(self, words: str) -> list[Entry]:
        """`log`, with its filters as people type them: `fight=2 character=Wren grenade`."""
        with self._open() as session:
            session.catch_up()
            return story(session.timeline, session.language, filter_in(words, session.timeline.state))

    def outline(self) -> list[Heading]:
        """The sessions, missions, fights and turns of the story, in order."""
        with self._open() as session:
            session.catch_up()
            return list(outline(session.timeline))

    def lists(self) -> dict[str, list[Section]]:
        """The game's tables, by topic. The first is the crib of modifiers."""
        with self._open() as session:
            session.catch_up()
            return session.file.rules.lists(session.timeline.state)

    def why(self, n: int) -> Explanation:
        """All about one line: its dice, its working, its effect and its versions."""
        with self._open() as session:
            session.catch_up()
            return why(session.timeline, session.file.rules, n)

    def replay(self, *, first: int | None = None, last: int | None = None, **filters: Any) -> list[Step]:
        """Actions with the game after each: those that `log` would give, or by default the latest fight."""
        with self._open() as session:
            session.catch_up()
            return list(replay(session.timeline, session.language, Filter(**filters), first, last))
