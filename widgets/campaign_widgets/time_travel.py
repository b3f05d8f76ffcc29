"""The table as it stood at any moment."""

from typing import Any

import ipywidgets

from campaign import Campaign
from campaign.views.story import LATEST, Entry
from campaign_widgets import render
from campaign_widgets.controls import Screen, dropdown, row
from campaign_widgets.markup import tag
from campaign_widgets.panel import Panel

_STEP_MILLISECONDS = 1200
_AS_SEEN = "As the table saw it"
_STRETCHES: dict[str, dict[str, Any]] = {
    "The whole story": {},
    "The latest fight": {"fight": LATEST},
    "The latest session": {"session": LATEST},
    "The latest mission": {"mission": LATEST},
}


class TimeTravel(Panel):
    """A slider over the story, with a play button. It only looks: nothing is undone."""

    def __init__(self, game: Campaign) -> None:
        super().__init__(game)
        self._entries: list[Entry] = []
        self.stretch = dropdown("", list(_STRETCHES))
        self.version = dropdown("", ["As corrected", _AS_SEEN])
        self.slider = ipywidgets.IntSlider(max=0, readout=False, layout={"flex": "1 1 200px"})
        self.player = ipywidgets.Play(max=0, interval=_STEP_MILLISECONDS, show_repeat=False)
        ipywidgets.link((self.slider, "value"), (self.player, "value"))
        self.back = self.button("‹", lambda: self._step(-1))
        self.forward = self.button("›", lambda: self._step(1))
        self.moment = Screen()
        self.on_change(self._show_moment, self.slider)
        self.on_change(self._start_over, self.stretch, self.version)
        controls = row(self.player, self.back, self.slider, self.forward, self.stretch, self.version)
        self.start(controls, self.notice, self.moment)

    def draw(self) -> None:
        """At the end it moves on with the story. Anywhere else it stays on its line."""
        place = self.slider.value
        stay_on = self._entries[place].n if place < len(self._entries) - 1 else None
        if not self._extended():
            self._load()
        self._fit_slider()
        numbers = [entry.n for entry in self._entries]
        last = self.slider.max
        self.slider.value = last if stay_on is None else numbers.index(stay_on) if stay_on in numbers else place
        self._show_moment()

    def _load(self) -> None:
        self._entries = self.game.log(audit=self.version.value == _AS_SEEN, **_STRETCHES[self.stretch.value])

    def _extended(self) -> bool:
        """Spares reading a long story again, when all that is new is actions at its end."""
        if not self._entries or _STRETCHES[self.stretch.value] or self.version.value == _AS_SEEN:
            return False
        numbers = list(range(self._entries[-1].n, self.game.newest + 1))
        tail = self.game.log(last=len(numbers))
        if [entry.n for entry in tail] != numbers:
            return False
        self._entries[-1:] = tail
        return True

    def _fit_slider(self) -> None:
        self.player.max = self.slider.max = max(len(self._entries) - 1, 0)

    def _start_over(self) -> None:
        self._load()
        self._fit_slider()
        self.slider.value = 0
        self._show_moment()

    def _step(self, by: int) -> None:
        self.slider.value += by
        self._show_moment()

    def _show_moment(self) -> None:
        if not self._entries:
            self.moment.show(tag("div.dim", "Nothing has been played here yet."))
            return
        entry = self._entries[self.slider.value]
        at, as_of = (None, entry.n) if self.version.value == _AS_SEEN else (entry.n, None)
        table = self.game.table(at=at, as_of=as_of, fold_mobs=False)
        place = tag("div.dim", f"{self.slider.value + 1} of {len(self._entries)}")
        self.moment.show(tag("div.box", place, render.story([entry])), render.party(table))
