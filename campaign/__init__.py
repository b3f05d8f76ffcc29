"""A campaign manager for tabletop game masters. What is exported here is the stable Python interface."""

from campaign.analytics.report import Report
from campaign.api import Campaign, create, open
from campaign.game.refusal import CampaignError, Conflict, FileError, Refused
from campaign.views.result import Result

__version__ = "0.1.0"
__all__ = ["Campaign", "CampaignError", "Conflict", "FileError", "Refused", "Report", "Result", "create", "open"]
