"""Running one read-only statement, within limits."""

from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

import duckdb

from campaign.analytics.report import Report
from campaign.game.refusal import Refused, did_you_mean

SECONDS = 30
ROWS = 1_000_000
SETTINGS: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "memory_limit": "1GB",
    "temp_directory": "",
}
_READING = ("SELECT", "EXPLAIN", "MULTI")
_COLUMNS = """
    SELECT table_name, column_name, data_type FROM information_schema.columns
    WHERE table_catalog = 'memory' AND table_schema = 'main' ORDER BY table_name, ordinal_position
"""


def lock_down(connection: duckdb.DuckDBPyConnection) -> None:
    """From now on the connection reaches no file and no network, and its limits cannot be lifted."""
    connection.execute(f"SET max_execution_time = {SECONDS * 1000}")
    connection.execute("SET enable_external_access = false; SET lock_configuration = true")


def columns_by_table(connection: duckdb.DuckDBPyConnection) -> dict[str, list[tuple[str, str]]]:
    """The documented tables, each with the name and type of its columns."""
    tables: dict[str, list[tuple[str, str]]] = {}
    for table, column, kind in connection.execute(_COLUMNS).fetchall():
        tables.setdefault(table, []).append((column, kind))
    return tables


def run_query(connection: duckdb.DuckDBPyConnection, query: str) -> Report:
    try:
        statements = connection.extract_statements(query)
        if len(statements) != 1 or statements[0].type.name not in _READING:
            raise Refused("syntax", "The history can only be read; give one SELECT statement.")
        # `WITH … DELETE` passes for a SELECT, so the transaction has the last word.
        connection.execute("BEGIN TRANSACTION READ ONLY")
        try:
            cursor = connection.execute(query)
            columns, rows = (_distinct([column[0] for column in cursor.description]), cursor.fetchmany(ROWS + 1))
        finally:
            connection.execute("ROLLBACK")
    except duckdb.Error as error:
        raise _explained(error, connection) from error
    if len(rows) > ROWS:
        raise Refused("limit", f"That gives over {ROWS:,} rows; add a LIMIT.")
    return Report("", columns, [dict(zip(columns, map(_plain, row), strict=True)) for row in rows])


def _explained(error: duckdb.Error, connection: duckdb.DuckDBPyConnection) -> Refused:
    cause = str(error).partition("\n")[0].partition("Error: ")[2].rstrip(".!") or str(error)
    if isinstance(error, duckdb.OutOfMemoryException | duckdb.InterruptException):
        return Refused("limit", f"A query may take {SECONDS} s and {SETTINGS['memory_limit']}; ask for less.")
    listing = "SELECT DISTINCT table_name FROM information_schema.tables WHERE table_schema = 'main' ORDER BY 1"
    tables = [name for (name,) in connection.execute(listing).fetchall()]
    missing = cause.partition("Table with name ")[2].partition(" ")[0]
    way_out = did_you_mean(missing, tables, f"the tables are {', '.join(tables)}")
    return Refused("syntax", f"{cause}; {way_out}")


def _distinct(columns: list[str]) -> list[str]:
    """Rows are dicts, so a repeated column needs a name of its own."""
    return [
        f"{name}_{columns[:place].count(name)}" if name in columns[:place] else name
        for place, name in enumerate(columns)
    ]


def _plain(value: Any) -> Any:
    """A value that JSON can hold."""
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, dict):
        return {str(name): _plain(each) for name, each in value.items()}
    if isinstance(value, Decimal):
        return float(value)
    return str(value) if isinstance(value, date | time | timedelta | UUID | bytes) else value
