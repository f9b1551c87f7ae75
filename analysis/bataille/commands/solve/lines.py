"""In a game too large to solve, searching for pickups that beat an opponent who picks up in a fixed order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from bataille.cards.chance import Chance
from bataille.cards.state import State
from bataille.commands.solve.answer import ChosenSolution
from bataille.commands.solve.solvers import written_line
from bataille.commands.solve.won_tables import BestPickup
from bataille.games.game import under
from bataille.games.players import rank_values
from bataille.games.rules import WarRules
from bataille.games.war import War
from bataille.kernels.players import winning_queue
from bataille.notation.spelling import write_deal
from bataille.playing.sampler import Batch, Sampler, tallied
from bataille.referee.ruling import Limits
from bataille.runs.executors import abandoned
from bataille.runs.progress import RunOptions

SEARCHES_A_BATCH = 32


@dataclass(frozen=True)
class LineSearch:
    rules: WarRules
    """`rules.pickup` is the fixed order of the seat that does not choose."""
    chooser: int
    seconds: float
    """The search time allowed for each deal."""

    def of_deal(self, deal: State) -> ChosenSolution:
        line = self._line(deal.without_suits())
        found = self._solution(1, Counter([] if line is None else [len(line) + 1]))
        return replace(found, deal=write_deal(deal, self.rules), line=written_line(line or (), self.rules))

    def of_sample(self, deals: int, seed: int, run_options: RunOptions) -> ChosenSolution:
        sampler = Sampler(self.rules, Limits(), seed, batch_size=SEARCHES_A_BATCH)
        return replace(self._solution(deals, tallied(sampler, self._lengths, deals, run_options)), seed=seed)

    def _line(self, deal: State) -> list[BestPickup] | None:
        queue = winning_queue(
            self.rules, deal, self.chooser, rank_values(self.rules, deal.cards), self.seconds
        )
        return None if queue is None else replayed_line(self.rules, deal, self.chooser, queue)

    def _lengths(self, batch: Batch) -> Counter[int]:
        lines = (
            self._line(batch.deals.state(index)) for index in range(batch.deals.count) if not abandoned()
        )
        return Counter(len(line) + 1 for line in lines if line is not None)

    def _solution(self, deals: int, lengths: Counter[int]) -> ChosenSolution:
        won = lengths.total()
        return ChosenSolution(
            rules=self.rules,
            deal=None,
            deals=deals,
            wins=(0, won) if self.chooser else (won, 0),
            draws=0,
            turns=max(lengths, default=None),
            line=(),
            chooser=self.chooser + 1,
            exact=False,
            undecided=deals - won,
        )


def replayed_line(rules: WarRules, deal: State, chooser: int, queue: Sequence[int]) -> list[BestPickup]:
    """Replay a kernel's win by the plain rules, and list its pickups before the last turn.

    `queue` is every card that the chooser lays, in order.
    """
    war, state, line = War(rules, Chance(0)), deal, list[BestPickup]()
    to_come = iter(queue[len(deal.hands[chooser]) :])
    for _ in queue:  # The chooser lays a card at every turn, which bounds the game's length.
        contest = war.contest(state)
        if (taker := contest.taker) is None or (after := war.pickup(contest)) is None:
            break
        if after.over:
            if taker == chooser:
                return line
            break
        table = after.hands[taker][-contest.cards :]
        if taker == chooser:
            # Won cards that the game ends without playing can go in any order, so put them last.
            wanted = list(islice(to_come, len(table)))
            if not Counter(wanted) <= Counter(table):
                break
            table = (*wanted, *(Counter(table) - Counter(wanted)).elements())
        state = State(under(contest.hands, taker, table))
        line.append(BestPickup(taker, table, state))
    raise RuntimeError(f"a kernel's line does not win, which is a bug: {write_deal(deal, rules)}")
