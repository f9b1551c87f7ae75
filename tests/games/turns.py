"""One turn of a deal, from text to text."""

from bataille.formats.options import make_rules
from bataille.games.setup import game_for
from bataille.notation.reading import read_deal
from bataille.notation.spelling import write_deal


def play(deal, preset="bataille", seed=0, **options):
    """The record of the first turn, and the position after it: None after a draw."""
    rules = make_rules(preset, {"players": deal.count("/") + 1, **options})
    contest, state = game_for(rules, seed).play_turn(read_deal(deal, rules))
    return contest, state and write_deal(state, rules)


def contest_of(deal, preset="bataille", **options):
    return play(deal, preset, **options)[0]


def after(deal, preset="bataille", **options):
    return play(deal, preset, **options)[1]
