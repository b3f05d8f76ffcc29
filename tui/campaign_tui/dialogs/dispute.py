"""A correction before it is written: before and after side by side, and its conflicts to settle."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Footer, Static

from campaign import CampaignError, Conflict, Refused, Result
from campaign.game.words import counted
from campaign.views.disputes import Proposal, Verdict
from campaign.views.result import describe_differences
from campaign_tui.dialogs.dialog import Dialog
from campaign_tui.link import Link
from campaign_tui.messages import Drafted
from campaign_tui.parts.choices import Choices
from campaign_tui.parts.text import stacked, working, wrapped

_MOST_SHOWN = 300
_VERDICTS = {None: (" OPEN ", "$error"), "drop": (" DROP ", "$warning"), "keep": (" KEEP ", "$success")}


class KnockOns(Widget):
    """Life and death first, then the story, then the present."""

    def __init__(self, preview: Result) -> None:
        super().__init__()
        self.preview = preview

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return stacked(self._lines(self.size.width))

    def _lines(self, width: int) -> list[Content]:
        preview = self.preview
        fates = [
            Content.styled(
                f" {fate.character} {'LIVES' if fate.lives else 'DIES'} ",
                _badge("$success" if fate.lives else "$error"),
            )
            for fate in preview.fates or ()
        ]
        lines = [*fates, *[Content()] * bool(fates), *self._side_by_side(width)]
        notes = {
            "The present": describe_differences(preview.present or ()) or ["No character changes."],
            "Dice that had to be rolled": [f"#{each.n} {each.label} {each.faces}" for each in preview.new_dice or ()],
            "Warnings": preview.warnings,
        }
        for heading, texts in notes.items():
            lines += [Content(), Content.styled(heading, "bold $text-accent")] * bool(texts)
            lines += [working(piece) for text in texts for piece in wrapped(text, width)]
        return lines

    def _side_by_side(self, width: int) -> list[Content]:
        changes = self.preview.changes or []
        gutter = max((len(str(change.n)) for change in changes), default=1) + 2
        half = max(4, (width - gutter - 3) // 2)

        def row(number: str, before: Content, after: Content) -> Content:
            lead = Content.styled(number.ljust(gutter), "bold")
            return Content.assemble(lead, before.truncate(half, pad=True), (" │ ", "$faint"), after)

        def side(text: str | None, missing: str) -> list[Content]:
            if text is None:
                return [Content.styled(missing, "italic $faint")]
            return [working(piece) for piece in wrapped(text, half)]

        lines = [row("", Content.styled("Before", "bold $text-accent"), Content.styled("After", "bold $text-accent"))]
        for place, change in enumerate(changes[:_MOST_SHOWN]):
            before, after = side(change.before, "not there"), side(change.after, "gone")
            for line in range(max(len(before), len(after))):
                cells = [each[line] if line < len(each) else Content() for each in (before, after)]
                shown = row("" if line else f"#{change.n}", *cells).truncate(width, pad=True)
                lines.append(shown if place % 2 else shown.stylize("on $foreground 6%"))
        more = len(changes) - _MOST_SHOWN
        return lines + [Content(f"and {counted(more, 'more action')}")] * (more > 0)


class Dispute(Dialog[Result]):
    HELP = """
    Nothing has been written yet. This is what would come of the correction, with all later play decided again.

    A **conflict** is a later action that could no longer happen. *Drop* it and it never did; *keep* it and its
    rolls and damage stand as played. Once none is open, Enter commits exactly what you see.

    To leave the past alone, change just the present with `set`, or write a `note`.
    """
    BINDINGS = [
        Binding("enter", "commit", "Commit", priority=True),
        Binding("d", "settle('drop')", "Drop", tooltip="This conflict never happened"),
        Binding("k", "settle('keep')", "Keep", tooltip="This conflict stands as played"),
        Binding("D", "settle('drop', True)", "Drop every open conflict", show=False),
        Binding("K", "settle('keep', True)", "Keep every open conflict", show=False),
        Binding("s", "let_stand('set ')", "Set instead", tooltip="Let the story stand, and rule on the present"),
        Binding("n", "let_stand('note ')", "Note instead", tooltip="Let it all stand, with a note"),
        Binding("pagedown", "page(1)", "Scroll on", show=False, priority=True),
        Binding("pageup", "page(-1)", "Scroll back", show=False, priority=True),
    ]

    def __init__(self, link: Link, proposal: Proposal, preview: Result) -> None:
        super().__init__()
        self._link, self._proposal = link, proposal
        self._knock_ons, self._list = KnockOns(preview), Choices(id="conflicts")
        self._status = Static(id="status")

    @property
    def conflicts(self) -> list[Conflict]:
        return self._knock_ons.preview.conflicts or []

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog -full"):
            yield from (VerticalScroll(self._knock_ons), self._list, self._status)
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self._show(self._knock_ons.preview)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "settle" or bool(self.conflicts)

    async def action_settle(self, verdict: Verdict, all_open: bool = False) -> None:
        chosen = self._open() if all_open else [self._list.highlighted or 0]
        await self._try(self._proposal.settled([self.conflicts[place].n for place in chosen], verdict))

    async def action_commit(self) -> None:
        if self._open():
            self._say("Settle each open conflict first: d drops it, and k keeps it.", "bold $text-error")
            return
        try:
            self.close(await self._link.do(self._proposal.line, self._knock_ons.preview.expect))
        except CampaignError as error:
            if isinstance(error, Refused) and error.code == "stale" and await self._try(self._proposal):
                self._say("Another line came in meanwhile, so this is worked out afresh; look again.", "$text-warning")
            else:
                self._say(str(error), "bold $text-error")

    def action_let_stand(self, line: str) -> None:
        app = self.app
        while isinstance(app.screen, ModalScreen):
            app.pop_screen()
        app.post_message(Drafted(line))

    def action_page(self, step: int) -> None:
        view = self.query_one(VerticalScroll)
        view.scroll_relative(y=step * (view.size.height - 1), animate=False)

    async def _try(self, proposal: Proposal) -> bool:
        try:
            preview = await self._link.do(proposal.preview)
        except CampaignError as error:
            self._say(str(error), "bold $text-error")
            return False
        self._proposal = proposal
        self._show(preview)
        return True

    def _show(self, preview: Result) -> None:
        self._knock_ons.preview = preview
        self._knock_ons.refresh(layout=True)
        self.query_one(".dialog").border_title = Content(self._proposal.line)
        place, still_open = self._list.highlighted or 0, self._open()
        self._list.set_options(_conflict(each) for each in self.conflicts)
        self._list.display = bool(self.conflicts)
        self._list.border_title = f"Conflicts · {len(still_open)} open"
        if self.conflicts:
            self._list.highlighted = still_open[0] if still_open else min(place, len(self.conflicts) - 1)
        (self._list if self.conflicts else self.query_one(VerticalScroll)).focus()
        way_on = "An open conflict is shown as dropped." if still_open else "Enter commits this."
        self._say(f"Nothing is written yet. {way_on}", "$faint")
        self.refresh_bindings()

    def _open(self) -> list[int]:
        return [place for place, conflict in enumerate(self.conflicts) if conflict.settled is None]

    def _say(self, text: str, style: str) -> None:
        self._status.update(Content.styled(text, style))


def _badge(colour: str) -> str:
    return f"bold $background on {colour}"


def _conflict(conflict: Conflict) -> Content:
    word, colour = _VERDICTS[conflict.settled]
    return Content.assemble(
        (word, _badge(colour)), (f" #{conflict.n} {conflict.line}", "bold"), f" · {conflict.reason}"
    )
