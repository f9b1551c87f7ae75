"""No command answers as if a house rule were not set. It obeys, or where that is allowed refuses by name.

`endless`, `solve`, `tournament` and the exact odds need decks of their own, and are tested in their folders.
"""

from dataclasses import fields, is_dataclass

import pytest

import bataille
from bataille import BatailleError

WAR = {"rules": "bataille", "deck": "2 2 2 3 A A", "down": 1}
CORSE = {"rules": "corse", "deck": "3 3 7 7 J J Q A", "slaps": "double"}
RULES = {
    "jokers": (WAR, {"jokers": 1}),
    "order": (WAR, {"order": "low"}),
    "upset": (WAR, {"upset": "2:A"}),
    "discard": (WAR, {"ties": "discard", "down": None}),
    "back": (WAR, {"ties": "back", "down": None}),
    "match": (WAR, {"short": "match"}),
    "winner-pile": (WAR, {"pickup": "winner-pile"}),
    "loser-pile": (WAR, {"pickup": "loser-pile"}),
    "two orders": (WAR, {"pickup": "loser-first+sorted"}),
    "reshuffle": (WAR, {"pickup": "reshuffle"}),
    "corse jokers": (CORSE, {"jokers": 1}),
    "demands": (CORSE, {"demands": "J=2,3=1"}),
    "tens": (CORSE, {"slaps": "double,tens"}),
    "rank": (CORSE, {"slaps": "double,rank:7"}),
    "slapjack": (CORSE, {"rules": "slapjack", "slaps": None}),
}
SEEDS = range(25)


def games(options):
    return [bataille.check(seed=seed, **options) for seed in SEEDS]


def verified(options, _):
    checked = bataille.verify(games(options))
    assert all(each.holds for each in checked)
    return [each.result for each in checked]


def reported(options, folder):
    longest = max(games(options), key=lambda game: (game.verdict == "ends", game.cards))
    return bataille.report(seed=longest.seed, out=folder, **options).results


def extended(options, _):
    ending = [game for game in games(options) if game.verdict == "ends"]
    return [bataille.search(start=game, rounds=1, seed=1, workers=1) for game in ending[:12]]


def graphs(options, **more):
    return [list(bataille.state_graph(seed=seed, **more, **options).nodes("state")) for seed in SEEDS]


COMMANDS = {
    "check": lambda options, _: games(options),
    "verify": verified,
    "play": lambda options, _: [list(bataille.play(seed=seed, **options).turns()) for seed in SEEDS],
    "census": lambda options, _: bataille.census(deals=300, seed=1, workers=1, **options),
    "census --all": lambda options, _: bataille.census(all_deals=True, workers=1, **options),
    "search": lambda options, _: bataille.search(deals=300, seed=1, workers=1, **options),
    "search --from": extended,
    "graph": lambda options, _: graphs(options),
    "graph --basin": lambda options, _: graphs(options, basin=True),
    "report": reported,
    "odds": lambda options, _: bataille.odds(deals=300, seed=1, workers=1, **options).sampled,
}
NOT_BACKWARDS = {"upset": "--upset", "reshuffle": "reshuffle", "discard": "--ties", "back": "--ties"}
MAY_REFUSE = {
    "census --all": {"reshuffle": "chance"},
    "search --from": NOT_BACKWARDS,
    "graph --basin": NOT_BACKWARDS,
}
WITHOUT = {}


def findings(answer):
    """An answer without its echo of the question."""
    if is_dataclass(answer):
        names = [each.name for each in fields(answer) if each.compare and each.name != "rules"]
        return [findings(getattr(answer, name)) for name in names]
    return list(map(findings, answer)) if isinstance(answer, list | tuple) else answer


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("rule", RULES)
def test_the_rule_changes_the_answer(rule, command, tmp_path):
    usual, change = RULES[rule]
    if refusal := MAY_REFUSE.get(command, {}).get(rule):
        with pytest.raises(BatailleError, match=refusal):
            COMMANDS[command](usual | change, tmp_path)
    else:
        if (key := (command, usual["rules"])) not in WITHOUT:
            WITHOUT[key] = findings(COMMANDS[command](usual, tmp_path))
        assert findings(COMMANDS[command](usual | change, tmp_path)) != WITHOUT[key]
