"""Notebook widgets. They show what `campaign` gives them, and hold no rules."""

from campaign_widgets.dashboard import Dashboard

__all__ = ["Dashboard"]
