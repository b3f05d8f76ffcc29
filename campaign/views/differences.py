"""How the characters differ between two states, in words."""

from collections.abc import Iterable
from typing import Any

from campaign.game.words import spoken
from campaign.history.changes import Difference


def describe_differences(differences: Iterable[Difference]) -> list[str]:
    by_character: dict[str, list[str]] = {}
    for each in differences:
        by_character.setdefault(each.character, []).append(_difference(each))
    return [f"{name}: {', '.join(each)}" for name, each in by_character.items()]


def _difference(difference: Difference) -> str:
    if difference.field == "on_stage":
        return "is in the story" if difference.after else "is out of the story"

    def shown(value: Any) -> str:
        if isinstance(value, list):
            return "/".join(map(str, value)) or "none"
        if isinstance(value, bool):
            return "yes" if value else "no"
        if difference.field == "status":
            return str(value).replace("_", " ")
        return "none" if value is None else str(value)

    group, dot, entry = difference.field.replace("_", " ").partition(".")
    name = f"{group} ({spoken(entry)})" if dot else group
    return f"{name} {shown(difference.before)} → {shown(difference.after)}"
