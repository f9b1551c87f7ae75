"""How each claimed game ends under each suspect: a set of rules that the other program may have used.

Hundreds of rule sets make thousands of games, so a claim is put to the cheapest test first:

1. A kernel, once it is worth loading. It can rule a claim out, but is never trusted to confirm one.
2. The Python rules, up to the claimed length or else `HORIZON` turns. Rules that play alike share one game.
3. For a game that outlasts `HORIZON`, the same full search for a verdict as `check` makes.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, cast

from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.cases.case import Case
from bataille.cases.claims import Claim
from bataille.commands.diagnose.suspects import HORIZON, ClaimedGame, Counting, Suspect
from bataille.games.choices import Pickup, Short, Ties
from bataille.games.corse import CorseContest, Taking
from bataille.games.game import Turn, turns_from
from bataille.games.rules import Rules, WarRules
from bataille.games.setup import game_for
from bataille.games.shortcuts import PICKUPS_OF_ONE_ROW, SHARED_UNTIL_SHORT
from bataille.games.war import WarContest, fixed_order, ran_short
from bataille.notation.layout import Top
from bataille.playing.deals import ruling_on
from bataille.playing.handover import handover_for
from bataille.referee.judge import judge
from bataille.referee.mesh import mesh_rank
from bataille.referee.ruling import DRAW, ENDLESS, UNDECIDED, Limits

_GAMES_KEPT = 2**17
_GAMES_A_CALL = 32
_TURNS_BETWEEN_LOOKS = 32
"""How often `_play_out` looks for a state that came back, or for a mesh."""


class Ending(NamedTuple):
    outcome: int
    """The winner's seat, `DRAW`, `ENDLESS`, or `UNDECIDED` for a game that was not followed to its end."""
    turns: int
    cards: int
    extra: range = range(1)
    """The turns that `Counting.ROUNDS` or `ASKED` would add: one value, or from a kernel a range."""
    somebody_short: bool = False

    def as_counted(self, counting: Counting) -> Iterator[Claim]:
        """Each claim that a program could rightly make of this game, if it counts lengths by `counting`."""
        if self.outcome == ENDLESS:
            yield Claim(endless=True)
            return
        for extra in range(1) if counting is Counting.TURNS else self.extra:
            cards = self.cards + extra if counting is Counting.ASKED else self.cards
            yield Claim(False, self.outcome, self.turns + extra, cards)

    def allows(self, claim: Claim, counting: Counting) -> bool | None:
        """Whether the claim fits this ending. None if the game is undecided and no length is claimed."""
        if self.outcome == UNDECIDED:
            return False if claim.lengths else None
        return any(map(claim.agrees_with, self.as_counted(counting)))


class Examiner:
    """Tests the claims of one file, and keeps the games that it has played."""

    def __init__(self, games: Sequence[ClaimedGame]) -> None:
        self.games = sorted(games, key=lambda game: game.last_turn)
        """Shortest first, since a short game is the cheapest way to rule out a suspect."""
        self._met_a_long_game = False
        self._compiled = lru_cache(_GAMES_KEPT // _GAMES_A_CALL)(_compiled)
        self._played = lru_cache(_GAMES_KEPT)(_played)
        self._followed = lru_cache(_GAMES_KEPT)(_followed)
        self._batches = {game: batch for batch in _batches(self.games) for game in batch}

    def holds_at_once(self, suspect: Suspect, game: ClaimedGame) -> bool | None:
        """Whether the game's claim is true, by a quick test. None if it needs the slower `holds`."""
        if game.following:
            return next_position(game.deal[suspect.top], suspect.rules) == game.following[suspect.top]
        if ending := self._on_a_kernel(suspect, game):
            return False if ending.allows(game.claim, suspect.counting) is False else None
        return self._to_the_horizon(suspect, game).allows(game.claim, suspect.counting)

    def holds(self, suspect: Suspect, game: ClaimedGame) -> bool | None:
        """Whether the claim is true, playing to the end if need be. None if the game stays undecided."""
        claim, counting = game.claim, suspect.counting
        # Once a long game has loaded the kernel, try that first: it rejects a false claim sooner.
        kernel_first = self._met_a_long_game and not claim.lengths and handover_for(suspect.rules).is_due()
        if kernel_first and not (holds := self._to_the_end(suspect, game).allows(claim, counting)):
            return holds
        if (holds := self._to_the_horizon(suspect, game).allows(claim, counting)) is not None:
            return holds
        self._met_a_long_game = True
        return self._to_the_end(suspect, game).allows(claim, counting)

    def outlasts_horizon(self, suspect: Suspect, game: ClaimedGame) -> bool:
        return (self._on_a_kernel(suspect, game) or self._to_the_horizon(suspect, game)).outcome == UNDECIDED

    def truth(self, suspect: Suspect, game: ClaimedGame) -> Claim | None:
        """The claim that would be right, or None if the referee cannot tell."""
        ending = self._to_the_end(suspect, game)
        if ending.outcome >= DRAW:
            # Replay to get `Ending.extra`, which the referee does not count.
            ending = _play_out(game.deal[suspect.top], _rules_for(suspect, game), ending.turns, game.seed)
        return None if ending.outcome == UNDECIDED else next(ending.as_counted(suspect.counting))

    def nobody_runs_short(self, suspect: Suspect) -> bool:
        """Whether every game is decided within `HORIZON` or its claimed length, with nobody short."""
        endings = (self._to_the_horizon(suspect, game) for game in self.games)
        return not any(ending.somebody_short or ending.outcome == UNDECIDED for ending in endings)

    def _on_a_kernel(self, suspect: Suspect, game: ClaimedGame) -> Ending | None:
        if suspect.rules.random or not (batch := self._batches.get(game)):
            return None
        rules = _rules_for(suspect, game)
        return handover_for(rules).on_a_kernel(rules, lambda: self._compiled(rules, suspect.top, batch)[game])

    def _to_the_horizon(self, suspect: Suspect, game: ClaimedGame) -> Ending:
        rules = _rules_for(suspect, game)
        shared = self._played(_same_until_short(rules), suspect.top, game)
        return self._played(rules, suspect.top, game) if shared.somebody_short else shared

    def _to_the_end(self, suspect: Suspect, game: ClaimedGame) -> Ending:
        return self._followed(_rules_for(suspect, game), suspect.top, game)


def next_position(state: State, rules: Rules) -> State | None:
    """None if the game is over already, or if the turn ends it in a draw."""
    return None if state.over else game_for(rules).play_turn(state).after


def _batches(games: Sequence[ClaimedGame]) -> Iterator[tuple[ClaimedGame, ...]]:
    """Group the games that a kernel can play in one call, since they have the same cards and hand sizes."""
    alike = defaultdict(list)
    for game in games:
        if not game.following and not (deal := game.deal[Top.FIRST]).over:
            cards = (tuple(sorted(reading.cards)) for reading in game.deal.values())
            alike[deal.sizes, deal.leader, *cards].append(game)
    for group in alike.values():
        for start in range(0, len(group), _GAMES_A_CALL):
            yield tuple(group[start : start + _GAMES_A_CALL])


def _compiled(rules: Rules, top: Top, batch: tuple[ClaimedGame, ...]) -> dict[ClaimedGame, Ending]:
    from bataille.kernels.deals import Deals
    from bataille.kernels.play.endings import endings

    states = [game.deal[top] for game in batch]
    deals = Deals.of_states(states, Dealing.of(states[0]))
    rows = endings(rules, deals, [game.last_turn for game in batch])
    return {
        game: Ending(outcome, turns, cards, range(2) if rules.has_leader else range(fewest, most + 1))
        for game, (outcome, turns, cards, fewest, most) in zip(batch, rows, strict=True)
    }


def _played(rules: Rules, top: Top, game: ClaimedGame) -> Ending:
    """Play up to the claimed length. With none, use the referee, which can also prove a game endless."""
    if game.claim.lengths:
        return _play_out(game.deal[top], rules, game.last_turn, game.seed)
    short = False

    def watch(_: int, turn: Turn) -> None:
        nonlocal short
        if isinstance(rules, WarRules) and turn.contest.wars:
            short = short or ran_short(cast(WarContest, turn.contest), rules)

    limits = Limits(max_turns=HORIZON, period=False)
    ruling = judge(game.deal[top], rules, limits, game.seed, watch=watch)
    return Ending(ruling.outcome, ruling.turns, ruling.cards, somebody_short=short)


def _play_out(deal: State, rules: Rules, last_turn: int, seed: int | None) -> Ending:
    """Play by the plain rules until the game ends, passes its last turn, or is sure to go on for ever.

    This finds no lead-in or period, which makes it several times as quick as `judge` at War.
    """
    turns = cards = extra = 0
    war = rules if isinstance(rules, WarRules) else None
    state: State | None = deal
    short, kept = False, set[State]()
    for contest, state in turns_from(game_for(rules, seed), deal):
        turns, cards = turns + 1, cards + contest.cards
        if isinstance(contest, CorseContest):
            extra = int(contest.taking is Taking.PAID)
        elif war and contest.wars:
            extra, short = extra + contest.wars, short or ran_short(cast(WarContest, contest), war)
        goes_on = turns > last_turn or state in kept
        if state and turns % _TURNS_BETWEEN_LOOKS == 0 and not rules.random:
            kept.add(state)
            # Once the hands mesh, nobody ever runs out of cards.
            goes_on |= war is not None and mesh_rank(state, war) is not None
        if goes_on:
            return Ending(UNDECIDED, turns, cards, somebody_short=short)
    return Ending(state.holders[0] + 1 if state else DRAW, turns, cards, range(extra, extra + 1), short)


def _followed(rules: Rules, top: Top, game: ClaimedGame) -> Ending:
    """The game's ending, found as `check --no-period` would find it."""
    ruling = ruling_on(Case(game.deal[top], rules, Limits(period=False), game.seed))
    return Ending(ruling.outcome, ruling.turns, ruling.cards)


def _rules_for(suspect: Suspect, game: ClaimedGame) -> Rules:
    """The suspect's rules in a canonical form, so that equivalent suspects share cached games."""
    return _first_with_the_same_games(suspect.rules, len(game.deal[Top.FIRST].hands))


@lru_cache(maxsize=4096)
def _first_with_the_same_games(rules: Rules, seats: int) -> Rules:
    rules = replace(rules, players=seats)
    if isinstance(rules, WarRules) and rules.ties is not Ties.WAR and PICKUPS_OF_ONE_ROW.applies(rules):
        return replace(rules, pickup=tuple(_first_alike(rules.pickup_for(seat, 1)) for seat in range(seats)))
    return rules


@lru_cache(maxsize=4096)
def _same_until_short(rules: Rules) -> Rules:
    """Rules that give the same games as long as nobody runs short."""
    if isinstance(rules, WarRules) and SHARED_UNTIL_SHORT.applies(rules):
        return replace(rules, short=Short.LAST_CARD)
    return rules


def _first_alike(pickup: Pickup) -> Pickup:
    """The first pickup that puts two cards under in the same order as this one, whichever seat wins."""

    def orders(each: Pickup) -> list[list[int]]:
        return [fixed_order([{0: 2 - taker, 1: 1 + taker}], each, taker, seats=2) for taker in (0, 1)]

    return next(other for other in Pickup if orders(other) == orders(pickup))
