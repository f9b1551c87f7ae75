"""Files that hold more than their cards, or hold them in another order, are read as they were meant."""

import json

import pytest

import bataille
from bataille import BatailleError
from bataille.cases.files import read_text
from bataille.cases.request import Request

ONE, TWO = "K 10 4 / Q 10 A", "2 3 / 4 5"
WHOLE = [bataille.check(seed=seed, max_turns=1).deal for seed in (1, 2)]
RUN = "0320200200010310030000003000000000011200"


def card_a_row(deal):
    return "".join(f"{a},{b}\n" for a, b in zip(*map(str.split, deal.split("/")), strict=True))


def seat_and_card(deal):
    return "".join(
        f"{seat},{card}\n" for seat, hand in enumerate(deal.split("/"), 1) for card in hand.split()
    )


def seat_and_hand(deal):
    return "".join(f"{seat},{hand}\n" for seat, hand in enumerate(deal.split("/"), 1))


@pytest.mark.parametrize(
    "content",
    [
        "game,player,card\n1,1,K\n1,2,Q\n1,1,10\n1,2,10\n1,1,4\n1,2,A\n2,2,4\n2,2,5\n2,1,2\n2,1,3",
        "Partie;Joueur;Carte\nA;Léa;R\n;;10\n;;4\n;Noé;D\n;;10\n;;A\nB;Léa;2\n;léa;3\n;Noé;4\n;;5",
        "Hand,Seat\nK 10 4,0\nQ 10 A,1\n\n2 3,0\n4 5,1",
        "Game,Player 1,Player 2\n1,K,Q\n1,10,10\n\n1,4,A\n2,2,4\n2,3,5",
        "Game,Léa,Noé,winner\n1,K,Q,\n1,10,10,\n1,4,A,2\n2,2,4,2\n2,3,5,2",
        "GAME,ADA,JACK\n1,K,Q\n1,10,10\n1,4,A\n2,2,4\n2,3,5",
        "Winner,Loser\nK 10 4,Q 10 A\n2 3,4 5",
        "Ours\n\n| # | **Player 1** | Player 2 |\n|--:|:-:|---|\n"
        "| 1 | `K 10 4` | Q 10 A |\n| 2 | 2 3 | 4 5 |\n\nThanks!",
        "Léa | Noé\n--- | ---\nK 10 4 | Q 10 A\n\n## Next\n\nLéa | Noé\n--- | ---\n2 3 | 4 5",
        "| deal |\n|-|\n| K 10 4 \\| Q 10 A |\n| 2 3 / 4 5 |",
        '{"a": "K 10 4", "b": "Q 10 A", "winner": "2"}\n{"a": [2, 3], "b": [4, 5], "down": 3}',
    ],
    ids=range(11),
)
def test_every_layout_gives_the_same_deals(read, content):
    assert read(content) == [ONE, TWO]


@pytest.mark.parametrize(
    ("header", "write", "between"),
    [
        ("Player 1,Player 2\n", card_a_row, "\n"),
        ("Player 1,Player 2\n", card_a_row, "Player 1,Player 2\n"),
        ("", card_a_row, ",\n"),
        ("Jack,Dad\n", card_a_row, "\nJack,Dad\n"),
        ("player,card\n", seat_and_card, "\n"),
        ("seat,hand\n", seat_and_hand, ""),
    ],
)
def test_a_whole_deck_ends_its_deal_at_a_break(read, header, write, between):
    assert read(header + between.join(map(write, WHOLE)), ".csv") == WHOLE


def test_an_empty_row_within_a_deck_is_skipped(read):
    assert read("P1,P2\n" + card_a_row(WHOLE[0]).replace("\n", "\n\n"), ".csv") == WHOLE[:1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Ada,Bob,,Ada,Bob\n4,6,,6,7\nK,10,,3,10", "'Ada' heads two columns"),
        ("hand,player,card\n1,1,K\n1,2,4", "choose one with --column"),
        ("seat,hand\n1,K 4\n2,9 J\n1,2 3\n2,4 5", "line 4: player '1' has several rows"),
        ("player,card\n,K\n2,4", "line 2: the row does not say whose"),
        ("owner,card\n1,K\n2,4", "'card' names no player"),
        ("game,p1,p2\n,K,4\n1,9,J", "line 2: the row does not say which game"),
        ("player,card\n1,K\n1,4", "only for player '1'"),
        ("player,card\n1,K\n3,4", "labelled"),
        ("player,card\n1,K\n2,Z", "line 3: 'Z'"),
    ],
)
def test_an_unclear_table_gets_one_message(read, content, cause):
    [message] = read(content, ".csv")
    assert cause in message


def test_a_bad_row_spoils_each_game_that_it_may_belong_to(read):
    found = read("game,p1,p2\n1,K,4\n2,9,J,x\n2,5,6\n3,2,4\n3,3,5", ".csv")
    assert [each[:6] for each in found] == ["line 3", "line 4", TWO[:6]]


def test_names_that_spell_cards_are_a_header_only_above_a_whole_deck(results):
    [result] = results("Ada,Jack\n" + WHOLE[0].replace("/", ","), ".csv")
    assert (result.deal, result.names, result.warnings) == (WHOLE[0], ("Ada", "Jack"), ())
    first, second = results("Ada,Jack\n2 3,4 5", ".csv")
    assert (first.deal, second.deal) == ("A Q A / J", TWO)
    assert "(Ada, Jack) is read as cards" in first.warnings[0]


@pytest.mark.parametrize(
    "content",
    [
        "Player 1,Player 2,Down,pickup,players\nK 10 4,Q 10 A,1,sorted,5",
        "Léa;Noé;down;pickup\nK;Q;1;sorted\n10;10\n4;A;1",
        json.dumps({"deal": ONE, "down": 1, "pickup": "sorted", "deck": "red"}),
        json.dumps({"deal": ONE, "rules": {"name": "bataille", "down": 1}, "pickup": "sorted"}),
    ],
    ids=range(4),
)
def test_rules_beside_a_deal_are_obeyed_unless_an_option_is_typed(results, content):
    assert results(content) == [bataille.check(ONE, down=1, pickup="sorted", max_turns=1)]
    assert results(content, pickup="natural") == [bataille.check(ONE, down=1, pickup="natural", max_turns=1)]


def test_a_field_never_silences_a_typed_option(read):
    assert "--down" in read("p1,p2,ties\nK 4,9 J,discard", down=1)[0]


def test_the_other_columns_travel_with_the_deal():
    lines = ["game,player,cards,winner,turns", "1,1,K 4,2,", "1,2,9 J,2,7"]
    [deal] = read_text(lines, Request())
    assert (deal.fields["winner"], deal.fields["turns"], "cards" in deal.fields) == ("2", "7", False)


@pytest.mark.parametrize(
    "deal",
    [
        "Player 1: K 10 4\nPlayer 2: Q 10 A\nWinner: 2\nTurns: 12",
        "Léa: K 10 4\nNoé: Q 10 A\n\nGagnant : Noé",
        "Player 1: K 10 4 Player 2: Q 10 A Winner: 2 Cards: 6",
        "K 10 4\nQ 10 A\nResult: 6/0",
        "K 10 4 / Q 10 A\nWinner: 2\nTurns: 5",
    ],
)
def test_a_result_after_the_players_is_skipped_with_a_warning(results, deal):
    found = [bataille.check(deal), *results(f"{deal}\n\n{deal}")]
    assert [(each.deal, "is skipped" in each.warnings[0]) for each in found] == [(ONE, True)] * 3


def test_a_player_may_be_called_winner(read):
    assert read("Loser: K 10 4\nWinner: Q 10 A\nLoser: 2 3\nWinner: 4 5") == [ONE, TWO]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("4 10 K / A 10 Q", {}),
        ("p1,p2\n4,A\n10,10\nK,Q", {}),
        ("3 4 10 K 3 A 10 Q", {"counted": True}),
        ("A 4 10 10 Q K", {"dealt": "alternate"}),
        ('{"deal": [[4, 10, 13], [14, 10, 12]], "rules": "bataille"}', {}),
    ],
)
def test_the_top_card_may_come_last(read, content, options):
    assert (
        read(content, top="last", **options) == [bataille.check(content, top="last", **options).deal] == [ONE]
    )


def test_the_published_spelling_is_reversed_too():
    assert bataille.check("--J/Q-", "beggar", top="last").deal == "J--/-Q"


def test_output_is_refused_with_the_top_card_last(read):
    result = bataille.check(ONE)
    assert bataille.check(result, top="first") == result
    for own in result, "@casella-2024", json.dumps(result.to_json()), f"deal,hash,rules\n{ONE},x,bataille":
        with pytest.raises(BatailleError, match="--top last"):
            bataille.check(own, top="last")


@pytest.mark.parametrize(
    ("content", "column"),
    [
        (f"id,Start,score\n7,{ONE},3\n8,{TWO},1", "start"),
        (f"Games\nid;start;score\n7;{ONE};3\n8;{TWO};1", "2"),
        (f"7,{ONE},3\n8,{TWO},1", 2),
        ("Log of 2 games\n  7 done\tKT4/QTA 3\n  8 done 23/45 1 slow".replace("23/45", "2,3/4,5"), 3),
        ("id start\n7 KT4/QTA\n8 2,3/4,5", "start"),
        (json.dumps([{"start": ONE, "deal": 1}, {"start": TWO, "deal": 2}]), "start"),
    ],
    ids=range(6),
)
def test_the_deal_is_in_the_chosen_column(read, content, column):
    assert read(content, column=column) == [ONE, TWO]


@pytest.mark.parametrize("column", ["start", 7, 0, ""])
def test_a_column_that_is_not_there_is_refused(read, column):
    with pytest.raises(BatailleError, match="--column"):
        read(f"id,deal\n1,{ONE}", column=column)


def test_a_slip_in_the_first_row_of_a_log_is_no_title(read):
    assert read("7 KZ4/QTA\n8 2,3/4,5", column=2)[0].startswith("line 1: 'KZ4'")


@pytest.mark.parametrize("line", [f"4747 done 642 {RUN}", f"1 2 3 {RUN}", f"7,done,1,{RUN},x"])
def test_a_deck_in_one_field_names_the_option(read, line):
    options = {"rules": "camicia", "dealt": "halves"}
    assert ["--column 4" in each for each in read(f"{line}\n{line}", **options)] == [True] * 2
    with pytest.raises(BatailleError, match="--column 4"):
        bataille.check(line, **options)
    assert bataille.check(line, column=4, **options) == bataille.check(RUN, **options)


def test_lines_of_the_same_cards_are_each_a_deck(read):
    assert read("2 3 4 5\n5 4 3 2", dealt="halves") == [TWO, "5 4 / 3 2"]
    assert "line 2: the other lines" in read("2 3 4 5\n2 3 4 6\n5 4 3 2", dealt="halves")[1]


def test_such_lines_get_a_warning_if_they_could_also_join(results):
    ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A"]
    lines = [ranks[start:] + ranks[:start] for start in range(4)]
    text = "\n".join(map(" ".join, lines))
    first, *others = results(text, dealt="halves")
    assert len(others) == 3
    assert "--deck" in first.warnings[0]
    assert len(results(text, dealt="halves", deck="52")) == 1
    suited = "\n".join(
        " ".join(rank + suit for rank in line) for line, suit in zip(lines, "♠♥♦♣", strict=True)
    )
    assert len(results(suited, dealt="halves")) == 1


@pytest.mark.parametrize(
    "content", ["Jxxx\nxxQx", "Jxxx/xxQx", "p1,p2\nJ,N\nN,N\nN,Q\nN,N", "Ann,Bob\nJ000,00Q0"]
)
def test_a_file_may_have_another_sign_for_plain_cards(read, content):
    assert read(content, rules="beggar") == ["J---/--Q-"]


def test_articles_make_no_title_and_an_ace_in_its_own_cell_is_no_article(read):
    assert read("une dame, un as\nun roi, un deux") == ["Q A / K 2"]
    assert read("p1,p2\nA,a queen\nking,a two") == ["A K / Q 2"]
