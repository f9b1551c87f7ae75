"""The claims of `docs/infinite-deals/`, which `bataille report` writes."""

import re
import shlex
import shutil
from itertools import pairwise, product
from pathlib import Path

from bataille import Verdict, check
from bataille.commands.report import RECORD, report
from bataille.saving import write_folder

DOCS = Path(__file__).parents[3] / "docs"


def test_the_pages_are_what_the_documented_command_writes_today(tmp_path):
    written = (DOCS / "reports.md").read_text("utf-8").replace("\\\n", "")
    (names,) = re.findall("^bataille report --out docs/infinite-deals (.*)", written, re.MULTILINE)
    report(shlex.split(names), out=tmp_path)

    def contents(folder):
        # A plot's bytes depend on the version of matplotlib.
        paths = (path for path in folder.iterdir() if path.name != RECORD)
        return {path.name: path.suffix != ".png" and path.read_text("utf-8") for path in paths}

    assert contents(DOCS / "infinite-deals") == contents(tmp_path), "run the command in docs/reports.md"


def test_the_record_knows_every_page_so_the_command_will_not_be_refused(tmp_path):
    copy = shutil.copytree(DOCS / "infinite-deals", tmp_path / "copy")
    write_folder(copy, {}, RECORD, prune=True)
    assert {path.name for path in copy.iterdir()} == {RECORD}


def test_no_deal_of_fewer_than_four_cards_is_endless_under_the_default_rules():
    small = [
        " / ".join(" ".join(cards[start:stop]) for start, stop in pairwise((0, *cuts, len(cards))))
        for size, cuts in ((2, [1]), (3, [1]), (3, [2]), (3, [1, 2]))
        for cards in product("123", repeat=size)
    ]
    assert {check(deal).verdict for deal in small} == {Verdict.ENDS}
    assert check("@smallest-endless").deal == "2 1 / 1 2"
