"""The game's tables, read on first use."""

from campaign.game.tables import tables_beside

table = tables_beside(__file__)
