"""Replaying a game in order to tell it: its numbered turns, how far to go, and each turn's record."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from bataille.cards.card import PLAIN, face_of, suit_of
from bataille.cards.state import State
from bataille.cases.case import Case
from bataille.formats.results import Result
from bataille.games.choices import Pickup, Ties
from bataille.games.corse import CorseContest
from bataille.games.game import Contest, turns_from
from bataille.games.rules import Rules, WarRules
from bataille.games.setup import game_for
from bataille.games.table import VariantContest
from bataille.games.war import WarContest
from bataille.notation.spelling import is_numeric, write_card, write_deal
from bataille.referee.ruling import Count, Length

FACELESS = "-"
C = TypeVar("C", bound=Contest)


class PlayedTurn(NamedTuple, Generic[C]):
    """A turn with its number, and the positions around it. Seats count from 0 here."""

    number: int
    before: State
    contest: C
    after: State | None
    sizes: tuple[int, ...]
    """The size of each hand after the turn. A draw leaves the cards that were laid on the table."""
    won_piles: Mapping[int, int] = {}
    """Under `reshuffle`: how many of a seat's last cards then wait in its pile of won cards."""
    shuffles: Mapping[int, int] = {}
    """For each seat that shuffled that pile, how many cards it had laid in this turn before."""

    @property
    def cards_moved(self) -> int:
        """The number of cards that were laid, or burned by wrong slaps."""
        return self.contest.cards + sum(map(len, self.contest.burns))

    @property
    def is_event(self) -> bool:
        """Whether the turn has a war, a tie or a slap."""
        return bool(self.contest.wars) or self.contest.slapped or self.contest.taker is None


def event_of(rules: Rules) -> str:
    """The notable event of these rules: "war", "tie", "slap" or ""."""
    if isinstance(rules, WarRules):
        return "war" if rules.ties is Ties.WAR else "tie"
    return "slap" if rules.can_slap else ""


def replay(case: Case, turns: int) -> Iterator[PlayedTurn[Any]]:
    if isinstance(case.rules, WarRules) and Pickup.RESHUFFLE in case.rules.pickups_used:
        return _with_won_piles(_numbered(case, turns), case.rules)
    return _numbered(case, turns)


def _numbered(case: Case, turns: int) -> Iterator[PlayedTurn[Any]]:
    before = case.deal
    played = turns_from(game_for(case.rules, case.seed), case.deal)
    for number, (contest, after) in zip(range(1, turns + 1), played, strict=False):
        yield PlayedTurn(number, before, contest, after, (after or State(contest.hands)).sizes)
        before = after or before


def _with_won_piles(turns: Iterator[PlayedTurn[WarContest]], rules: WarRules) -> Iterator[PlayedTurn[Any]]:
    piles: Counter[int] = Counter()
    for turn in turns:
        contest, taker = turn.contest, turn.contest.taker
        shuffles = {seat: len(turn.before.hands[seat]) - piles.pop(seat) for seat in contest.reshuffled}
        if taker is not None and rules.pickup_for(taker, len(contest.rows)) is Pickup.RESHUFFLE:
            piles[taker] += contest.cards
        elif taker is None and rules.ties is Ties.BACK:
            piles.update(seat for seat in contest.rows[0] if rules.pickup_for(seat, 1) is Pickup.RESHUFFLE)
        yield turn._replace(won_piles=dict(piles), shuffles=shuffles)


def turns_told(result: Result) -> int:
    """A game is told up to the agreed limit, its end or its first repeat, whichever comes first.

    Where that lies beyond the referee's budget, it is told up to the proof that it never ends.
    """
    if (proved := proved_at(result)) is not None:
        return proved
    if result.count and result.proof:
        return result.count.turns
    return min(result.turns, result.count.turns) if result.count else result.turns


def proved_at(result: Result) -> int | None:
    """The turn that completes the proof, if the telling stops there. Otherwise None."""
    budget, (lap, mesh) = result.limits.max_turns, result.reason
    if result.count and result.count.turns <= budget:
        return None
    if mesh and (result.proof or result.turns > budget):
        return mesh.turn
    if result.cycle and lap and result.turns > budget:
        return result.cycle.lead_in.turns + lap.turns
    return None


def seat_ahead(sizes: Sequence[int]) -> int | None:
    """The seat, from 0, that would win the count."""
    winner = Count(0, tuple(sizes)).winner
    return None if winner is None else winner - 1


def card_namer(case: Case) -> Callable[[int], str]:
    """Names the cards of a deal. A plain card keeps its face and suit if the deal gave them."""
    numeric = is_numeric(tuple(filter(None, case.deal.cards)) if case.rules.plain_alike else case.deal.cards)

    def name(card: int) -> str:
        if case.rules.plain_alike and face_of(card) == PLAIN:
            return FACELESS
        return write_card(face_of(card), numeric) + suit_of(card)

    return name


def position_after(case: Case, turns: int) -> tuple[State, Length]:
    """The position after `turns`, which the game must last, and the length played."""
    state, cards = case.deal, 0
    for turn in replay(case, turns):
        state, cards = turn.after or state, cards + turn.contest.cards
    return state, Length(turns, cards)


@dataclass(frozen=True, slots=True)
class Move:
    seat: int
    action: Literal["up", "down", "pay", "slap", "burn", "shuffle", "take"]
    """A card laid face up, face down or in payment; a slap, right or wrong; a reshuffle; a variant's take."""
    cards: tuple[str, ...]
    """The card laid, those that a wrong slap cost, the hand that a reshuffle gave, or the cards taken."""
    patterns: tuple[str, ...] = ()
    """What the pile showed once this card was on it."""

    def to_json(self) -> dict[str, Any]:
        shown = {"patterns": list(self.patterns)} if self.patterns else {}
        return {"seat": self.seat, "action": self.action, "cards": list(self.cards)} | shown


@dataclass(frozen=True, slots=True)
class TurnRecord:
    turn: int
    moves: tuple[Move, ...]
    taker: int | None
    """The seat that took the table, or None if nobody did."""
    cards: int
    """Cards laid."""
    wars: int
    """How many times the highest cards tied: 2 in a double war."""
    hands: tuple[int, ...]
    """Hand sizes after the turn."""
    state: str | None
    """The position after the turn, which `check` reads. None in a draw."""

    def to_json(self) -> dict[str, Any]:
        return {
            "turn": self.turn,
            "moves": [move.to_json() for move in self.moves],
            "taker": self.taker,
            "cards": self.cards,
            "wars": self.wars,
            "hands": list(self.hands),
            "state": self.state,
        }


def turn_records(case: Case, turns: int) -> Iterator[TurnRecord]:
    name = card_namer(case)
    for turn in replay(case, turns):
        contest, moves = turn.contest, tuple(moves_of(turn, case.rules, name))
        taker = None if contest.taker is None else contest.taker + 1
        state = None if turn.after is None else write_deal(turn.after, case.rules)
        yield TurnRecord(turn.number, moves, taker, contest.cards, contest.wars, turn.sizes, state)


def moves_of(turn: PlayedTurn[Any], rules: Rules, name: Callable[[int], str]) -> Iterator[Move]:
    return _MOVES[rules.family](turn, name)


def _war_moves(turn: PlayedTurn[WarContest], name: Callable[[int], str]) -> Iterator[Move]:
    contest, laid = turn.contest, Counter[int]()
    for rows, face_up in contest.rounds:
        for row, following in zip(rows, [*rows[1:], {}], strict=False):
            for seat, card in row.items():
                if turn.shuffles.get(seat) == laid[seat]:
                    drawn = [row[seat] for row in contest.rows if seat in row][laid[seat] :]
                    yield Move(seat + 1, "shuffle", tuple(map(name, (*drawn, *contest.hands[seat]))))
                laid[seat] += 1
                shown = seat in face_up and seat not in following
                yield Move(seat + 1, "up" if shown else "down", (name(card),))


def _corse_moves(turn: PlayedTurn[CorseContest], name: Callable[[int], str]) -> Iterator[Move]:
    for lay in turn.contest.lays:
        yield Move(
            lay.seat + 1, "pay" if lay.payment else "up", (name(lay.card),), tuple(map(str, lay.patterns))
        )
        for burn in lay.burns:
            yield Move(burn.seat + 1, "burn", tuple(map(name, burn.cards)))
    if turn.contest.slapped:
        yield Move(turn.contest.taker + 1, "slap", ())


def _table_moves(turn: PlayedTurn[VariantContest], name: Callable[[int], str]) -> Iterator[Move]:
    for seat, takes, cards in turn.contest.acts:
        yield Move(seat + 1, "take" if takes else "up", tuple(map(name, cards)))


_MOVES: dict[str, Callable[[Any, Callable[[int], str]], Iterator[Move]]] = {
    "war": _war_moves,
    "corse": _corse_moves,
    "table": _table_moves,
}
