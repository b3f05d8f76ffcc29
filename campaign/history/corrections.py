"""The verbs that change the past. They hold for every verb of every game."""

import re
from dataclasses import dataclass, replace
from typing import Annotated

from campaign.game.action import Action, Rider
from campaign.game.commands import Command, Correction, Rethrow
from campaign.game.decide import Decider, label_name
from campaign.game.dice import Called
from campaign.game.parts import Argument, Leftovers, Rest
from campaign.game.people import is_lone
from campaign.game.readers import ACTION_NUMBER
from campaign.game.refusal import Refused
from campaign.game.state import AnyState
from campaign.game.throws import MAIN, RollKey
from campaign.game.words import counted, either
from campaign.history.changes import KnockOn
from campaign.history.events import Corrected
from campaign.history.finding import cut_at
from campaign.history.outcome import Outcome
from campaign.history.rebase import Rebase, with_rider
from campaign.history.timeline import Cut, Timeline
from campaign.language.called import read_label
from campaign.language.parser import Language
from campaign.language.syntax import syntax_of
from campaign.language.tokens import QUOTED

_NO_TERMS = {"preview": False, "conflicts": None, "drop": (), "keep": ()}


@dataclass(frozen=True)
class Dispute:
    """One correction at work."""

    timeline: Timeline
    language: Language
    decider: Decider
    line: str
    terms: Correction

    @property
    def n(self) -> int:
        return self.decider.line

    def rebase(self, state: AnyState, called: Called | None = None, subject: int = 0) -> Rebase:
        return Rebase(replace(self.decider, called={subject: called or {}}), self.terms, state)

    def revise(self, cut: Cut, draft: Action, lead: str, called: Called | None = None, of: int = 0) -> Outcome:
        """Put a draft in the place of the cut's first action. `called` are dice for it, or for re-roll `of`."""
        rebase = self.rebase(cut.state, called, of or draft.n)
        action = rebase.replace(cut.actions[0], draft)
        rebase.carry(cut.actions[1:])
        return self.outcome(rebase.finish(), cut.actions[0], draft.n, f"{lead}: {action.text}", action)

    def outcome(
        self, knock_on: KnockOn, first: Action, subject: int, text: str, action: Action | None = None
    ) -> Outcome:
        """`first` is the earliest action that the correction can have touched."""
        open_conflicts = [conflict for conflict in knock_on.conflicts if not conflict.settled]
        if open_conflicts and not self.terms.preview:
            listed = "; ".join(f"#{each.n} `{each.line}` ({each.reason})" for each in open_conflicts)
            way_out = "add conflicts=drop or conflicts=keep, or settle each with drop=N and keep=N"
            if self.terms.conflicts or {each.n for each in open_conflicts} <= set(self.terms.keep):
                way_out = f"add drop={','.join(str(each.n) for each in open_conflicts)}"
            raise Refused("conflict", f"That conflicts with {listed}; {way_out}.", open_conflicts)
        had = {n for each in knock_on.revisions if each.before for n in _numbers(each.before)}
        has = {n for each in knock_on.revisions if each.after for n in _numbers(each.after)}
        event = Corrected(
            n=self.n,
            parent=self.timeline.head,
            line=self.line,
            verb=self.terms.verb,
            subject=subject,
            text=text,
            why=self.terms.why,
            secret=self.terms.secret or (action or first).command.secret,
            since=first.place[0],
            revised=tuple(each.after for each in knock_on.revisions if each.after),
            removed=tuple(sorted(had - has)),
        )
        return Outcome(event, knock_on.after, action, knock_on, self.terms.preview)


def _numbers(action: Action) -> list[int]:
    return [action.n, *(rider.n for rider in action.riders)]


class Amendment(Correction):
    def correct(self, dispute: Dispute) -> Outcome:
        raise NotImplementedError


class Fix(Amendment):
    """Change parts of an earlier action. Later play is decided again with the dice that it had.

    `key=value` replaces or adds a part, and `key=` clears it. `+N` replaces the modifiers and `@` the dice.
    """

    verb = "fix"
    examples = ("fix 12 target=Guard2", 'fix 12 @5,4 why="misread the die"', "fix 12 cover= preview")
    dice_help = "As on the action itself."

    secret: bool = False  # Not typed here, so that the word goes to the action.
    action: Annotated[int, Argument(ACTION_NUMBER, "The action's number, or a re-roll's")]
    parts: Annotated[tuple[str, ...], Leftovers("The action's own parts, each with its key")] = ()

    def correct(self, dispute: Dispute) -> Outcome:
        cut = cut_at(dispute.timeline, self.action, riders=True)
        old = cut.actions[0]
        if not self.parts:
            raise Refused("syntax", f"Say what to change in #{self.action} (`{old.line}`), as key=value or @dice.")
        if rider := old.rider(self.action):
            return self._fix_rider(dispute, cut, rider)
        try:
            command, called = dispute.language.amend(old.command, self.parts, cut.state)
        except Refused as refusal:
            raise refusal.within(f"In #{old.n}") from refusal
        draft = _with_command(old, command.resolve(cut.state, dispute.timeline.state))
        outcome = dispute.revise(cut, draft, f"Fixed #{old.n}", called)
        for rider in old.riders:
            if outcome.knock_on and (rider.roll.label in called or any("total=" in part for part in self.parts)):
                outcome.knock_on.notes.append(f"Re-roll #{rider.n} replaces that roll; fix or retract it too.")
        return outcome

    def _fix_rider(self, dispute: Dispute, cut: Cut, rider: Rider) -> Outcome:
        host = cut.actions[0]
        command, called = dispute.language.amend(rider.command, self.parts, cut.state)
        if command.action != host.n:
            raise Refused("syntax", f"A re-roll stays with its action; `retract {rider.n}` and make a new one.")
        roll = rider.roll
        if command.roll != rider.command.roll:
            roll = _chosen_roll(dispute, command, {}, host)
        draft = with_rider(host, rider.n, rider.model_copy(update={"command": command, "roll": roll, "kept": False}))
        return dispute.revise(cut, draft, f"Fixed re-roll #{rider.n} of #{host.n}", _as_main(called), rider.n)


def _with_command(action: Action, command: Command) -> Action:
    """Whoever takes another's place in an action takes over the dice that were thrown for them."""
    successors = {}
    for slot in syntax_of(type(command)).arguments:
        was, now = (getattr(each, slot.field) for each in (action.command, command))
        was, now = (each if isinstance(each, tuple) else (each,) for each in (was, now))
        if slot.names_people and is_lone(was) and is_lone(now):
            successors[was[0]] = now[0]
    riders = tuple(rider.model_copy(update={"roll": rider.roll.handed_over(successors)}) for rider in action.riders)
    return action.model_copy(update={"command": command, "dice": action.dice.handed_over(successors), "riders": riders})


class Retract(Amendment):
    """As if an action had not happened. Retracting a re-roll gives back its price and the earlier dice."""

    verb = "retract"
    examples = ("retract 12", "retract 12 keep=14")

    action: Annotated[int, Argument(ACTION_NUMBER, "The action's number, or a re-roll's")]

    def correct(self, dispute: Dispute) -> Outcome:
        cut = cut_at(dispute.timeline, self.action, riders=True)
        old = cut.actions[0]
        if old.rider(self.action):
            lead = f"Retracted re-roll #{self.action} of #{old.n}"
            return dispute.revise(cut, with_rider(old, self.action, None), lead)
        rebase = dispute.rebase(cut.state)
        rebase.remove(old)
        rebase.carry(cut.actions[1:])
        return dispute.outcome(rebase.finish(), old, old.n, f"Retracted #{old.n}: {old.line}")


class Insert(Amendment):
    """Put a forgotten action before another. The correction's own options stand before the colon."""

    verb = "insert"
    examples = ("insert 12: note The lights were out.", "insert 12 preview: roll 1d6")

    action: Annotated[int, Argument(ACTION_NUMBER, "The action that it goes before")]
    line: Annotated[str, Rest("The forgotten action", "LINE")]

    @classmethod
    def split(cls, text: str) -> tuple[str, str]:
        colon = next((found for found in re.finditer(f"{QUOTED}|:", text) if found[0] == ":"), None)
        if colon is None:
            raise Refused("syntax", "`insert` needs a colon before the forgotten action, as in `insert 12: LINE`.")
        return text[: colon.start()], text[colon.end() :]

    def correct(self, dispute: Dispute) -> Outcome:
        cut = cut_at(dispute.timeline, self.action)
        following = cut.actions[0]
        try:
            parsed = dispute.language.parse(self.line, cut.state)
        except Refused as refusal:
            if re.search(r"\s(preview|(conflicts|drop|keep)=\S+)$", self.line):
                raise Refused("syntax", "The options of `insert` stand before its colon; move them.") from refusal
            raise refusal.within(f"Before #{following.n}") from refusal
        if not isinstance(parsed.verb, Command) or isinstance(parsed.verb, Correction):
            raise Refused("syntax", f"`{parsed.verb.verb}` is no action, so it cannot be inserted; type it alone.")
        command = parsed.verb.resolve(cut.state, dispute.timeline.state)
        command = command.model_copy(update={"secret": command.secret or self.secret})
        draft = Action(n=dispute.n, before=following.place, line=parsed.line, command=command)
        rebase = dispute.rebase(cut.state, parsed.called, draft.n)
        action = rebase.replace(None, draft)
        rebase.carry(cut.actions)
        text = f"Inserted before #{following.n}: {action.text}"
        return dispute.outcome(rebase.finish(), action, action.n, text, action)


class Rewind(Amendment):
    """Retract every action after one. Corrections to earlier actions stay."""

    verb = "rewind"
    examples = ("rewind 12",)

    action: Annotated[int, Argument(ACTION_NUMBER, "The last action that stands")]

    def correct(self, dispute: Dispute) -> Outcome:
        cut = cut_at(dispute.timeline, self.action)
        if len(cut.actions) == 1:
            raise Refused("history", f"#{self.action} is the last action already; there is nothing to rewind.")
        rebase = dispute.rebase(cut.state)
        rebase.stand(cut.actions[0])
        for action in cut.actions[1:]:
            rebase.remove(action)
        text = f"Rewound to #{self.action}, retracting {counted(len(cut.actions) - 1, 'action')}"
        return dispute.outcome(rebase.finish(), cut.actions[1], self.action, text)


def rethrow(dispute: Dispute, command: Rethrow, called: Called) -> Outcome:
    """Attach a re-roll to the action whose roll it replaces."""
    timeline, payer = dispute.timeline, dispute.timeline.state.name(command.actor)
    if command.action is not None:
        cut = cut_at(timeline, command.action, riders=True)
    elif latest := timeline.cut_before(lambda action: bool(_rolls_meant(dispute, command, called, action))):
        cut = latest
    else:
        raise Refused("history", f"No such roll was made by or against {payer}; `log` shows the actions.")
    host = cut.actions[0]
    roll = _chosen_roll(dispute, command, called, host)
    stored = command.model_copy(update={**_NO_TERMS, "action": host.n, "number": dispute.n})
    draft = host.model_copy(update={"riders": (*host.riders, Rider(line=dispute.line, command=stored, roll=roll))})
    return dispute.revise(cut, draft, f"Re-rolled #{host.n}", _as_main(called), dispute.n)


def _rolls_meant(dispute: Dispute, command: Rethrow, called: Called, action: Action) -> list[RollKey]:
    """A label on the dice picks the roll as `roll=` does."""
    labels, nth = set(called) - {MAIN}, None
    if command.roll:
        label, colon, number = command.roll.rpartition(":")
        label, nth = (label, int(number)) if colon and re.fullmatch("[0-9]{1,9}", number) else (command.roll, None)
        labels = {read_label(label, dispute.language.purposes, dispute.timeline.state)}
    rolls = command.rolls_in(action.facts)
    if command.force and command.action is not None and not rolls:
        rolls = [throw.key for throw in action.throws]
    rolls = [roll for roll in rolls if not labels or roll.label in labels]
    return rolls if nth is None else rolls[nth - 1 : nth]


def _chosen_roll(dispute: Dispute, command: Rethrow, called: Called, action: Action) -> RollKey:
    if rolls := _rolls_meant(dispute, command, called, action):
        return rolls[-1]
    state = dispute.timeline.state
    labels = dict.fromkeys(f"roll={label_name(roll.label, state)}" for roll in command.rolls_in(action.facts))
    way_out = f"give {either(labels)}" if labels else "name another action"
    raise Refused("rule", f"#{action.n} has no such roll by or against {state.name(command.actor)}; {way_out}.")


def _as_main(called: Called) -> Called:
    if len(called) > 1:
        raise Refused("dice", "A re-roll replaces one roll; give one set of dice.")
    return {MAIN: next(iter(called.values()))} if called else {}
