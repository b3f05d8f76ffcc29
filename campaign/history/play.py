"""Deciding what one written line makes of the timeline."""

from campaign.game.action import Action
from campaign.game.commands import Command, Rethrow, Verb
from campaign.game.decide import Decider
from campaign.history.corrections import Amendment, Fix, Insert, Retract, Rewind
from campaign.history.dispute import Dispute
from campaign.history.events import Played
from campaign.history.outcome import Outcome
from campaign.history.rethrows import rethrow
from campaign.history.timeline import Timeline
from campaign.history.undo import Move, Redo, Undo, UndoTurn
from campaign.language.parser import Language, Parsed

CORRECTIONS: list[type[Verb]] = [Undo, UndoTurn, Redo, Fix, Retract, Insert, Rewind]


def play(parsed: Parsed[Verb], timeline: Timeline, language: Language, seed: int, *, joined: bool = False) -> Outcome:
    verb, n = parsed.verb, timeline.newest + 1
    if isinstance(verb, Move):
        return verb.move(timeline, parsed.line)
    if isinstance(verb, Amendment | Rethrow):
        dispute = Dispute(timeline, language, Decider(language.rules, seed, n), parsed.line, verb)
        return verb.correct(dispute) if isinstance(verb, Amendment) else rethrow(dispute, verb, parsed.called)
    assert isinstance(verb, Command)
    before = timeline.state
    draft = Action(n=n, line=parsed.line, command=verb.resolve(before, before))
    action, state = Decider(language.rules, seed, n, {n: parsed.called}).decide(draft, before)
    return Outcome(
        Played(n=n, parent=timeline.head, action=action, joined=joined and bool(timeline.head)), state, action
    )
