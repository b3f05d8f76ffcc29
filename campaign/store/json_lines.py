"""The whole log as JSON Lines: a heading, and then each record with its topic. See docs/file-format.md."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from eventsourcing.persistence import StoredEvent
from pydantic_core import from_json, to_json

from campaign.game.refusal import FileError
from campaign.store.database import FORMAT, check_format, reporting
from campaign.store.file import CampaignFile
from campaign.store.mapper import STREAM, Damaged, follows
from campaign.store.new_file import new_file

_KIND = "campaign-log"
_FIELDS = ("hash", "previous", "time", "event")


def write_export(file: CampaignFile, path: Path, *, overwrite: bool = False) -> None:
    newest = file.newest()
    with new_file(path, overwrite=overwrite) as draft, draft.open("wb") as out:
        out.write(to_json({"kind": _KIND, "format": FORMAT, "newest": newest}) + b"\n")
        for batch in file.records.batches(-1, newest):
            out.writelines(b'{"topic":%s,%s\n' % (to_json(each.topic), each.state[1:]) for each in batch)


def read_export(path: Path) -> Iterator[StoredEvent]:
    with reporting(path), path.open("rb") as file:
        rows = ((row, text) for row, text in enumerate(file, 1) if text.strip())
        newest = _newest(next(rows, (0, b""))[1], path)
        last, n = None, -1
        for n, (row, text) in enumerate(rows):
            record = _record(_object(text), n)
            if not follows(record, last):
                cause = f"Line #{n}, in row {row} of {path}, is missing, changed or cut short"
                raise Damaged(f"{cause}; export again, or use another copy.")
            yield (last := record)
        if n != newest:
            cause = f"{path} should end with line #{newest}, and ends before #{n + 1}"
            raise Damaged(f"{cause}; export again, or use another copy.")


def _newest(text: bytes, path: Path) -> int:
    match _object(text.removeprefix(BOM_UTF8)):
        case {"kind": kind, "format": int(version), **rest} if kind == _KIND:
            check_format(version, path)
            if isinstance(newest := rest.get("newest"), int) and newest >= 0:
                return newest
    raise FileError(f"{path} is not an exported campaign; name a file that `campaign export` made.")


def _record(fields: dict[str, Any], n: int) -> StoredEvent:
    # Written out again, so that spaces and escapes that another program added do not count as a change.
    return StoredEvent(STREAM, n, str(fields.get("topic")), to_json({name: fields.get(name) for name in _FIELDS}))


def _object(text: bytes) -> dict[str, Any]:
    try:
        value = from_json(text)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}
