from dataclasses import replace

import pytest

import bataille
from bataille.commands.search.answer import Search
from bataille.formats.options import dealt_rules
from bataille.formats.results import text_of


def told(cards, lang="en", **more):
    best = replace(bataille.check("@nessler-2022"), cards=cards)
    search = Search.of_whole_deck(dealt_rules(best.rules), "cards", best, False, 1234.5, None)
    sampled = replace(search, all_deals=False, seed=1234, deals=5000, rounds=1, **more)
    return text_of(sampled, lang).splitlines()


@pytest.mark.parametrize(("cards", "verdict"), [(8343, "is short of"), (8344, "equals"), (8345, "beats")])
def test_a_find_is_set_against_the_record(cards, verdict):
    assert (
        told(cards)[2]
        == f"That {verdict} the catalogue's record: 8,344 cards, @nessler-2022 (Nessler, 2022)."
    )


def test_french_has_french_numbers_and_the_same_command():
    english, french = told(8344, unreplayed=2), told(8344, "fr", unreplayed=2)
    assert english[1] == french[1]
    assert english[3].startswith("2 longer games were left out")
    assert english[4] == "With --seed 1234: 5,000 deals sampled, 1 round finished, 1,234.5 s."
    assert french[4] == "Avec --seed 1234 : 5\xa0000 donnes tirées, 1 étape achevée, 1\xa0234,5 s."
