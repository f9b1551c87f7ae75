"""docs/records.md says what the catalogue holds, and leaves no record out."""

import re
from pathlib import Path

import bataille
from bataille.formats.catalogue import entry_named, known_record
from bataille.formats.options import dealt_rules

PAGE = (Path(__file__).parents[2] / "docs" / "records.md").read_text("utf-8")
ROWS = [
    [cell.strip() for cell in line.split("|")[1:-1]] for line in PAGE.splitlines() if "| `bataille " in line
]


def entry_in(cell):
    """A cell is a figure in the rules' own measure, and then an entry."""
    found = re.fullmatch(r"\**([\d,]+)\** `@([\w-]+)`", cell)
    entry = entry_named(found[2])
    assert int(found[1].replace(",", "")) == getattr(entry.result, entry.result.rules.measure)
    return entry


def test_each_row_sets_the_best_published_game_beside_our_best():
    for cards, published, ours, proved, command, version in ROWS:
        entry = entry_in(ours)
        rules = dealt_rules(entry.result.rules)
        assert entry == known_record(rules, rules.measure)
        assert (command, version) == (f"`{entry.command}`", entry.version)
        assert int(re.search(r"\d+", cards)[0]) == len(rules.dealing.cards)
        assert (proved == "yes") == ("--all" in entry.command)
        assert ours.startswith("**") == bool(published)
        rivals = [
            each.result.turns
            for each in bataille.catalogue()
            if each.source
            and not each.result.cycle
            and known_record(dealt_rules(each.result.rules), rules.measure) == entry
        ]
        assert (entry_in(published).result.turns if published else None) == max(rivals, default=None)
        assert all(turns < entry.result.turns for turns in rivals)


def test_every_war_record_and_every_find_of_ours_is_on_the_page():
    listed = {entry_in(row[2]) for row in ROWS}
    for entry in bataille.catalogue():
        rules = dealt_rules(entry.result.rules)
        if entry.name.startswith("longest-") or (
            entry.source and not entry.result.cycle and not rules.has_leader
        ):
            assert known_record(rules, rules.measure) in listed
