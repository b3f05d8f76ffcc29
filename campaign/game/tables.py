"""A game's tables, which are TOML files."""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any


def tables_beside(module_file: str) -> Callable[[str], dict[str, Any]]:
    """Gives the tables in that module's folder by name, reading each on first use."""

    @cache
    def table(name: str) -> dict[str, Any]:
        return tomllib.loads(Path(module_file).with_name(f"{name}.toml").read_text(encoding="utf-8"))

    return table
