import pytest

from bataille import BatailleError
from bataille.formats.options import make_rules
from bataille.formats.variations import variations
from bataille.games.choices import Pickup
from bataille.games.rules import PRESETS


@pytest.mark.parametrize(
    ("vary", "labels"),
    [
        ("down=0, 2,0", ["--down 0", "--down 2"]),
        ("--pickup", [f"--pickup {pickup}" for pickup in Pickup]),
        ("rules", [f"--rules {name}" for name in PRESETS]),
        ("hands=3,2/4,1", ["--hands 3,2", "--hands 4,1"]),
        (
            {"hands": [(3, 2)], "upset": [None, "2:A"]},
            ["--hands 3,2 --upset none", "--hands 3,2 --upset 2:A"],
        ),
        (["jokers=2", "down=1,2"], ["--jokers 2 --down 1", "--jokers 2 --down 2"]),
    ],
)
def test_the_rows(vary, labels):
    rows = variations(vary, None, {})
    assert [row.label for row in rows] == labels
    assert len({make_rules(row.rules, row.options) for row in rows}) == len(rows)


def test_the_other_options_hold_in_every_row():
    [row] = variations("demands=J=1,Q=3/", "beggar", {"players": 3})
    assert make_rules(row.rules, row.options) == make_rules("beggar", {"players": 3, "demands": "J=1,Q=3"})


@pytest.mark.parametrize(
    ("vary", "cause"),
    [
        ("colour=red", "takes a rule option"),
        ([], "takes a rule option"),
        ("jokers", "needs its values"),
        ("jokers=", "needs its values"),
        ("down=1,2", "both given and varied"),
        ("rules", "both given and varied"),
        (["short", "short=lose"], "twice"),
        ({"jokers": range(201)}, "at most 200"),
    ],
)
def test_refusals(vary, cause):
    with pytest.raises(BatailleError, match=cause):
        variations(vary, "natural", {"down": 1})
