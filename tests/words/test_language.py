from string import Formatter

import pytest

from bataille import BatailleError
from bataille.words.language import LINE_WIDTH, WORDS, language, paragraph, sentences


def blanks(code, topic):
    return {
        name: {field for _, field, _, _ in Formatter().parse(sentence) if field}
        for name, sentence in sentences(code, topic).items()
    }


@pytest.mark.parametrize("topic", sorted({path.stem for path in WORDS.glob("*/*.toml")}))
def test_both_languages_have_the_same_sentences_with_the_same_blanks(topic):
    assert blanks("fr", topic) == blanks("en", topic)


def test_numbers_and_plurals_follow_the_language():
    def burn(lang, cards):
        return language(lang).say("rules.burn", cards=cards)

    assert [burn("en", cards)[19:] for cards in (0, 1, 1200)] == ["0 cards.", "1 card.", "1,200 cards."]
    assert [burn("fr", cards)[19:] for cards in (0, 1, 1200)] == ["0 carte.", "1 carte.", "1\xa0200 cartes."]


def test_a_verb_agrees_with_the_reader():
    reader, other = language("fr").players(2, ["Vous", "{Ada}"])
    assert f"{reader:gagne|gagnez}, {other:gagne|gagnez}" == "vous gagnez, {Ada} gagne"


def test_an_unknown_language_is_refused():
    with pytest.raises(BatailleError, match="--lang takes en or fr, not 'de'"):
        language("de")


def test_a_paragraph_breaks_only_between_sentences():
    long = "word " * (LINE_WIDTH // 5)
    assert list(paragraph(["One.", "Two.", long, "Three."])) == ["One. Two.", "  " + long, "  Three."]


def test_you_takes_a_capital_only_at_the_start_of_a_sentence():
    words = language("en")
    (reader,) = words.players(1, ["You"])
    assert words.say("answer.win", who=reader, turns=2, cards=4).startswith("You win after")
    assert words.say("answer.win_played_on", who=reader, turns=2, cards=4).startswith(
        "If play goes on, you win"
    )
