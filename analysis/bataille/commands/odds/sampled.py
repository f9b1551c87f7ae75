"""Odds estimated from sampled games: who wins, with which cards, how soon, and the effect of a limit."""

from collections import Counter

from bataille.commands.odds.answer import Holding, Lead, SampledOdds
from bataille.notation.spelling import is_numeric, write_card
from bataille.playing.estimates import Agreed, Estimate, mean_of, share_of, usual_and_long
from bataille.playing.sample import Sample, Tally
from bataille.referee.ruling import DRAW, ENDLESS, UNDECIDED, Clock

USUAL_LIMITS = 10, 25, 50, 100, 200, 400


def odds_from(sample: Sample, tally: Tally, clock: Clock | None = None) -> SampledOdds:
    """The estimates from a tally of one game or more."""
    rules, games, seats = sample.rules, tally.games, range(1, sample.rules.seats + 1)
    numeric = is_numeric(rules.deck_in_use.cards) and not rules.plain_alike
    usual, long = usual_and_long(tally.cards)
    return SampledOdds(
        games=games,
        seed=sample.seed,
        wins=tuple(share_of(tally.outcomes[seat], games) for seat in seats),
        draws=share_of(tally.outcomes[DRAW], games),
        endless=share_of(tally.outcomes[ENDLESS], games),
        undecided=share_of(tally.outcomes[UNDECIDED], games),
        mean_turns=_mean(tally.turns),
        mean_cards=_mean(tally.cards),
        key_card=None if sample.key_card is None else write_card(sample.key_card, numeric),
        holdings=tuple(
            Holding(held, tuple(_wins_with(tally, seat, held) for seat in seats))
            for held in sorted({held for _, held, _ in tally.key_cards})
        ),
        leads=tuple(_lead(tally, turns) for turns in sample.judged),
        usual_cards=usual,
        long_cards=long,
        finished=share_of(clock.finished(tally.cards), games) if clock else None,
        agreed=_agreed(tally, seats) if sample.agreed else None,
    )


def _agreed(tally: Tally, seats: range) -> Agreed[Estimate]:
    def share(outcome: int) -> Estimate:
        return share_of(tally.agreed[outcome, False] + tally.agreed[outcome, True], tally.games)

    stopped = sum(games for (_, has_count), games in tally.agreed.items() if has_count)
    return Agreed(tuple(map(share, seats)), share(DRAW), share_of(stopped, tally.games))


def _mean(lengths: Counter[int]) -> Estimate | None:
    return mean_of(*(sum(length**power * games for length, games in lengths.items()) for power in range(3)))


def _share_if_any(hits: int, trials: int) -> Estimate | None:
    return share_of(hits, trials) if trials else None


def _wins_with(tally: Tally, seat: int, held: int) -> Estimate | None:
    dealt = sum(games for (*holding, _), games in tally.key_cards.items() if holding == [seat, held])
    return _share_if_any(tally.key_cards[seat, held, seat], dealt)


def _lead(tally: Tally, turns: int) -> Lead:
    stopped = led = led_and_won = changed = 0
    for (limit, on_the_count, outcome), games in tally.counts.items():
        if limit != turns:
            continue
        stopped += games
        if outcome > DRAW and on_the_count > DRAW:
            led += games
        if outcome > DRAW and on_the_count == outcome:
            led_and_won += games
        elif outcome > DRAW:
            changed += games
    won = sum(games for outcome, games in tally.outcomes.items() if outcome > DRAW)
    return Lead(
        turns,
        stopped=share_of(stopped, tally.games),
        leader_wins=_share_if_any(led_and_won, led),
        same_winner=_share_if_any(won - changed, won),
    )
