"""A box for a line, which Enter sends."""

from collections.abc import Callable
from threading import Timer
from typing import Any

import ipywidgets

from campaign_widgets.watch import LOCK

_GRACE_SECONDS = 0.5


class Prompt(ipywidgets.Text):  # type: ignore[misc]
    """The browser reports Enter first, and then the text if it has changed.

    So Enter waits a moment for the text. New text alone sends nothing, as leaving the box reports that too.
    Reporting every key would be worse: those reports are throttled, and Enter can overtake the last of them.
    """

    def __init__(self, placeholder: str, entered: Callable[[], None]) -> None:
        super().__init__(placeholder=placeholder, continuous_update=False, layout={"flex": "1 1 300px"})
        self.add_class("cw-prompt")
        self._entered = entered
        self._waiting: Timer | None = None
        self.on_msg(self._heard)
        self.observe(lambda _: self._send_if_entered(), "value")

    def _heard(self, _: Any, content: dict[str, Any], __: Any) -> None:
        with LOCK:
            if content.get("event") == "submit" and not self._waiting:
                self._waiting = Timer(_GRACE_SECONDS, self._send_if_entered)
                self._waiting.start()

    def _send_if_entered(self) -> None:
        with LOCK:
            if self._waiting:
                self._waiting.cancel()
                self._waiting = None
                self._entered()
