"""docs/which-decks-cycle.md: its program runs, and each deal that it names is one for its cell."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from bataille import endless
from bataille.cases.case import case_of
from bataille.formats.catalogue import entry_named

PAGE = (Path(__file__).parents[2] / "docs" / "which-decks-cycle.md").read_text("utf-8")
PROGRAM, OUTPUT = re.search(r"```python\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.DOTALL).groups()


def run(program):
    return subprocess.run([sys.executable, "-I", "-c", program], capture_output=True, text=True, timeout=120)


def cells(heading):
    """Each cell of a table, after its number of cards and its column."""
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    for sizes, *both in re.findall(r"^\| ([\d, ]+) \| (.*) \| (.*) \|$", section, re.MULTILINE):
        yield from (
            (int(cards), column, cell) for cards in sizes.split(",") for column, cell in enumerate(both)
        )


def test_the_program_is_short_stands_alone_and_prints_what_the_page_says():
    assert len(PROGRAM.splitlines()) <= 25
    assert "import" not in PROGRAM
    assert run(PROGRAM).stdout == OUTPUT


def test_the_program_fails_on_a_deal_that_ends():
    assert (
        "IndexError" in run(PROGRAM.replace('"9,19,20,', '"32,19,20,').replace("11,32,26", "11,9,26")).stderr
    )


def test_the_program_plays_the_catalogues_deals_to_the_referees_periods():
    names = "distinct-32", "distinct-48", "distinct-64", "loser-first-32", "natural-52", "sorted-52"
    deals = re.findall(r'^play\(".*", "(.*)"\)', PROGRAM, re.MULTILINE)
    for name, deal, line in zip(names, deals, OUTPUT.splitlines(), strict=True):
        result = entry_named(f"endless-{name}").result
        assert (
            tuple(tuple(map(int, hand.split(","))) for hand in deal.split("/")) == case_of(result).deal.hands
        )
        assert line.endswith(f"period {result.cycle.period.turns}")


@pytest.mark.parametrize(
    ("heading", "copies", "pickups"),
    [("Distinct cards", 1, ("natural", "loser-first")), ("Four suits", 4, ("natural", "sorted"))],
)
def test_each_cell_is_true_of_its_deck(heading, copies, pickups):
    named = 0
    for cards, column, cell in cells(heading):
        if cell.startswith("`@"):
            result = entry_named(cell.strip("`")).result
            deal = case_of(result).deal
            assert (result.verdict, deal.sizes) == ("endless", (cards // 2, cards // 2))
            assert {deal.cards.count(card) for card in deal.cards} == {copies}
            assert (result.rules.pickup, result.rules.down) == ((pickups[column],), 0)
            named += 1
        elif cards <= 8:
            deck = {"deck": f"{cards // copies}x{copies}", "hands": (cards - cards // 2, cards // 2)}
            whole = endless("natural", pickup=pickups[column], all_deals=True, **deck)
            assert (whole.exhausted, not whole.found) == (True, cell.startswith("none"))
    assert named >= 4
