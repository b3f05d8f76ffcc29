"""The terminal dashboard. It shows what `campaign` gives it, and holds no rules."""

from campaign_tui.app import Dashboard
from campaign_tui.launcher import Launcher
from campaign_tui.players import PlayersScreen

__all__ = ["Dashboard", "Launcher", "PlayersScreen"]
