"""What the rules allow just now, found by trying each line and writing none."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.game.commands import Command, Correction, Verb
from campaign.game.refusal import Refused
from campaign.game.words import typed
from campaign.history.play import play
from campaign.language.parser import Language
from campaign.language.syntax import syntax_of
from campaign.views.questions import Desk

_ENDINGS = ("mission complete", "mission fail")
_BARE_EQUIPMENT = ("wear", "wield", "define weapon")


@dataclass(frozen=True)
class Offer:
    line: str
    text: str
    """What the line would say."""


def debrief(desk: Desk) -> dict[str, list[Offer]]:
    """The ways to end a running mission, under its title; or else, by survivor, each way in which they may grow."""
    state = desk.timeline.state
    if state.mission:
        return {state.mission.title: [offer for line in _ENDINGS for offer in _tried(line, desk)]}
    growth = [
        (model.verb, choice)
        for model in _growth_verbs(desk)
        for choice in syntax_of(model).arguments[1].part.reader.choices(state)
    ]
    return {
        each.name: [
            offer for verb, choice in growth for offer in _tried(f"{verb} {typed(each.name)} {typed(choice)}", desk)
        ]
        for each in state.stage.values()
        if each.pc and not each.dead
    }


def equipment_verbs(language: Language) -> list[str]:
    """The heading that holds `wield`, unless the game has too little equipment for a heading of its own."""
    headings = [[model.verb for model in models] for models in language.headings.values()]
    verbs = next((verbs for verbs in headings if "wield" in verbs), [])
    return [verb for verb in verbs if "pc" not in verbs or verb in _BARE_EQUIPMENT]


def _growth_verbs(desk: Desk) -> Iterator[type[Verb]]:
    """Those that stand under one heading with a mission's end, and take a character and a choice but no dice."""
    headings = desk.language.headings.values()
    for model in next(models for models in headings if any(each.verb in _ENDINGS for each in models)):
        people = [slot.names_people for slot in syntax_of(model).arguments[:2]]
        is_action = issubclass(model, Command) and not issubclass(model, Correction)
        if is_action and people == [True, False] and not model.dice_help:
            yield model


def _tried(line: str, desk: Desk) -> list[Offer]:
    try:
        action = play(desk.language.parse(line, desk.timeline.state), desk.timeline, desk.language, 0).action
    except Refused:
        return []
    return [Offer(line, action.text)] if action and not action.warnings else []
