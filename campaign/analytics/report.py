"""The answer to a query."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Report:
    title: str
    columns: list[str]
    rows: list[dict[str, Any]]
