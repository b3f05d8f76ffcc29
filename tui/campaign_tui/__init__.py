"""The terminal dashboard. It shows what `campaign` gives it, and holds no rules."""

from campaign_tui.app import Dashboard

__all__ = ["Dashboard"]
