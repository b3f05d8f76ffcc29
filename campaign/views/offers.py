"""What the rules allow just now, found by trying each line and writing none."""

from dataclasses import dataclass
from itertools import dropwhile

from campaign.game.refusal import Refused
from campaign.game.words import key, typed
from campaign.history.play import play
from campaign.language.syntax import syntax_of
from campaign.views.questions import Desk

_ENDINGS = ("mission complete", "mission fail")


@dataclass(frozen=True)
class Offer:
    line: str
    text: str
    """What the line would say."""

    @property
    def gist(self) -> str:
        """What it comes to, if that is one thing, without the words that the line has already."""
        if "; " in self.text:
            return ""
        words = (self.text.partition(": ")[2] or self.text.rpartition(" · ")[2]).split()
        return " ".join(dropwhile(lambda word: key(word) in key(self.line), words))


def debrief(desk: Desk) -> dict[str, list[Offer]]:
    """The ways to end a running mission, under its title; or else, by survivor, each way in which they may grow."""
    state = desk.timeline.state
    if state.mission:
        return {state.mission.title: [offer for line in _ENDINGS for offer in _tried(line, desk)]}
    growth = [
        (model.verb, choice)
        for model in (desk.language.verbs[verb] for verb in desk.rules.growth)
        for choice in syntax_of(model).arguments[1].part.reader.choices(state)
    ]
    return {
        each.name: [
            offer for verb, choice in growth for offer in _tried(f"{verb} {typed(each.name)} {typed(choice)}", desk)
        ]
        for each in state.stage.values()
        if each.pc and not each.dead
    }


def _tried(line: str, desk: Desk) -> list[Offer]:
    try:
        action = play(desk.language.parse(line, desk.timeline.state), desk.timeline, desk.language, 0).action
    except Refused:
        return []
    return [Offer(line, action.text)] if action and not action.warnings else []
