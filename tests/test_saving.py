import errno
import os
import threading

import pytest

from bataille import BatailleError
from bataille.saving import (
    NotWrittenError,
    keeping,
    refuse_overwriting,
    replacing,
    showing_anyway,
    writable_file,
)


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
