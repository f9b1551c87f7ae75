import json

import pytest

from bataille import BatailleError, Interrupted, check, diagnose, play

SMALL = "2 3 4 K A " * 4
WAR = "K 4 5 6 7 8 / K 9 J 2 3 4"


def deals(count=10, deck=SMALL, **dealing):
    return [check(seed=seed, deck=deck, max_turns=1, **dealing).deal for seed in range(count)]


def claimed(deal, rules=None, counting="turns", **options):
    result = check(deal, rules, **options)
    if result.verdict == "endless":
        return {"deal": deal, "verdict": "endless"}
    turns, cards, records = result.turns, result.cards, list(play(result).turns())
    if counting == "rounds":
        turns += sum(record.wars for record in records)
    return {"deal": deal, "winner": result.winner or 0, "turns": turns, "cards": cards}


def diagnosed(rows, *args, **options):
    return diagnose(map(json.dumps, rows), *args, **options)


def told(diagnosis, lang="en"):
    return "\n".join(diagnosis._lines(lang))


def fit(top="first", counting="turns", **options):
    return {
        "options": {name: str(value) for name, value in options.items()},
        "top": top,
        "counting": counting,
    }


@pytest.mark.parametrize(
    "hidden",
    [
        {},
        {"down": 1, "short": "draw"},
        {"down": 4},
        {"down": 5, "pickup": "natural"},
        {"down": 1, "pickup": "loser-pile", "short": "lose", "order": "ace-low", "top": "last"},
        {"pickup": "winner-first", "counting": "rounds"},
        {"ties": "discard", "pickup": "winner-first"},
    ],
)
def test_the_hidden_rules_are_the_first_fit(hidden):
    written = diagnosed(claimed(deal, **hidden) for deal in deals()).to_json()
    assert (written["claims"], written["fits"][0], written["nearest"]) == (10, fit(**hidden), None)


def test_fits_go_by_their_changes_and_then_by_the_manual():
    diagnosis = diagnose(["deal,turns", "K 4 / 9 3,2", "K 4 / 9 3,"])
    pickups = "by-player winner-first loser-first natural winner-pile loser-pile sorted"
    singles = [*(fit(pickup=each) for each in pickups.split()), fit(order="low"), fit("last")]
    assert diagnosis.claims == 1
    assert diagnosis.to_json()["fits"][:12] == [
        *(fit(), *singles, fit(counting="rounds"), fit(pickup="by-player", order="low"))
    ]
    assert len(diagnosis.fits) == 20


def test_what_is_typed_stays_fixed():
    rows = [claimed(deal, down=1, top="last") for deal in deals()]
    assert diagnosed(rows, down=1, top="last").to_json()["fits"][0] == fit("last", down=1)
    assert diagnosed(rows, down=2).nearest.options["down"] == "2"
    assert diagnosed(rows, top="first").nearest.top == "first"
    assert "ties" not in diagnosed([claimed(deal, ties="back") for deal in deals(4)], down=3).left_open


def test_a_dealt_deck_is_turned_over_before_it_is_dealt():
    decks = [deal.replace(" / ", " ") for deal in deals()]
    rows = [claimed(deck, dealt="alternate", top="last", pickup="natural") for deck in decks]
    assert diagnosed(rows, dealt="alternate").to_json()["fits"][0] == fit("last", pickup="natural")


def test_our_own_results_are_the_start_and_may_be_read_from_the_bottom():
    own = [check(deal, down=1, upset="2:A").to_json() for deal in deals()]
    assert diagnosed(own).to_json()["fits"][0] == fit(down=1, upset="2:A")
    pupil = [row | {"verdict": None} | claimed(row["deal"], down=1, upset="2:A", top="last") for row in own]
    assert diagnosed(pupil).to_json()["fits"][0] == fit("last", down=1, upset="2:A")


def test_chance_is_played_only_from_the_files_own_seeds():
    own = [check(deal, pickup="random", seed=7).to_json() for deal in deals(4)]
    assert diagnosed(own).to_json()["fits"][0] == fit(pickup="random")
    with pytest.raises(BatailleError, match="--pickup random brings in chance"):
        diagnose(["deal,turns", f"{WAR},2"], pickup="random")


def test_deals_may_have_different_numbers_of_players():
    rows = [claimed(deal, pickup="natural", down=1) for deal in deals(4) + deals(4, players=4)]
    assert diagnosed(rows).to_json()["fits"][0] == fit(down=1, pickup="natural")


def test_the_corse_family():
    hidden = {"slaps": "double,sandwich", "slapper": "layer"}
    rows = [claimed(deal, "corse", **hidden) for deal in deals(6, "2 3 4 5 Q K " * 3)]
    assert diagnosed(rows, "corse").to_json()["fits"][0] == fit(**hidden)
    rows = [claimed(deal, "beggar", debt="passes") for deal in deals(deck="52", rules="beggar", players=3)]
    assert diagnosed(rows, "beggar").to_json()["fits"] == [fit(debt="passes")]


def test_asked_adds_a_lead_only_after_a_complete_payment():
    paid, unpaid = "J-/-", "Q-/-"
    diagnosis = diagnose(["deal,turns,cards", f"{paid},2,3", f"{unpaid},1,2"], "beggar")
    assert diagnosis.to_json()["fits"] == [fit(counting="asked")]


def test_the_nearest_explains_most_and_names_the_first_line_that_it_does_not():
    rows = [claimed(deal, pickup="sorted", order="low") for deal in deals()]
    rows[3] |= {"turns": 900}
    rows[6] |= {"turns": 1}
    diagnosis = diagnosed(rows)
    assert diagnosis.to_json()["nearest"] == fit(pickup="sorted", order="low") | {
        "matched": 8,
        "line": 4,
        "lines": [4, 7],
        "undecided": [],
    }
    assert not diagnosis.fits
    assert "8 of 10: --pickup sorted --order low" in told(diagnosis)
    assert "also miss line 7." in told(diagnosis)
    assert "900 tours" in told(diagnosis, "fr")


def test_a_person_reads_what_is_left_open():
    text = told(diagnose(["deal,winner,turns,cards", f"{WAR},1,2,12"]))
    assert "Nobody ran short, so --short could be any." in text
    assert "--down" not in text.partition("They also")[0]
    assert "Nobody ran short" not in told(diagnose(["deal,winner,turns", "K 4 5 / K 3,1,1"]))


def test_winners_alone_and_seats_from_zero_are_warned_of(caplog):
    diagnose(["deal,winner,turns", f"{WAR},1,2"])
    assert not caplog.text
    diagnose(["deal,winner", "K 4 / 9 3,0"])
    assert "may be chance" in caplog.text
    assert "numbers its players from 0" in caplog.text


@pytest.fixture(scope="module")
def long_game():
    """It ends after 28,693 turns, and seat 1 wins."""
    deal = check("@longest-sorted-44", max_turns=1).deal
    fixed = {"top": "first", "down": 0, "pickup": "sorted", "short": "lose", "order": "high", "ties": "war"}
    return lambda claim: diagnosed([{"deal": deal} | claim], "sorted", **fixed)


def test_a_game_that_outlasts_the_horizon_is_not_endless(long_game):
    diagnosis = long_game({"verdict": "endless"})
    assert (diagnosis.fits, diagnosis.unproved, diagnosis.nearest.matched) == ((), None, 0)
    assert "These rules give: player 1 wins, 28,693 turns, 58,168 cards." in told(diagnosis)


def test_the_winner_of_a_game_that_outlasts_the_horizon_fits(long_game):
    assert [len(long_game({"winner": seat}).fits) for seat in (1, 2)] == [1, 0]


def test_a_claim_that_the_referee_cannot_decide_is_named_and_makes_no_fit():
    rules = {"ties": "back", "pickup": "winner-first", "order": "high", "top": "first"}
    deal = check(seed=1, max_turns=1).deal
    assert check(deal, period=False, **rules).verdict == "undecided"
    diagnosis = diagnosed([claimed("K 4 / 9 3", **rules), {"deal": deal, "verdict": "endless"}], **rules)
    written = diagnosis.to_json()
    assert (written["fits"], written["unproved"]["undecided"]) == ([], [2])
    assert [written["nearest"][name] for name in ("matched", "line", "lines", "undecided")] == [
        1,
        2,
        [2],
        [2],
    ]
    assert "could not decide line 2 within 1,000,000 turns" in told(diagnosis)
    assert "differs" not in told(diagnosis)
    assert "n’a pas pu trancher la ligne 2" in told(diagnosis, "fr")


def trace_of(deal, rules=None, **options):
    return [deal, *(record.state for record in play(deal, rules, turns=30, **options).turns())]


def test_a_trace_shows_its_rules_or_the_turn_that_went_wrong():
    lines = trace_of(deals()[1], down=1, pickup="natural")
    assert diagnose(lines, trace=True).to_json()["fits"][0] == fit(down=1, pickup="natural")
    diagnosis = diagnose([*lines[:4], *lines[5:]], trace=True)
    assert (diagnosis.nearest.line, diagnosis.nearest.matched) == (5, len(lines) - 3)
    assert (diagnosis.to_json()["turn"], diagnosis.to_json()["expected"]) == (4, lines[4])
    assert "Turn 4: " in told(diagnosis)
    assert f"It should be: {lines[4]}\nThe file has: {lines[5]}" in told(diagnosis)
    assert "where the game is over" in told(diagnose(["K / 4", "K 4 / .", "4 / K"], trace=True))


def test_a_trace_need_not_mark_who_leads():
    lines = trace_of(deals(1, "52", rules="beggar")[0], "beggar")
    unmarked = [line.replace("+", "") for line in lines]
    assert unmarked != lines
    for each in lines, unmarked:
        assert diagnose(each, "beggar", trace=True).to_json()["fits"] == [fit()]


@pytest.mark.parametrize(
    ("lines", "options", "cause"),
    [
        ([WAR], {}, "makes no claim"),
        (["deal,turns", f"{WAR},"], {}, "makes no claim"),
        ([WAR], {"trace": True}, "two positions"),
        ([WAR], {"trace": True, "dealt": "halves"}, "cannot go with --dealt"),
        (["deal,turns", f"{WAR},2", "K Z / 4,1"], {}, "line 3: "),
        (["deal,turns", f"{WAR},two"], {}, "line 2: turns takes a whole number"),
        (["deal,turns", f"{WAR},1000001"], {}, "line 2: .* at most 1,000,000"),
        (["deal,turns,down", f"{WAR},2,1", f"{WAR},2,2"], {}, "line 3: its rules are not those of line 2"),
        (["J-/--"] * 25_001, {"rules": "beggar"}, "at most 25,000 deals"),
    ],
)
def test_bad_input_is_refused_with_its_cause(lines, options, cause):
    with pytest.raises(BatailleError, match=cause):
        diagnose(lines, **options)


def test_ctrl_c_keeps_the_fits_so_far(monkeypatch):
    def stop_at_two(progress):
        if len(progress.so_far.fits) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr("bataille.runs.progress.Throttle.SECONDS", 0)
    with pytest.raises(Interrupted) as stopped:
        diagnose(["deal,turns", f"{WAR},2"], progress=stop_at_two)
    assert len(stopped.value.so_far.fits) == 2
    assert "Every claim holds" in told(stopped.value.so_far)
