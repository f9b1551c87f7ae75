"""The plain referee: it follows a deal to its end, to a proof that it has none, or to its budget."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from math import inf

from bataille.cards.state import State
from bataille.games.game import Game, Turn
from bataille.games.rules import Rules, WarRules
from bataille.games.setup import game_for
from bataille.games.shortcuts import MESH_PROOF, PATTERN_PROOF
from bataille.games.variant import Variant, VariantRules, two_results
from bataille.referee.lookout import GLANCE, Lookout
from bataille.referee.pattern import lock_at, proved_cycle
from bataille.referee.ruling import Count, Cycle, Length, Limits, Proof, Ruling, Verdict
from bataille.referee.trail import Moment, Trail, moments

TRAIL_CAPACITY = 16_384
"""The most states that are kept, which is about 90 MB with the largest deal."""

Watch = Callable[[int, Turn], None]


def judge(
    deal: State,
    rules: Rules,
    limits: Limits,
    seed: int | None = None,
    *,
    capacity: int = TRAIL_CAPACITY,
    watch: Watch | None = None,
) -> Ruling:
    """Play a deal out, and rule on it. `watch(number, turn)` sees each turn, and may raise to stop play."""
    provable = MESH_PROOF.applies(rules) or PATTERN_PROOF.applies(rules)
    lookout = Lookout(rules, deal) if isinstance(rules, WarRules) and provable else None
    # Under chance, a state that comes back proves nothing, so none is kept.
    trail = None if rules.random else Trail(capacity)
    ruling = _follow(rules, seed, deal, trail, lookout, limits, watch)
    if not limits.agreed:
        return ruling
    return ruling._replace(at_limit=count_at_limit(game_for(rules, seed), deal, ruling, limits))


def locked(deal: State, lead_in: int, lap: int, rules: WarRules, mesh: Proof | None) -> Ruling | None:
    """Check that the game locks after `lead_in` turns (see `pattern`), and if so give the ruling."""
    if not (proved := proved_cycle(deal, lead_in, lap, rules)):
        return None
    cycle, lock = proved
    turns, cards = cycle.lead_in.turns + cycle.period.turns, cycle.lead_in.cards + cycle.period.cards
    return Ruling(Verdict.ENDLESS, None, turns, cards, cycle, last=lock.start, lap=lock.lap, mesh=mesh)


def _follow(
    rules: Rules,
    seed: int | None,
    deal: State,
    trail: Trail | None,
    lookout: Lookout | None,
    limits: Limits,
    watch: Watch | None,
) -> Ruling:
    game, now, budget = game_for(rules, seed), Moment(0, 0, deal), limits.max_turns
    undecided = None
    if isinstance(game, Variant) and not watch and (ruling := _quick_ruling(game, deal, rules, budget)):
        return ruling
    while not now.state.over:
        earlier = trail and trail.visit(now)
        glances = (earlier or now.turns % GLANCE == 0 or now.turns == budget) and not undecided
        if glances and trail and lookout and (proved := _proved(game, trail, lookout, now, limits)):
            return proved
        if trail and earlier:
            endless = _endless(game, trail, earlier, now, lookout)
            if not endless or (isinstance(rules, VariantRules) and not _comes_back(game, earlier, now)):
                raise two_results(rules, now.state)
            return undecided if undecided and endless.turns > budget else endless
        if now.turns == budget:
            undecided = Ruling(
                Verdict.UNDECIDED, None, now.turns, now.cards, mesh=lookout.mesh if lookout else None
            )
        # A trail with gaps notices a repeat up to `stride - 1` turns late, so play on that much.
        if undecided and now.turns >= budget + (trail.stride - 1 if trail else 0):
            return undecided
        contest, after = turn = game.play_turn(now.state)
        turns, cards = now.turns + 1, now.cards + contest.cards
        if watch:
            watch(turns, turn)
        if after is None:
            return undecided or Ruling(Verdict.ENDS, None, turns, cards, last=now.state)
        if lookout and lookout.shapes:
            lookout.see_turn(contest)
        now = Moment(turns, cards, after)
    return undecided or Ruling(Verdict.ENDS, now.state.holders[0] + 1, now.turns, now.cards, last=now.state)


def _quick_ruling(game: Variant, deal: State, rules: Rules, budget: int) -> Ruling | None:
    if rules.has_leader or not (played := game.quick_play(deal, min(budget, TRAIL_CAPACITY))):
        return None
    last, (turns, cards), first = played
    if not first:
        return Ruling(Verdict.ENDS, last.holders[0] + 1, turns, cards, last=last)
    period = Length(turns - first[0], cards - first[1])
    for _ in range(2):  # As in `_follow`: a replay of the period, and then a second period.
        if game.quick_play(last, period.turns + 1) != (last, (period.turns, period.cards), (0, 0)):
            raise two_results(rules, last)
    return Ruling(Verdict.ENDLESS, None, turns, cards, Cycle(Length(*first), period), last=last, lap=period)


def _proved(game: Game, trail: Trail, lookout: Lookout, now: Moment, limits: Limits) -> Ruling | None:
    lookout.see_mesh(now.state, _moments_from(game, trail, max(now.turns - GLANCE, 0)))
    if lookout.mesh and not limits.period:
        turns, cards, state = next(_moments_from(game, trail, lookout.mesh.turn))
        return Ruling(Verdict.ENDLESS, None, turns, cards, last=state, mesh=lookout.mesh)
    for lead_in, lap in lookout.laps(now.turns, is_last=now.turns == limits.max_turns):
        if ruling := _locked_at(game, trail, lookout, lead_in, lap):
            return ruling
    return None


def _locked_at(game: Game, trail: Trail, lookout: Lookout, lead_in: int, lap: int) -> Ruling | None:
    """Check a lock, starting one turn before it so as not to replay the whole lead-in."""
    before = next(_moments_from(game, trail, max(lead_in - 1, 0)))
    ruling = locked(before.state, lead_in - before.turns, lap, lookout.rules, lookout.mesh)
    if not ruling or not ruling.cycle:
        return None
    cycle = replace(ruling.cycle, lead_in=Length(lead_in, before.cards + ruling.cycle.lead_in.cards))
    return ruling._replace(turns=before.turns + ruling.turns, cards=before.cards + ruling.cards, cycle=cycle)


def _moments_from(game: Game, trail: Trail, turns: int) -> Iterator[Moment]:
    kept = trail.at_or_before(turns)
    yield from islice(moments(game, kept), turns - kept.turns, None)


def _endless(
    game: Game, trail: Trail, earlier: Moment, again: Moment, lookout: Lookout | None
) -> Ruling | None:
    """None if the same turns go another way when they are replayed."""
    period = Length(again.turns - earlier.turns, again.cards - earlier.cards)
    # The cycle begins less than a stride before `earlier`, at the first state that is back a period later.
    start = max(earlier.turns - trail.stride + 1, 0)
    pairs = zip(*(_moments_from(game, trail, turns) for turns in (start, start + period.turns)), strict=False)
    if not (
        met := next((pair for pair in islice(pairs, trail.stride) if pair[0].state == pair[1].state), None)
    ):
        return None
    entry, repeat = met
    cycle = Cycle(Length(entry.turns, entry.cards), period)
    lock = lookout and lock_at(entry.state, period.turns, lookout.rules)
    lap, mesh = lock.lap if lock else period, lookout.mesh if lookout else None
    return Ruling(
        Verdict.ENDLESS, None, repeat.turns, repeat.cards, cycle, last=entry.state, lap=lap, mesh=mesh
    )


def _comes_back(game: Game, earlier: Moment, again: Moment) -> bool:
    """Play a second period. A user's function may shuffle, and then a repeat proves nothing."""
    return next(islice(moments(game, earlier), again.turns - earlier.turns, None), None) == again


def count_at_limit(game: Game, deal: State, ruling: Ruling, limits: Limits) -> Count | None:
    """The count, or None if the game or the referee's budget ends first."""
    now = _first_at_limit(game, deal, ruling, limits)
    return Count(now.turns, now.state.sizes) if now and not now.state.over else None


def without_proofs(deal: State, rules: Rules, limits: Limits, ruling: Ruling) -> Ruling:
    """The ruling that play alone gives, without the proofs. Older stored results may have been judged so."""
    if not ruling.cycle or ruling.turns <= limits.max_turns:
        return ruling
    last = _first_at_limit(game_for(rules), deal, ruling, Limits(turns=limits.max_turns))
    assert last
    count = ruling.at_limit if ruling.at_limit and ruling.at_limit.turns <= last.turns else None
    return Ruling(Verdict.UNDECIDED, None, last.turns, last.cards, at_limit=count, mesh=ruling.mesh)


def _first_at_limit(game: Game, deal: State, ruling: Ruling, limits: Limits) -> Moment | None:
    """The moment when the agreed limit is reached.

    Its turns, cards and hand sizes are exact. Whole laps are skipped, so the order of the cards may be that
    of an earlier lap.
    """
    turn_limit, card_limit = limits.turns or inf, limits.cards or inf
    start, budget = Moment(0, 0, deal), limits.max_turns
    if ruling.cycle and (lap := ruling.lap):
        lead_in = ruling.cycle.lead_in
        ways = (limits.turns, lead_in.turns, lap.turns), (limits.cards, lead_in.cards, lap.cards)
        # Skip the whole laps that fit before both limits, since they change no hand's size. They can be
        # skipped from the deal itself: if any fit, no limit falls inside the lead-in.
        laps = max(
            min(((limit - 1 - before) // each for limit, before, each in ways if limit and each), default=0),
            0,
        )
        start = Moment(laps * lap.turns, laps * lap.cards, deal)
        budget = lead_in.turns + lap.turns
    elif (
        ruling.verdict is not Verdict.ENDLESS and turn_limit > ruling.turns and card_limit > ruling.cards
    ) or (turn_limit > budget and card_limit > budget * len(deal.cards)):
        return None
    within_budget = islice(moments(game, start), budget + 1)
    return next((now for now in within_budget if now.turns >= turn_limit or now.cards >= card_limit), None)
