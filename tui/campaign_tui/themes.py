"""The light and dark themes, and the memory of which one was chosen."""

from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path
from textual.theme import Theme

DARK = Theme(
    name="midnight",
    primary="#7aa2f7",
    secondary="#73daca",
    accent="#e0af68",
    warning="#ff9e64",
    error="#f7768e",
    success="#9ece6a",
    foreground="#d5dbf0",
    background="#14161f",
    surface="#1c1f2c",
    panel="#282c3f",
    variables={"faint": "#8a92b2", "footer-key-foreground": "#e0af68", "input-selection-background": "#7aa2f7 35%"},
)
LIGHT = Theme(
    name="parchment",
    primary="#2456a6",
    secondary="#0d7268",
    accent="#935a00",
    warning="#b04a00",
    error="#b81d3c",
    success="#3b7316",
    foreground="#2b2721",
    background="#faf6ec",
    surface="#f1ebdb",
    panel="#e3dbc5",
    dark=False,
    variables={"faint": "#6f6857", "footer-key-foreground": "#935a00", "input-selection-background": "#2456a6 25%"},
)


def chosen_theme() -> str:
    try:
        return _theme_file().read_text(encoding="utf-8").strip()
    except (OSError, ValueError):
        return ""


def remember_theme(name: str) -> None:
    with suppress(OSError):
        _theme_file().parent.mkdir(parents=True, exist_ok=True)
        _theme_file().write_text(name, encoding="utf-8")


def _theme_file() -> Path:
    return user_config_path("campaign", appauthor=False) / "theme"
