"""A sample's games, played one by one by the plain referee. It needs no other library, and no thread."""

from collections.abc import Callable

from bataille.cards.holds import Holds
from bataille.cards.samples import game_seed, sampled_deal
from bataille.cards.state import State
from bataille.games.game import Turn
from bataille.games.setup import game_for
from bataille.referee.count import count_at_limit
from bataille.referee.judge import judge
from bataille.referee.ruling import DRAW, Count, Limits, Verdict
from bataille.theory.odds.sampled import Sample, Tally


def add_game(tally: Tally, sample: Sample, number: int, tick: Callable[[], object] = lambda: None) -> None:
    """Play the game of that number, and count it. `tick` is called at each turn, and may raise to give up."""
    sample = sample.led_by_first_seat
    deal, seed = _deal(sample, number), game_seed(sample.seed, number)
    counts: dict[int, Count | None] = {}

    def watch(turns: int, turn: Turn) -> None:
        tick()
        if turns in sample.judged and turn.after and not turn.after.over:
            counts[turns] = Count(turns, turn.after.sizes)

    ruling = judge(deal, sample.rules, sample.limits, seed, watch=watch)
    if ruling.verdict is Verdict.ENDLESS:
        # A proof stops play, perhaps before a limit that the game goes on to reach.
        for turns in set(sample.judged) - set(counts):
            counts[turns] = count_at_limit(
                game_for(sample.rules), deal, ruling, Limits(turns, max_turns=turns)
            )
    tally.outcomes[ruling.outcome] += 1
    if ruling.verdict is Verdict.ENDS:
        tally.turns[ruling.turns] += 1
        tally.cards[ruling.cards] += 1
    if sample.key_card is not None:
        for seat, hand in enumerate(deal.hands, 1):
            tally.key_cards[seat, hand.count(sample.key_card), ruling.outcome] += 1
    for count in filter(None, counts.values()):
        tally.counts[count.turns, count.winner or DRAW, ruling.outcome] += 1


def _deal(sample: Sample, number: int) -> State:
    if isinstance(sample.start, Holds):
        return sample.start.sampled_deal(sample.seed, number)
    return sample.start or sampled_deal(sample.rules.dealing, sample.seed, number)
