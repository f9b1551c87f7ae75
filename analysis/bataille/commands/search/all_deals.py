"""`search --all`: the exact longest game of a deck.

If no two cards tie, it works backwards from the end of the game without fixing the ranks. Each undone turn
only says that one card beats another, so the possible pasts form a tree of partial orders. Any other deck is
played deal by deal.
"""

from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, Self

from bataille.cases.case import Case
from bataille.commands.search.answer import Search
from bataille.commands.search.plan import Plan
from bataille.errors import BatailleError, disagreement
from bataille.formats.options import read_rules
from bataille.formats.results import Result
from bataille.games.backwards import takers_place
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import PARTIAL_ORDERS
from bataille.kernels.backward.partial_orders import MOST_NAMED, OrderTree
from bataille.kernels.deals import ENDLESS, UNDECIDED
from bataille.playing.census import CensusPlan, CensusState, count_deals, merged_count
from bataille.referee.ruling import Limits, Verdict
from bataille.runs.executors import abandoned
from bataille.runs.long_run import LongRun, long_run
from bataille.runs.progress import RunOptions, wait_in_words
from bataille.runs.shards import WHOLE_RUN, Part, Shard, Spans
from bataille.words.language import message
from bataille.words.notices import logger

NODES_A_SECOND = 40_000_000
"""Roughly, on one thread. Only used to estimate the wait."""
NODES_A_JOB = 10**7
MOST_NODES = 10**15


def order_tree(rules: Rules) -> OrderTree | None:
    """None unless all cards differ and a turn only compares two of them."""
    cards, sizes = rules.dealing.cards, rules.dealing.sizes
    if not isinstance(rules, WarRules) or not PARTIAL_ORDERS.applies(rules):
        return None
    if len(set(cards)) < len(cards) or sum(sizes) > MOST_NAMED:
        return None
    return OrderTree(sizes, [takers_place(rules, seat) == 0 for seat in (0, 1)])


@dataclass(frozen=True)
class BranchJob:
    rules: Rules
    limits: Limits
    start: int
    stop: int

    def __call__(self) -> "TreeState":
        tree, rules = order_tree(self.rules), self.rules
        assert tree
        _, turns, branch, order = tree.longest(self.start, self.stop, abandoned)
        if not turns:
            return TreeState(Spans().plus(self.start, self.stop))
        if turns > self.limits.max_turns:
            raise BatailleError(message("search.outlasts", turns=turns))
        ranks = sorted(rules.dealing.cards, key=rules.strengths.__getitem__)
        result = Case(rules.dealing.deal([ranks[card] for card in order]), rules, self.limits).result()
        if (result.verdict, result.turns) != (Verdict.ENDS, turns):
            raise disagreement(result.deal)
        return TreeState(Spans().plus(self.start, self.stop), result, branch)


@dataclass(frozen=True)
class TreeState:
    """The branches of the tree that are done, and their longest game. The lowest branch wins ties."""

    done: Spans = field(default_factory=Spans)
    best: Result | None = None
    branch: int = 0
    deals = 0

    @property
    def finds(self) -> dict[str, Result]:
        return {"longest": self.best} if self.best else {}

    def next_replay(self, final: bool) -> None:
        """None, since each job replays its own longest game."""

    def merged(self, job: object, other: Self) -> Self:
        done = self.done
        for span in other.done.spans:
            done = done.plus(*span)
        longer = max(self, other, key=lambda part: (part.best.turns if part.best else 0, -part.branch))
        return replace(longer, done=done)

    def to_json(self) -> dict[str, Any]:
        return {"done": self.done.spans, "branch": self.branch}

    @classmethod
    def from_json(cls, stored: dict[str, Any], finds: dict[str, Result]) -> Self:
        return cls(Spans.from_json(stored["done"]), finds.get("longest"), stored["branch"])


def _walk_orders(tree: OrderTree, plan: Plan, shard: Shard | None, run_options: RunOptions) -> Search:
    rules, limits, settings = plan.rules, plan.limits, {"all": True} | plan.settings
    first, end = (shard or WHOLE_RUN).span(tree.branches)
    run: LongRun[TreeState]
    with long_run(run_options, settings, shard) as run:
        run.resume(TreeState.from_json(*stored) if (stored := run.stored(plan.rules)) else TreeState())
        with run.stoppable():
            nodes = run.pool.result(tree.estimated_nodes)
            if nodes > MOST_NODES:
                raise BatailleError(
                    message("search.tree_too_large", nodes=float(nodes), most=float(MOST_NODES))
                )
            run.begin(BranchJob(rules, limits, 0, 0))
            left = nodes * (end - first - run.state.done.total) / tree.branches
            wait = wait_in_words(left / NODES_A_SECOND / run.pool.threads())
            rough = round(nodes, 2 - len(str(nodes)))
            logger.info(message("search.tree", nodes=rough, wait=wait))
            size = min(tree.branches * NODES_A_JOB // nodes + 1, tree.branches)
            jobs = (BranchJob(rules, limits, *span) for span in run.state.done.missing(end, size, first))
            for finished in run.pool.poll(jobs):
                run.merge(finished)
                run.report(done=run.state.done.total / max(end - first, 1))
        whole = run.state.done.total == tree.branches
        part = run.part(finished=run.state.done.total == end - first)
        return run.conclude(Search.of_whole_deck(rules, plan.by, run.state.best, whole, run.seconds, part))


def search_all(plan: Plan, shard: Shard | None, run_options: RunOptions) -> Search:
    if tree := order_tree(plan.rules):
        return _walk_orders(tree, plan, shard, run_options)
    run = count_deals(CensusPlan("search", plan.rules, plan.limits, shard=shard, by=plan.by), run_options)
    return run.conclude(_listed(run.state, plan.by))


def merged_search(parts: list[Part], seconds: float) -> Search:
    settings = parts[0].settings
    rules, by = read_rules(settings["rules"]), settings["by"]
    if not (tree := order_tree(rules)):
        return _listed(merged_count(parts, seconds), by)
    walks = (TreeState.from_json(*part.stored) for part in parts)
    walked = reduce(lambda walked, more: walked.merged(None, more), walks)
    return Search.of_whole_deck(rules, by, walked.best, walked.done.total == tree.branches, seconds, None)


def _listed(count: CensusState, by: str) -> Search:
    answer = Search.of_whole_deck(
        count.plan.rules, by, count.longest, count.exhausted, count.seconds, count.part
    )
    outcomes = count.totals.outcomes
    return replace(answer, deals=count.deals, endless=outcomes[ENDLESS], undecided=outcomes[UNDECIDED])
