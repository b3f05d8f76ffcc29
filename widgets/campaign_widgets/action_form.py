"""Playing a line: typed at a prompt, or filled in on a form."""

from campaign import Campaign
from campaign_widgets.controls import Screen, dropdown, offer, row
from campaign_widgets.fields import Fields
from campaign_widgets.markup import tag
from campaign_widgets.panel import Panel
from campaign_widgets.prompt import Prompt


class ActionForm(Panel):
    """A prompt with undo and redo, and a form for any verb. The form writes its line into the prompt."""

    def __init__(self, game: Campaign) -> None:
        super().__init__(game)
        self.prompt = Prompt("Type a line, or help", lambda: self.act(self._play))
        self.go = self.button("Play", self._play, main=True)
        self.undo = self.button("Undo", lambda: self.play("undo"))
        self.redo = self.button("Redo", lambda: self.play("redo"))
        self.topic = dropdown("Form", list(game.verbs))
        self.verb = dropdown("", width="150px")
        self.summary, self.odds = Screen(), Screen()
        self.fields = Fields(lambda: self.act(self._write_line))
        self.on_change(self._choose_verb, self.topic, self.verb)
        self.prompt.observe(lambda _: self.refresh(), "value")
        self.start(
            row(self.prompt, self.go, self.undo, self.redo),
            self.odds,
            self.notice,
            row(self.topic, self.verb, self.summary),
            self.fields,
        )

    def draw(self) -> None:
        offer(self.verb, [(verb, verb) for verb in self.game.verbs[self.topic.value]])
        form = self.game.form(self.verb.value)
        self.summary.show(tag("div.dim", form.summary, style="padding-left: 8px"))
        self.fields.show(form)
        self._show_odds()

    def _choose_verb(self) -> None:
        self.draw()
        self._write_line()

    def _write_line(self) -> None:
        self.prompt.value = self.game.form(self.verb.value).line(self.fields.values)

    def _show_odds(self) -> None:
        hint = self.game.hint(self.prompt.value)
        said = [hint.text, hint.warning] if hint.kind == "odds" else []
        self.odds.show(tag("div.dim", each) for each in said if each)

    def _play(self) -> None:
        if line := self.prompt.value.strip():
            self.play(line)
            self.prompt.value = ""
            self.fields.clear()
