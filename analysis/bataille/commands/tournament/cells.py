"""Playing a tournament, and solving its table. A *cell* is a strategy in seat 1 against one in seat 2."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from operator import add
from statistics import NormalDist
from typing import Any, NamedTuple, cast

import numpy as np
from sympy import Matrix, Rational, ones
from sympy.solvers.simplex import linprog

from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.state import Hand, State
from bataille.commands.tournament.answer import Standings, Tournament
from bataille.commands.tournament.strategies import Entrant, pairing
from bataille.errors import BatailleError
from bataille.games.choices import Pickup
from bataille.games.game import under
from bataille.games.players import (
    CHANCE_PICKUPS,
    Remembered,
    Strategy,
    TakerView,
    aces,
    card_sense,
    memory,
    name_of,
    puts_own_card_first,
)
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import CHOOSING_PLAYERS
from bataille.games.war import War, WarContest, fixed_order
from bataille.kernels.compiling import Array
from bataille.kernels.deals import DRAW, ENDLESS, LANES, UNDECIDED, Deals
from bataille.kernels.play.batch import deals_per_batch
from bataille.kernels.players import ACES, FIRST_SAVE, FIXED, MEMORY, UNFORESEEN, Senses, play_duels
from bataille.kernels.settings import codes_for
from bataille.playing.batches import counts_at, play_batch
from bataille.playing.estimates import Estimate, mean_of
from bataille.playing.sampler import Batch, Sampler, tallied
from bataille.referee.ruling import Count, Limits
from bataille.runs.executors import abandoned
from bataille.runs.progress import RunOptions
from bataille.words.language import message

_SAME_AS_TABLE = Pickup.WINNER_FIRST, Pickup.LOSER_FIRST
"""The pickups that `table` equals in seat 1 and in seat 2. Renaming it lets equal cells be played once."""
_COMPILED: dict[int, int] = {id(None): FIXED, id(memory): MEMORY, id(aces): ACES}
"""The kernel's code for each built-in strategy. Keyed by `id`, as a user's strategy may not be hashable."""

Memory = tuple[Remembered, ...]
"""Both hands as one player knows them."""


class Duel(NamedTuple):
    """A pair of strategies, at least one of which is a function that chooses each pickup."""

    rules: WarRules
    """A seat that chooses has the pickup `random` here, as a placeholder."""
    strategies: tuple[Strategy | None, Strategy | None]
    """None for a seat that picks up as the rules say."""

    @property
    def has_chance(self) -> bool:
        fixed = (seat for seat in (0, 1) if not self.strategies[seat])
        return any(self.rules.pickup_for(seat, rows) in CHANCE_PICKUPS for seat in fixed for rows in (1, 2))

    def outcome(self, deal: State, seed: int | None, limits: Limits) -> int:
        """The seat that wins or leads at the limit, or `DRAW`, `ENDLESS` or `UNDECIDED`.

        A game is endless once the cards and the players' memories all repeat.
        """
        last = min(limits.turns or limits.max_turns, limits.max_turns)
        counted, may_repeat = last == limits.turns, not self.has_chance
        saved, saved_at = None, 0
        for turn, now in enumerate(self.turns(deal, seed), 1):
            state, _ = now
            if state.over:
                return state.holders[0] + 1
            if may_repeat and now == saved:
                if not limits.turns:
                    return ENDLESS
                last, counted, may_repeat = turn + (limits.turns - turn) % (turn - saved_at), True, False
            if turn == last:
                return Count(turn, state.sizes).winner or DRAW if counted else UNDECIDED
            if turn == max(2 * saved_at, FIRST_SAVE):
                saved, saved_at = now, turn
        return DRAW

    def turns(self, deal: State, seed: int | None) -> Iterator[tuple[State, dict[int, Memory]]]:
        """Yield the state after each turn but a draw, with the memory of each seat that chooses."""
        war = War(self.rules, Chance(derive(seed or 0, Stream.PLAY)))
        state, blank = deal, tuple((None,) * size for size in deal.sizes)
        memories: dict[int, Memory] = {seat: blank for seat in (0, 1) if self.strategies[seat]}
        while not state.over:
            contest = war.contest(state)
            if (taker := contest.taker) is None:
                return
            watched = {seat: _watched(memory, contest) for seat, memory in memories.items()}
            if strategy := self.strategies[taker]:
                order = self._chosen(strategy, contest, taker, watched[taker][0])
                state = State(under(contest.hands, taker, order))
            else:
                state = war.pickup(contest) or state
            taken = state.hands[taker][-contest.cards :]
            memories = {
                seat: under(hands, taker, taken if seat == taker else self._followed(rows, taker))
                for seat, (hands, rows) in watched.items()
            }
            yield state, memories

    def _chosen(self, strategy: Strategy, contest: WarContest, taker: int, memory: Memory) -> Hand:
        table = tuple(card for row in contest.rows for card in row.values())
        if not contest.hands[1 - taker]:
            return table  # The game is over, so the order does not matter.
        laid_by = tuple(seat + 1 for row in contest.rows for seat in row)
        given = strategy(TakerView(table, laid_by, taker + 1, memory[taker], memory[1 - taker], self.rules))
        order = list(given) if isinstance(given, Iterable) else []
        if len(order) != len(table) or any(order.count(card) != table.count(card) for card in table):
            raise BatailleError(
                message("tournament.bad_order", name=name_of(strategy), given=repr(given), table=table)
            )
        return tuple(map(int, order))

    def _followed(self, rows: list[dict[int, Any]], taker: int) -> Any:
        """The won cards in the order that the taker's opponent can deduce, with None for the unknown."""
        pickup = self.rules.pickup_for(taker, len(rows))
        seen = [card for row in rows for card in row.values()]
        if pickup in CHANCE_PICKUPS or (pickup is Pickup.SORTED and None in seen):
            return (None,) * len(seen)
        return tuple(fixed_order(rows, pickup, taker, 2, self.rules.strengths.__getitem__))


def _watched(memory: Memory, contest: WarContest) -> tuple[Any, list[dict[int, Any]]]:
    """Follow a turn as one player sees it. Returns the hands and the rows, with None for unseen cards."""
    hands, rows = list(memory), []
    for fought in contest.rounds:
        last_row = {}
        for row in fought.rows:
            rows.append({seat: hands[seat][0] for seat in row})
            for seat in row:
                hands[seat], last_row[seat] = hands[seat][1:], rows[-1]
        for seat in last_row.keys() & fought.face_up:
            last_row[seat][seat] = fought.face_up[seat]
    return tuple(hands), rows


Cell = Rules | Duel


def cell_of(rules: Rules, first: Entrant, second: Entrant) -> Cell:
    if isinstance(first, str) and isinstance(second, str):
        if CHOOSING_PLAYERS.applies(rules):
            same = zip((first, second), _SAME_AS_TABLE, strict=True)
            first, second = (twin if name == Pickup.TABLE else name for name, twin in same)
        return pairing(rules, first, second)
    paired = pairing(rules, *(each if isinstance(each, str) else Pickup.RANDOM for each in (first, second)))
    if option := CHOOSING_PLAYERS.obstacle(paired):
        raise BatailleError(message("tournament.not_understood", option=option))
    return Duel(
        cast(WarRules, paired), (first if callable(first) else None, second if callable(second) else None)
    )


def batch_size(cells: list[Cell]) -> int:
    if duels := [cell for cell in cells if isinstance(cell, Duel)]:
        return deals_per_batch(duels[0].rules) if all(map(is_compiled, duels)) else LANES
    return max(map(deals_per_batch, cast(list[Rules], cells)))


def cell_outcomes(cell: Cell, deals: Deals, limits: Limits) -> Array:
    """Each deal's outcome in one cell. A game that reaches `--turns` is won by the larger hand."""
    if isinstance(cell, Duel):
        return duel_outcomes(cell, deals, limits)
    budget = min(limits.turns or limits.max_turns, limits.max_turns)
    played = play_batch(cell, deals, budget, lead_ins=False, period=False)
    if not limits.turns:
        return played.outcome
    # If `--turns` is beyond the budget, only a game whose period is known can be followed that far.
    return counts_at(
        Limits(limits.turns, max_turns=budget, period=limits.turns > budget), cell, deals, played
    ).agreed


def is_compiled(duel: Duel) -> bool:
    return all(id(each) in _COMPILED for each in duel.strategies)


def duel_outcomes(duel: Duel, deals: Deals, limits: Limits) -> Array:
    if is_compiled(duel):
        sense = _senses(duel.rules, [_COMPILED[id(each)] for each in duel.strategies])
        return play_duels(duel.rules, sense, duel.has_chance, deals, limits)
    games = range(deals.count)
    return np.array([not abandoned() and duel.outcome(deals.state(n), deals.seed(n), limits) for n in games])


def _senses(rules: WarRules, players: list[int]) -> Senses:
    sense, by_rank = card_sense(rules), codes_for(rules, rules.dealing)
    unseen = max(by_rank.values()) + 1
    codes: dict[int | None, int] = dict([*by_rank.items(), (None, unseen)])
    worth, beats = np.zeros(unseen + 1, np.int64), np.zeros((unseen + 1, unseen + 1), np.int64)
    worth[list(codes.values())] = [sense.worth[card] for card in codes]
    for (card, met), chance in sense.beats.items():
        beats[codes[card], codes[met]] = chance
    habits = (puts_own_card_first(rules, seat) for seat in (0, 1))
    own_first = np.array([UNFORESEEN if habit is None else int(habit) for habit in habits])
    # Scratch space for the opponent's coming cards: their hand, plus two for each turn that they may win.
    coming = np.empty(2 * len(rules.dealing.cards), np.int64)
    return Senses(worth, beats, unseen, np.array(players), own_first, coming)


@dataclass(frozen=True)
class Scores:
    """Seat 1's payoffs in each cell (a pair of strategies), summed over the deals.

    All cells play the same deals, so their payoffs are correlated. `products` sums the product of each two
    cells' payoffs, which gives the covariances needed for the error of a sum or difference of cells.
    """

    deals: int
    totals: Array
    products: Array
    undecided: int

    def __add__(self, other: "Scores") -> "Scores":
        return Scores(*map(add, vars(self).values(), vars(other).values()))

    def mean(self, weights: Array, divisor: int = 1, claims: int = 1) -> Estimate:
        """A weighted sum of cells ÷ `divisor`. Its interval is widened so that `claims` all hold at 95%."""
        mean = mean_of(self.deals, int(weights @ self.totals), int(weights @ self.products @ weights))
        assert mean is not None
        quantile = NormalDist().inv_cdf
        margin = (mean.high - mean.value) * quantile(0.025 / claims) / quantile(0.025)
        return Estimate(*((mean.value + error) / divisor for error in (0, -margin, margin)))


def play_tournament(
    rules: Rules, entrants: dict[str, Entrant], deals: int, limits: Limits, seed: int, run_options: RunOptions
) -> Tournament:
    strategies = tuple(entrants)
    cells = [cell_of(rules, *pair) for pair in product(entrants.values(), repeat=2)]
    sampler = Sampler(rules, limits, seed, always_seeded=True, batch_size=batch_size(cells))
    twins = [cells.index(cell) for cell in cells]
    scores = tallied(sampler, partial(_play, cells, twins), deals, run_options)

    # The weights `first[i, j]` pick out seat 1's payoff for strategy i against j. `second` is for seat 2.
    first = np.eye(len(cells), dtype=np.int64).reshape(len(strategies), len(strategies), -1)
    second = -first.transpose(1, 0, 2)
    solved = solve_matrix([[Rational(int(total), deals) for total in row] for row in first @ scores.totals])
    # Get the value's interval by solving the tables of lowest and of highest payoffs. This is sound because
    # the value never falls when a payoff rises.
    bounds = [[scores.mean(cell, claims=len(cells)) for cell in row] for row in first]
    low = solve_matrix([[Rational(cell.low) for cell in row] for row in bounds]).value
    high = solve_matrix([[Rational(cell.high) for cell in row] for row in bounds]).value

    def named(mix: tuple[Rational, ...]) -> dict[str, float]:
        return {name: float(share) for name, share in zip(strategies, mix, strict=True) if share}

    return Tournament(
        rules=rules,
        strategies=strategies,
        deals=deals,
        seed=seed,
        turns=limits.turns,
        undecided=scores.undecided,
        seats=(_standings(scores, strategies, first), _standings(scores, strategies, second)),
        overall=_standings(scores, strategies, first + second, games=2),
        value=Estimate(float(solved.value), float(low), float(high)),
        equilibrium=(named(solved.rows), named(solved.columns)),
    )


def _play(cells: list[Cell], twins: list[int], batch: Batch) -> Scores:
    """`twins[i]` is the first cell that equals cell i. Equal cells are played only once."""
    played = {twin: cell_outcomes(cells[twin], batch.deals, batch.sampler.limits) for twin in set(twins)}
    outcomes = np.stack([played[twin] for twin in twins])
    # NumPy multiplies floats far faster than integers, and a batch's sums are small enough to stay exact.
    payoffs = (outcomes == 1).astype(np.float32) - (outcomes == 2)
    totals, products = (sums.astype(np.int64) for sums in (payoffs.sum(axis=1), payoffs @ payoffs.T))
    return Scores(batch.deals.count, totals, products, int((outcomes == UNDECIDED).sum()))


def _standings(scores: Scores, strategies: tuple[str, ...], table: Array, games: int = 1) -> Standings:
    rows = dict(zip(strategies, table, strict=True))
    pairs = len(rows) * (len(rows) - 1)

    def betters_of(worse: Array) -> tuple[str, ...]:
        return tuple(
            name
            for name, row in rows.items()
            if all(scores.mean(gain, claims=pairs).low > 0 for gain in row - worse)
        )

    return Standings(
        payoffs=tuple(tuple(scores.mean(cell, games) for cell in row) for row in table),
        dominated={name: betters for name, row in rows.items() if (betters := betters_of(row))},
    )


class Minimax(NamedTuple):
    value: Rational
    """The payoff that the row player can secure, and the column player can hold them to."""
    rows: tuple[Rational, ...]
    columns: tuple[Rational, ...]


def solve_matrix(payoffs: Sequence[Sequence[Rational]]) -> Minimax:
    """The exact value and one equilibrium of a zero-sum game, from the row player's payoffs."""
    table = Matrix(payoffs)
    rows, columns = _safest_columns(-table.T), _safest_columns(table)
    secured, conceded = min(rows.T * table), max(table * columns)
    # sympy's simplex can be silently wrong. If both players' mixes secure the same value, both are optimal.
    if secured != conceded or any(min(mix) < 0 or sum(mix) != 1 for mix in (rows, columns)):
        raise ArithmeticError(f"sympy's simplex gave no equilibrium for {table.tolist()}")
    return Minimax(secured, tuple(rows), tuple(columns))


def _safest_columns(table: Matrix) -> Matrix:
    """The column player's optimal mixed strategy: the one that concedes least to the best reply.

    The payoffs are first shifted above zero. The linear program then starts from a feasible point, and needs
    no equality or free variable, which sympy gets wrong.
    """
    raised = table + ones(*table.shape) * (1 - min(table))
    _, weights = linprog(-ones(1, table.cols), raised, ones(table.rows, 1))
    return Matrix(weights) / sum(weights)
