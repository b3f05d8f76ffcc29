"""The Python interface. The program, the dashboard and the widgets all work through it."""

from pathlib import Path

from campaign.api.asking import Asking
from campaign.api.base import FilePath
from campaign.api.keeping import Keeping, first_event
from campaign.api.looking import Looking
from campaign.api.playing import Playing
from campaign.api.prompting import Prompting
from campaign.rules import load_rules
from campaign.store.file import CampaignFile


class Campaign(Keeping, Asking, Prompting, Looking, Playing):
    """An open campaign, from `create` or `open`. Threads may share it."""


def create(path: FilePath, rules: str = "codex", seed: int | None = None) -> Campaign:
    """Make a new campaign file. The same seed and the same lines give the same dice."""
    return Campaign(CampaignFile.create(Path(path).expanduser(), first_event(load_rules(rules).name, seed)))


def open(path: FilePath) -> Campaign:
    """Open a campaign file. Any number of programs may have it open at once."""
    return Campaign(CampaignFile(Path(path).expanduser()))
