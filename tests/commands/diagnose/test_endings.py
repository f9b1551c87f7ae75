"""Shared games and the kernel are held to the referee, on decks so small that players often run short."""

from dataclasses import replace
from functools import partial

import pytest

from bataille.cases.claims import Claim
from bataille.commands.diagnose.endings import Examiner
from bataille.commands.diagnose.suspects import ClaimedGame, Counting, all_suspects, values_to_try
from bataille.formats.options import make_rules
from bataille.games.corse import Taking
from bataille.notation.layout import Top
from bataille.referee.judge import judge
from bataille.referee.ruling import Limits


def true_claim(deal, suspect):
    contests = []
    ruling = judge(deal, suspect.rules, Limits(), watch=lambda _, turn: contests.append(turn.contest))
    if ruling.verdict == "endless":
        return Claim(endless=True)
    wars = sum(contest.wars for contest in contests) if suspect.counting is Counting.ROUNDS else 0
    lead = int(suspect.counting is Counting.ASKED and contests[-1].taking is Taking.PAID)
    return Claim(False, ruling.outcome, ruling.turns + wars + lead, ruling.cards + lead)


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("bataille", {"deck": "3x4"}),
        ("bataille", {"deck": "3x4", "upset": "1:3"}),
        ("bataille", {"deck": "3x3", "players": 3}),
        ("corse", {"deck": "2 3 J Q K 2 3 Q 4", "players": 3}),
    ],
)
def test_every_suspect_gets_the_referees_answer_with_or_without_the_kernel(preset, options, played_by):
    start = make_rules(preset, options)
    deals = [start.dealing.shuffled(seed) for seed in range(3)]
    samples = [ClaimedGame(1, 1, dict.fromkeys(Top, deal), Claim(turns=1)) for deal in deals]
    to_try = list(all_suspects(start, (), values_to_try(start, (), Top.FIRST, samples)))
    assert len(to_try) > 200
    for suspect in to_try:
        true = [replace(each, claim=true_claim(each.deal[Top.FIRST], suspect)) for each in samples]
        false = [replace(each, claim=Claim(cards=(each.claim.cards or 0) + 2)) for each in true] + [
            replace(each, claim=Claim(endless=not each.claim.endless)) for each in true
        ]
        for who, if_true in ("referee", True), ("kernels", None):
            played_by(who)
            found = map(partial(Examiner(true + false).holds_at_once, suspect), true + false)
            assert list(found) == [if_true] * 3 + [False] * 6, suspect
