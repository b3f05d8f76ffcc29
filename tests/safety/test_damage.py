"""Damage is never read silently, and all before it can be saved."""

import json
import random
import sqlite3
import sys
import zlib
from contextlib import closing
from hashlib import sha256

import pytest

import campaign
from campaign import salvage, verify
from tests.table import program

LINES = ["pc Wren", *(f"note entry-{n:03} " + "long " * 900 * (n % 40 == 0) + "end" for n in range(2, 111))]


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    with campaign.create(tmp_path_factory.mktemp("sound") / "sound.campaign", seed=1) as game:
        game.run("\n".join(LINES))
    return game.path.read_bytes()


@pytest.fixture
def path(tmp_path, sound):
    (tmp_path / "game.campaign").write_bytes(sound)
    return tmp_path / "game.campaign"


def flipped(data, at, bits=1):
    return data[:at] + bytes([data[at] ^ bits]) + data[at + 1 :]


def execute(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def forge(path, n, change, topic="action.v1"):
    """Change a line and give it a right hash, as docs/file-format.md describes."""
    [(state,)] = execute(path, "SELECT state FROM stored_events WHERE originator_version = ?", n)
    body = change(state[43:])
    state = b'{"hash":"%s",%s' % (sha256(f"{topic}|{n}|".encode() + body).hexdigest()[:32].encode(), body)
    execute(path, "UPDATE stored_events SET state = ?, topic = ? WHERE originator_version = ?", state, topic, n)


def salvaged(path):
    before, new = path.read_bytes(), path.with_name("saved.campaign")
    with salvage(path, new) as game:
        lines = [entry.line for entry in game.log()]
    assert path.read_bytes() == before
    assert verify(new).ok
    new.unlink()
    return lines


def test_a_sound_file_passes(path):
    verdict = verify(path)
    assert (verdict.ok, verdict.sound, verdict.first_bad) == (True, 110, None)


@pytest.mark.parametrize("n", [2, 40, 57, 110])
def test_a_flipped_byte_names_its_line_and_all_before_it_is_saved(path, sound, n):
    path.write_bytes(flipped(sound, sound.rindex(b"entry-%03d" % n)))
    verdict = verify(path)
    assert (verdict.ok, verdict.sound, verdict.first_bad) == (False, n - 1, n)
    assert salvaged(path) == LINES[: n - 1]
    for read in (lambda game: game.log(), lambda game: game.export(path.with_name("log.jsonl"))):
        with pytest.raises(campaign.FileError, match=f"Line #{n} .* is damaged"), campaign.open(path) as game:
            read(game)


def test_a_flip_anywhere_is_reported_or_changes_nothing(path, sound):
    chance = random.Random(8)
    structure = [page + at for page in range(0, len(sound), 4096) for at in range(12)]
    places = [*chance.sample(range(100), 25), *chance.sample(range(3600, 4096), 20), *chance.sample(structure, 50)]
    reported = 0
    for at in [*places, *chance.sample(range(len(sound)), 35)]:
        path.write_bytes(flipped(sound, at, 1 << chance.randrange(8)))
        try:
            with campaign.open(path) as game:
                assert list(game.show()["characters"]) == ["Wren"]
                assert [entry.line for entry in game.log()] == LINES, at
        except campaign.FileError:
            reported += 1
            assert not is_passed(path), at
    assert reported > 40


def is_passed(path):
    try:
        return verify(path).ok
    except campaign.FileError:
        return False


@pytest.mark.parametrize("share", [0.3, 0.5, 0.8, 0.97])
def test_truncation_is_reported_and_the_lines_before_the_cut_are_saved(path, sound, share):
    kept = sound[: int(len(sound) * share) // 4096 * 4096]
    path.write_bytes(kept + sound[len(kept) :][:100])
    with pytest.raises(campaign.FileError, match="damaged"), campaign.open(path) as game:
        game.log()
    verdict, lines = verify(path), salvaged(path)
    assert not verdict.ok
    assert lines == LINES[: verdict.sound]
    # The first line that was not saved is not wholly in what is left. A long one lies on several pages.
    assert len(lines) > 5
    assert b"entry-%03d end" % (len(lines) + 1) not in kept


@pytest.mark.parametrize("page", [0, 1, 2])
def test_every_line_is_saved_from_a_file_without_its_header_its_root_or_its_index(path, sound, page):
    path.write_bytes(sound[: page * 4096] + bytes(4096) + sound[(page + 1) * 4096 :])
    assert not verify(path).ok
    assert salvaged(path) == LINES


def test_a_deleted_line_is_missed(path):
    execute(path, "DELETE FROM stored_events WHERE originator_version = 50")
    assert verify(path).first_bad == 50


def test_a_rewritten_line_breaks_the_chain(path):
    forge(path, 50, lambda body: body.replace(b"entry", b"other"))
    assert verify(path).first_bad == 51
    with campaign.open(path) as game, pytest.raises(campaign.FileError, match="Line #51"):
        game.log()


def test_a_line_that_is_its_own_parent_is_damage(path):
    forge(path, 110, lambda body: body.replace(b'"parent":109', b'"parent":110'))
    assert verify(path).first_bad == 110
    assert salvaged(path) == LINES[:109]


def test_what_a_file_names_is_never_imported(path):
    forge(path, 110, lambda body: body, topic="this:s")
    with pytest.raises(campaign.FileError, match="#110 was written by a newer release"), campaign.open(path) as game:
        game.show()
    assert "this" not in sys.modules


@pytest.mark.parametrize(
    "spoil", [lambda state: state[:-3], lambda state: zlib.compress(zlib.decompress(state).replace(b"Wren", b"Wran"))]
)
def test_a_bad_snapshot_is_reported_and_costs_no_line(path, spoil):
    [(state,)] = execute(path, "SELECT state FROM stored_snapshots WHERE originator_version = 100")
    execute(path, "UPDATE stored_snapshots SET state = ? WHERE originator_version = 100", spoil(state))
    verdict = verify(path)
    assert (verdict.ok, verdict.sound, verdict.first_bad) == (False, 110, None)
    assert "saved at line #100" in verdict.text
    assert salvaged(path) == LINES


def test_the_program_names_the_line_and_salvages(path, sound):
    path.write_bytes(flipped(sound, sound.rindex(b"entry-057")))
    checked = program("verify", path)
    assert (checked.returncode, checked.stdout, checked.stderr.count("\n")) == (1, "", 1)
    assert "Line #57" in checked.stderr
    assert program("verify", path, "--salvage", path.with_name("new")).returncode == 0
    assert json.loads(program("verify", path.with_name("new"), "--json").stdout)["sound"] == 56
