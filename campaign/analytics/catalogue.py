"""The reports there are: a .sql file each, shared or a game's own."""

from pathlib import Path

from campaign.game.refusal import Refused, did_you_mean
from campaign.game.ruleset import AnyRules
from campaign.game.words import either, key, shortened

SQL = Path(__file__).parent / "sql"


def reports(rules: AnyRules) -> dict[str, Path]:
    folders = (rules.folder / "sql" / "reports", SQL / "reports")
    return {file.stem: file for folder in folders for file in sorted(folder.glob("*.sql"))}


def report_named(name: str, rules: AnyRules) -> tuple[str, str]:
    """Its title, which is the file's first comment, and its query."""
    known = reports(rules)
    if key(name) not in known:
        way_out = did_you_mean(name, known, f"choose {either(known)}")
        raise Refused("name", f"There is no report “{shortened(name)}”; {way_out}")
    query = known[key(name)].read_text(encoding="utf-8")
    return query.partition("\n")[0].removeprefix("-- "), query
