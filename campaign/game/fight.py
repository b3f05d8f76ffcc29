"""The order of a fight."""

from dataclasses import dataclass

from campaign.game.record import Id


@dataclass(frozen=True)
class Go:
    """One place in the order: a character, or a mob that acts together."""

    members: tuple[Id, ...]
    initiative: int
    rank: int = 0
    """A higher rank goes first whatever the initiative, as when one side is surprised."""


@dataclass(frozen=True, kw_only=True)
class Fight:
    id: int
    """The action that started it."""
    turn: int = 1
    order: tuple[Go, ...] = ()
    up: Id | None = None
    """A member of the go that is up."""
    acted: frozenset[Id] = frozenset()
    left: frozenset[Id] = frozenset()
    """They keep their place, so that `next` still knows who comes after them."""

    def place_of(self, who: Id | None) -> int | None:
        return next((place for place, go in enumerate(self.order) if who in go.members), None)

    def go_of(self, who: Id | None) -> Go | None:
        place = self.place_of(who)
        return None if place is None else self.order[place]

    def includes(self, who: Id) -> bool:
        return who not in self.left and self.place_of(who) is not None

    @property
    def combatants(self) -> list[Id]:
        return [who for go in self.order for who in go.members if who not in self.left]
