"""The work of `check_many`: an array's rows are grouped by their cards, and played in batches."""

from collections.abc import Callable, Iterator, Sized
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cases.case import Case
from bataille.cases.request import Request
from bataille.commands.check.many import ResultArrays
from bataille.errors import BatailleError
from bataille.games.rules import Rules
from bataille.kernels.compiling import Array
from bataille.kernels.dealer import NO_RANK, blocks_of, sign
from bataille.kernels.deals import DRAW, ENDLESS, NO_PERIOD, UNDECIDED, Deals, Outcomes
from bataille.kernels.play.batch import deals_per_batch, tuned_kernels
from bataille.kernels.play.cycles import trace_lead_ins
from bataille.playing.batches import play_batch
from bataille.playing.handover import say_if_slow
from bataille.referee.lookout import can_mesh
from bataille.referee.ruling import Limits
from bataille.runs.executors import Executor
from bataille.runs.progress import Progress
from bataille.words.language import message

_ROWS_A_JOB = 2**16
_FLAGS, _NUMBERS = ("ends", "endless", "undecided"), ("winner", "turns", "cards", "lead_in", "period")

Indexes = Array | range


def as_rows(deals: Any) -> tuple[Array, int | None]:
    """A 2-D integer array with a deal in each row, and the number of players if `deals` was 3-D."""
    try:
        rows = np.asarray(deals)
    except ValueError:
        widths = [len(row) if isinstance(row, Sized) else 0 for row in deals]
        odd = next((index for index, width in enumerate(widths) if width != widths[0]), None)
        if odd:
            raise _bad_row(odd, message("library.ragged", cards=widths[0])) from None
        raise BatailleError(message("library.not_rows")) from None
    if rows.shape == (0,):
        return np.empty((0, 0), np.int64), None
    if rows.ndim not in (2, 3) or rows.dtype.kind not in "iuf":
        raise BatailleError(message("library.not_rows"))
    players = rows.shape[1] if rows.ndim == 3 else None
    rows = rows.reshape(len(rows), np.prod(rows.shape[1:]))
    if rows.dtype.kind == "f":
        whole = (rows == np.rint(rows)) & (abs(rows) <= NO_RANK)
        if not whole.all():
            row, place = np.argwhere(~whole)[0]
            raise _bad_row(row, message("notation.not_a_rank", given=str(rows[row, place])))
        return rows.astype(np.int16), players
    return rows.astype(rows.dtype.newbyteorder("="), copy=False), players


def answer_rows(
    rows: Array,
    sizes: tuple[int, ...],
    request: Request,
    pool: Executor,
    warn: Callable[[int, Case], None],
    progress: Callable[[Progress], None] | None,
) -> ResultArrays:
    """All rows are checked before any is played, so that a bad one wastes no work."""
    say_if_slow(request.own_rules)
    groups = []
    for indexes in _holding_the_same_cards(rows, pool):
        first, row = int(indexes[0]), rows[indexes[0]].tolist()
        try:
            case = request.case([row[start:stop] for start, stop in pairwise(accumulate(sizes, initial=0))])
        except BatailleError as error:
            raise _bad_row(first, error.message) from None
        warn(first, case)
        groups.append((indexes, case, row))
    columns = {name: np.empty(len(rows), bool if name in _FLAGS else np.int64) for name in _FLAGS + _NUMBERS}
    jobs = (
        partial(_play, rows, indexes[start : start + size], case, row, columns)
        for indexes, case, row in groups
        for size in [deals_per_batch(case.rules, Dealing.of(case.deal))]
        for start in range(0, len(indexes), size)
    )
    for played in accumulate(count for _, count in pool.results(jobs)):
        if progress:
            note = message("runs.played", played=played, deals=len(rows))
            progress(Progress(done=played / len(rows), deals=played, note=note))
    rules, seed = (groups[0][1].rules, groups[0][1].seed) if groups else (request.typed_rules, None)
    return ResultArrays(**columns, rules=rules, seed=seed)


def _holding_the_same_cards(rows: Array, pool: Executor) -> Iterator[Indexes]:
    """Group the rows that hold the same cards, since a kernel plays one deck at a time.

    The groups come in the order of their first rows, so that the first bad row is the one reported.
    """
    # A signature is a hash of a row's cards that ignores their order.
    signatures = np.empty(len(rows), np.uint64)
    parts = (slice(start, start + _ROWS_A_JOB) for start in range(0, len(rows), _ROWS_A_JOB))
    for _ in pool.results(partial(sign, rows[part], signatures[part]) for part in parts):
        pass
    if (signatures == signatures[:1]).all():
        if len(rows):
            yield range(len(rows))
        return
    order = np.argsort(signatures, kind="stable")
    yield from sorted(
        np.split(order, np.flatnonzero(np.diff(signatures[order])) + 1), key=lambda group: group[0]
    )


def _play(rows: Array, indexes: Indexes, case: Case, row: list[int], columns: dict[str, Array]) -> int:
    """Play some rows that hold the same cards, and write their results into the columns.

    `row` is one of them, already read as `case`. Comparing the two gives the rank that each number means.
    """
    where = slice(indexes.start, indexes.stop) if isinstance(indexes, range) else indexes
    rank_of = np.zeros(NO_RANK, np.uint16)
    rank_of[row] = case.deal.cards
    seeds = None if case.seed is None else np.full(len(indexes), case.seed, np.int64)
    deals = Deals(blocks_of(rows[where], rank_of), len(indexes), Dealing.of(case.deal), seeds)
    played = _exact_outcomes(case.rules, deals, case.limits)
    outcome, endless = played.outcome, played.outcome == ENDLESS
    period = np.where(endless, played.period.clip(0), 0)
    found = {
        "ends": outcome >= DRAW,
        "endless": endless,
        "undecided": outcome == UNDECIDED,
        "winner": outcome.clip(0),
        "turns": played.turns,
        "cards": played.cards,
        "lead_in": np.where(endless & (played.period != NO_PERIOD), played.turns - period, 0),
        "period": period,
    }
    for name, values in found.items():
        columns[name][where] = values
    return len(indexes)


def _exact_outcomes(rules: Rules, deals: Deals, limits: Limits) -> Outcomes:
    """Play the deals, and find the turn at which each endless game enters its cycle.

    The tuned kernels do not report that turn, so it is traced afterwards. If a mesh proof may stop the game,
    the general kernel plays instead, since it alone can tell the turn at which that proof first holds.
    """
    meshes = not limits.period and can_mesh(rules)
    played = play_batch(rules, deals, limits.max_turns, lead_ins=meshes, period=limits.period)
    if not meshes and tuned_kernels(rules, deals.dealing):
        trace_lead_ins(rules, deals, played)
    return played


def _bad_row(index: int, cause: str) -> BatailleError:
    return BatailleError(
        message("command.about", about=message("library.row", index=str(index)), cause=cause)
    )
