import csv
import io
import json
from contextlib import redirect_stdout

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import bataille
from bataille import BatailleError
from bataille.cards.state import state_hash
from bataille.commands.terminal import row_printer
from bataille.formats.options import make_rules
from bataille.formats.results import json_line
from bataille.formats.tables import COLUMNS, table_row
from bataille.notation.spelling import write_deal
from tests.strategies import any_rules, deals

LIMITS = st.fixed_dictionaries(
    {"max_turns": st.integers(1, 60)},
    optional={"turns": st.integers(1, 10**18), "period": st.booleans(), "final": st.booleans()},
)
CLOCKS = st.sampled_from([{}, {"minutes": 0.125, "pace": 1e-05}, {"minutes": 1000, "pace": 1.5}])
DECKS = st.sampled_from([None, "32", "54", "14x2", "00000012", "---JQ*", "A 2 3 4 9 J Q K Joker", "2 3 4 A"])
NAMES = (
    st.text("#=+-@'\", ;éA1<", min_size=1, max_size=5).map(lambda name: " ".join(name.split())).filter(bool)
)


def table(result, separator):
    with redirect_stdout(io.StringIO()) as out:
        print_row = row_printer(True, separator)
        print_row(COLUMNS)
        print_row(table_row(None, result))
    return out.getvalue().splitlines()


def assert_reads_back(result):
    tables = (table(result, separator) for separator in (",", ";", "tab"))
    for lines in [json_line(result)], json.dumps([result.to_json()], indent=1).splitlines(), *tables:
        [(_, again)] = bataille.check_file(lines, final=result.with_final)
        assert again.to_json() == result.to_json()
    assert bataille.verify(result)[0].faults == ()


@settings(max_examples=80)
@given(any_rules(), DECKS, st.integers(0, 2), st.integers(0, 2**63 - 1), LIMITS, CLOCKS)
@example(make_rules("beggar", {}), "00000012", 0, 1, {}, {})
@example(make_rules("slapjack", {}), None, 1, 1, {"max_turns": 9}, {})
@example(make_rules("camicia", {"demands": "A=1,2=2,3=3"}), "A 2 3 4 5 6 7 J Q K", 0, 1, {"max_turns": 9}, {})
@example(make_rules("bataille", {"down": 0}), None, 0, 2, {"period": False}, {})
def test_a_dealt_result_reads_back_under_any_rules(rules, deck, jokers, seed, limits, clock):
    try:
        result = bataille.check(rules=rules, deck=deck, jokers=jokers, seed=seed, **limits, **clock)
    except BatailleError:
        result = bataille.check(rules=rules, seed=seed, **limits, **clock)
    assert_reads_back(result)


@settings(max_examples=80)
@given(deals(), LIMITS, NAMES, st.lists(NAMES, min_size=5, max_size=5, unique=True))
def test_a_typed_result_reads_back_under_any_rules_with_its_names(dealt, limits, name, names):
    rules, state = dealt
    asked = {"deal": write_deal(state, rules), "name": name, "names": names[: rules.seats]}
    [answer] = bataille.check_file([json.dumps(asked)], rules, seed=1, **limits)
    if isinstance(answer, bataille.BadLine):
        assert "demands" in answer.message or "rank" in answer.message
        return
    result = answer[1]
    assert (result.hash, result.name, list(result.names)) == (state_hash(state), name, asked["names"])
    assert_reads_back(result)
    assert not [cell for cell in next(csv.reader(table(result, ",")[1:])) if cell.startswith(tuple("=+-@"))]


def test_the_table_has_the_proof_and_the_period_setting():
    result = bataille.check(seed=2, down=0, period=False, minutes=0.5)
    [row] = csv.DictReader(table(result, ";"), delimiter=";")
    proof = [row[f"proof_{field}"] for field in ("kind", "turn", "rank")]
    assert proof == ["mesh", str(result.proof.turn), str(result.proof.rank)]
    assert (row["period"], row["period_turns"], row["limit_minutes"]) == ("no", "", "0,5")


@pytest.mark.parametrize(("wanted", "separator"), [(False, ";"), (True, "x")])
def test_a_separator_is_obeyed_or_refused(wanted, separator):
    with pytest.raises(BatailleError, match="--separator"):
        row_printer(wanted, separator)


def test_each_figure_is_under_its_own_heading():
    [row] = csv.DictReader(table(bataille.check("@casella-2024", turns=50), ","))
    figures = {"turns": "66", "cards": "474", "winner": "", "lead_in_turns": "4", "lead_in_cards": "34"}
    figures |= {"period_turns": "62", "period_cards": "440"}
    figures |= {"count_turns": "50", "count_hands": "'40-12", "count_winner": "1"}
    assert {column: row[column] for column in figures} == figures
