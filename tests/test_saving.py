import errno
import os
import threading
from hashlib import sha256
from pathlib import Path

import pytest

from bataille import BatailleError
from bataille.saving import (
    NotWrittenError,
    keeping,
    refuse_overwriting,
    replacing,
    showing_anyway,
    writable_file,
    write_folder,
)

RECORD = "ours.sha256"
FIRST = {"index.md": b"one\ntwo\n", "plot.png": b"\0\r\n\n", "old.md": b"old\n"}
SECOND = {"index.md": b"three\n", "plot.png": b"\0", "new.md": b"new\n"}
THIRD = dict.fromkeys(FIRST | SECOND, b"third\n")


def fill_the_disk(path):
    with replacing(path) as draft:
        draft.write_text("hal")
        raise OSError(errno.ENOSPC, "No space left on device", str(draft))


def test_a_failed_write_leaves_the_earlier_file_and_names_it(tmp_path):
    (path := tmp_path / "g.dot").write_text("earlier")
    with pytest.raises(OSError, match=r"cannot write .*g\.dot: No space left on device$"):
        fill_the_disk(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "earlier")


def test_a_link_stays_a_link_and_a_file_keeps_its_permissions(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    with replacing(link) as draft:
        draft.write_text("new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    read = []
    reader = threading.Thread(target=lambda: read.append(pipe.read_text()), daemon=True)
    reader.start()
    with replacing(writable_file(pipe)) as draft:
        draft.write_text("through")
    reader.join(10)
    assert (read, pipe.is_fifo()) == (["through"], True)


def test_a_name_that_is_too_long_is_refused_before_the_work(tmp_path):
    with pytest.raises(NotWrittenError, match=r"xxx\.png: File name too long"):
        writable_file(tmp_path / ("x" * 300 + ".png"))
    assert not list(tmp_path.iterdir())


def test_an_output_may_be_neither_an_input_nor_another_output(tmp_path):
    (read := tmp_path / "deals.txt").touch()
    (link := tmp_path / "index.md").hardlink_to(read)
    refuse_overwriting([tmp_path / "a", None, tmp_path / "b"], [read, None])
    with pytest.raises(BatailleError, match=r"index\.md: this command also reads it"):
        refuse_overwriting([link], [read])
    with pytest.raises(BatailleError, match="two different things"):
        refuse_overwriting([tmp_path / "r.png", f"{tmp_path}/./r.png"])


def test_the_answer_outlives_its_file(tmp_path):
    shown = []
    with pytest.raises(NotWrittenError) as raised, showing_anyway(shown.append), keeping("the answer"):
        fill_the_disk(tmp_path / "plot.png")
    assert shown == [raised.value.answer] == ["the answer"]


@pytest.fixture
def folder(tmp_path):
    write_folder(tmp_path / "out", FIRST, RECORD)
    return tmp_path / "out"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def files_in(folder):
    return {name: content for name, content in contents(folder).items() if name != RECORD}


def assert_refused(folder, cause, files=SECOND, **options):
    before = contents(folder)
    with pytest.raises(BatailleError, match=cause):
        write_folder(folder, files, RECORD, **options)
    assert contents(folder) == before


def test_our_earlier_files_stay_ours_until_they_are_pruned(folder):
    (folder / "notes.txt").write_bytes(b"mine")
    write_folder(folder, SECOND, RECORD)
    assert files_in(folder) == FIRST | SECOND | {"notes.txt": b"mine"}
    write_folder(folder, SECOND, RECORD, prune=True)
    assert files_in(folder) == SECOND | {"notes.txt": b"mine"}


@pytest.mark.parametrize("name", FIRST)
@pytest.mark.parametrize("edited", [b"", b"one\ntwo\nand mine\n"])
def test_an_edited_file_is_neither_replaced_nor_removed(folder, name, edited):
    (folder / name).write_bytes(edited)
    assert_refused(folder, f"your changes to {name} would", prune=True)


def test_an_edited_file_that_is_not_in_the_way_stops_nothing_and_stays_the_users(folder):
    (folder / "old.md").write_bytes(b"mine")
    write_folder(folder, SECOND, RECORD)
    assert_refused(folder, "your changes to old.md would", FIRST)
    (folder / "old.md").write_bytes(FIRST["old.md"])
    write_folder(folder, THIRD, RECORD)
    assert files_in(folder) == THIRD


def test_going_back_to_an_earlier_text_of_ours_is_an_edit(folder):
    write_folder(folder, SECOND, RECORD)
    (folder / "index.md").write_bytes(FIRST["index.md"])
    assert_refused(folder, "your changes to index.md would")


def test_line_ends_may_change_in_a_text_but_not_in_a_picture(folder):
    for name in "index.md", RECORD:
        (folder / name).write_bytes((folder / name).read_bytes().replace(b"\n", b"\r\n"))
    (folder / "plot.png").write_bytes(b"\0\n\n")
    assert_refused(folder, "your changes to plot.png would")
    (folder / "plot.png").unlink()
    write_folder(folder, SECOND, RECORD)
    assert files_in(folder) == FIRST | SECOND


def test_without_a_record_only_what_would_be_written_anyway_is_ours(folder):
    (folder / RECORD).unlink()
    assert_refused(folder, r"since index.md, plot.png would be lost.*before 0\.4\.0.*move it aside")
    write_folder(folder, FIRST, RECORD)
    write_folder(folder, THIRD, RECORD)
    assert files_in(folder) == THIRD


def test_a_refusal_names_the_first_few_files(tmp_path):
    for name in "abcdef":
        (tmp_path / name).touch()
    assert_refused(tmp_path, "since a, b, c, d, e, … would", dict.fromkeys("abcdef", b"ours"))


@pytest.mark.parametrize("damage", [b"<<<<<<< HEAD\n", b"3fa9", b"\xff\0"])
def test_a_damaged_record_is_named_and_left_alone(folder, damage):
    (folder / RECORD).write_bytes((folder / RECORD).read_bytes() + damage)
    assert_refused(folder, f"{RECORD} is damaged")


def test_a_record_reaches_nothing_outside_its_folder(folder, tmp_path):
    (folder / "inner").mkdir()
    kept = tmp_path / "outside", folder / "inner" / "file"
    for path in kept:
        path.write_bytes(b"mine")
    with (folder / RECORD).open("a", encoding="utf-8") as record:
        for name in "../outside", "inner/file", "..", *kept:
            print(f"{sha256(b'mine').hexdigest()}  {name}", file=record)
    write_folder(folder, SECOND, RECORD, prune=True)
    assert [path.read_bytes() for path in kept] == [b"mine", b"mine"]


@pytest.mark.parametrize("name", ["index.md", "old.md", RECORD])
def test_a_link_is_never_ours(folder, tmp_path, name):
    outside = (folder / name).rename(tmp_path / "outside")
    (folder / name).symlink_to(outside)
    assert_refused(folder, name, prune=True)
    outside.unlink()
    assert_refused(folder, name, prune=True)
    assert not outside.exists()


def test_a_pipe_in_the_way_is_refused_unread(folder):
    os.mkfifo(folder / "new.md")
    assert_refused(folder, "new.md would be lost")


@pytest.mark.parametrize("steps", range(len(SECOND) + 2))
def test_a_write_that_is_stopped_at_any_step_loses_track_of_nothing(folder, monkeypatch, steps):
    put_in_place, left = Path.replace, [None] * steps

    def until_stopped(draft, target):
        if not left:
            raise KeyboardInterrupt
        left.pop()
        return put_in_place(draft, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", until_stopped)
        write_folder(folder, SECOND, RECORD, prune=True)
    found = files_in(folder)
    assert found["index.md"] == FIRST["index.md"] or found.items() >= SECOND.items()

    # The name may be in the record by now, but that does not make the user's file ours.
    (folder / "new.md").write_bytes(b"mine")
    assert_refused(folder, "new.md would be lost", THIRD)
    (folder / "new.md").unlink()
    write_folder(folder, THIRD, RECORD)
    assert files_in(folder) == THIRD
