import matplotlib
import pytest

from bataille import BatailleError
from bataille.telling.pictures.figures import figure, picture_path, save


def draw(path):
    with figure() as drawn:
        drawn.subplots().plot([3, 1, 2])
        drawn.suptitle(r"$\nonsense$")
        save(drawn, path)
    return path.read_bytes()


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")])
def test_a_picture_has_the_same_bytes_whatever_the_date_and_the_users_style(
    tmp_path, monkeypatch, name, start
):
    first = draw(tmp_path / name)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    with matplotlib.rc_context({"lines.linewidth": 9}):
        assert draw(tmp_path / name) == first
    assert first.startswith(start)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.jpg", "ends in .png"), ("missing/a.png", "no folder"), ("taken.png", "it is a folder")],
)
def test_a_bad_picture_path_is_refused(tmp_path, name, cause):
    (tmp_path / "taken.png").mkdir()
    with pytest.raises(BatailleError, match=cause):
        picture_path(tmp_path / name)
