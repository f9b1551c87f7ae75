import re
from dataclasses import replace

import bataille
from bataille.formats.results import text_of


def test_the_catalogue_lists_the_published_figures():
    rows = {line.split()[0]: line.split()[1:5] for line in str(bataille.catalogue()).splitlines()}
    assert rows["@casella-2024"] == ["beggar", "26+26", "4", "62"]
    assert rows["@nessler-2022"] == ["beggar", "26+26", "1,164", "8,344"]


def test_a_false_claim_is_told_in_french():
    [checked] = bataille.verify(replace(bataille.check("K / 4"), turns=2))
    assert text_of(checked, "fr").startswith("résultat 1 : FAUX, turns vaut 1, et non 2.")


def test_the_french_catalogue_has_no_english_credit():
    listed = text_of(bataille.catalogue(), "fr")
    assert "Mann et Wu" in listed
    assert not re.search(r"\b(This|project|and|the|ranks)\b", listed)
