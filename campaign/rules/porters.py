"""Each game's `roster.py` moves its characters in and out. It is imported only when that is asked for."""

from importlib import import_module

from campaign.game.porter import AnyPorter
from campaign.game.ruleset import AnyRules


def load_porter(rules: AnyRules) -> AnyPorter:
    porter: AnyPorter = import_module(f"campaign.rules.{rules.name}.roster").PORTER
    return porter
