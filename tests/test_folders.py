import json

import pytest

from wrg import InputError
from wrg.folders import FolderFormat

KIND = FolderFormat("thing", 2, "wrg make")


def write(path, content=b"one"):
    with KIND.write(path, {"size": 1}) as folder:
        (folder / "data").write_bytes(content)


def read(path):
    with KIND.read(path) as (folder, settings):
        return (folder / "data").read_bytes(), settings["size"]


def test_an_error_leaves_the_earlier_folder(tmp_path):
    write(tmp_path / "f")
    with pytest.raises(KeyboardInterrupt), KIND.write(tmp_path / "f", {}) as folder:
        (folder / "data").write_bytes(b"two")
        raise KeyboardInterrupt
    assert read(tmp_path / "f") == (b"one", 1)
    assert [path.name for path in tmp_path.iterdir()] == ["f"]


def test_a_kill_between_the_renames_loses_nothing(tmp_path):
    write(tmp_path / "f")
    (tmp_path / "f").rename(tmp_path / ".f.wrg-old")
    assert read(tmp_path / "f") == (b"one", 1)


def test_replacing_keeps_what_the_user_added(tmp_path):
    write(tmp_path / "f")
    (tmp_path / "f/notes").mkdir()
    (tmp_path / "f/notes/a.txt").write_text("mine")
    write(tmp_path / "f", b"two")
    assert read(tmp_path / "f")[0] == b"two" and (tmp_path / "f/notes/a.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["notes.txt", "settings.json"])
def test_a_foreign_folder_or_file_is_never_replaced(tmp_path, name):
    (tmp_path / name).write_text("{}")
    for target in (tmp_path, tmp_path / name):
        with pytest.raises(InputError, match="did not make it"):
            write(target)
    assert (tmp_path / name).read_text() == "{}"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 3}, "version is 3.*upgrade"),
        ({"format": "other"}, "it is a other folder"),
        ({"files": None}, "settings.json: it is damaged"),
        ({"files": {"data": "0"}}, "data: it is missing or damaged.*wrg make"),
    ],
)
def test_damage_is_named(tmp_path, change, message):
    write(tmp_path / "f")
    path = tmp_path / "f/settings.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(InputError, match=message):
        read(tmp_path / "f")
