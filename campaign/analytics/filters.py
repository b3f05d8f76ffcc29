"""What a report or a recap is cut down to."""

from dataclasses import dataclass

from campaign.game.record import Id
from campaign.game.refusal import Refused
from campaign.game.words import counted, key, shortened

_LATEST = -1
_SIDES = {"pc": "pc", "pcs": "pc", "party": "pc", "npc": "npc", "npcs": "npc", "foes": "npc"}


@dataclass(frozen=True)
class Filters:
    who: Id | None = None
    side: str | None = None
    session: int | None = None
    mission: int | None = None


def side_named(text: str) -> str:
    if key(text) not in _SIDES:
        raise Refused("name", f"There is no side “{shortened(text)}”; choose pc or npc.")
    return _SIDES[key(text)]


def one_of(count: int, noun: str, number: int | None) -> int | None:
    """The number of a session or a mission, of which there have been `count`. −1 is the latest."""
    if number is None:
        return None
    if number == _LATEST:
        return count
    if not 1 <= number <= count:
        way_out = f"choose from 1 to {count}, or -1 for the latest" if count else f"begin one with `{noun} start`"
        raise Refused("name", f"There is no {noun} {number} in a story of {counted(count, noun)}; {way_out}.")
    return number
