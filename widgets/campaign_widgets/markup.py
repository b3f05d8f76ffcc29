"""HTML in which text stays text: whatever is not `Html` already is escaped."""

from collections.abc import Iterable
from html import escape
from pathlib import Path


class Html(str):
    """Markup that is safe as it stands."""


Content = str | Iterable["Content"]

STYLE = Html(f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>")


def joined(*content: Content) -> Html:
    return Html("".join(_escaped(each) if isinstance(each, str) else joined(*each) for each in content))


def tag(name: str, *content: Content, style: str = "") -> Html:
    """An element, named as in CSS: `td.number.up` is a cell with two classes."""
    element, *classes = filter(None, name.split("."))
    given = {"class": " ".join(f"cw-{each}" for each in classes), "style": style}
    attributes = "".join(f' {key}="{escape(value)}"' for key, value in given.items() if value)
    return Html(f"<{element}{attributes}>{joined(*content)}</{element}>")


def block(*content: Content) -> str:
    """The outermost element. Its classes keep MathJax from reading two prices as a formula."""
    inner = joined(*content)
    return f'<div class="cw tex2jax_ignore mathjax_ignore">{inner}</div>' if inner else ""


def page(*content: Content) -> str:
    """A cell's output, which has to bring its own styles."""
    return STYLE + block(*content)


def _escaped(text: str) -> str:
    return text if isinstance(text, Html) else escape(text)
