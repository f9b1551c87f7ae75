"""Bataille Corse, and without slaps Beggar-my-neighbour."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bataille.cards.card import ACE, JOKER, KING, QUEEN
from bataille.cards.chance import Chance
from bataille.cards.state import Hand, State
from bataille.games.choices import AnySlap, Debt, Habit, RankSlap, Slap, Slapper
from bataille.games.game import Turn, under
from bataille.games.options import for_seat
from bataille.games.rules import CorseRules


class Taking(StrEnum):
    SLAP = "slap"
    PAID = "paid"
    PAYER_OUT = "payer-out"
    UNOPPOSED = "unopposed"


class Burn(NamedTuple):
    """A wrong slap, and the cards that it cost: none, from an empty hand."""

    seat: int
    cards: Hand


class Lay(NamedTuple):
    seat: int
    card: int
    payment: bool
    """Whether it was laid against a demand."""
    patterns: tuple[AnySlap, ...] = ()
    """What the pile then showed. Unless the turn ends here by a slap, everybody missed it."""
    burns: tuple[Burn, ...] = ()


class CorseContest(NamedTuple):
    lays: list[Lay]
    taker: int
    taking: Taking
    hands: tuple[Hand, ...]

    @property
    def pile(self) -> Hand:
        """From the bottom up. Each burned card went under all the others."""
        burned = [card for cards in self.burns for card in cards]
        return (*reversed(burned), *[lay.card for lay in self.lays])

    @property
    def cards(self) -> int:
        return len(self.lays)

    @property
    def wars(self) -> int:
        return 0

    @property
    def slapped(self) -> bool:
        return self.taking is Taking.SLAP

    @property
    def missed(self) -> int:
        return sum(bool(lay.patterns) for lay in self.lays) - self.slapped

    @property
    def burns(self) -> list[Hand]:
        return [burn.cards for lay in self.lays for burn in lay.burns]


class Corse:
    def __init__(self, rules: CorseRules, chance: Chance) -> None:
        self.rules = rules
        self._chance = chance

    def play_turn(self, state: State) -> Turn:
        contest = self.contest(state)
        return Turn(contest, State(under(contest.hands, contest.taker, contest.pile), contest.taker))

    def contest(self, state: State) -> CorseContest:
        hands = list(state.hands)
        lays: list[Lay] = []
        laid: list[int] = []
        seat = claimant = state.leader
        owed, demand_of, slaps = 0, self.rules.demand_of, self.rules.slaps

        def taken(taker: int, taking: Taking) -> CorseContest:
            return CorseContest(lays, taker, taking, tuple(hands))

        while True:
            card, hands[seat] = hands[seat][0], hands[seat][1:]
            laid.append(card)
            lays.append(Lay(seat, card, owed > 0))

            if slaps:
                patterns = tuple([pattern for pattern in slaps if shows(laid, pattern)])
                slapping = slappers(self.rules, len(hands), seat, laid, bool(patterns), self._chance)
                if patterns or slapping:
                    burns = () if patterns else tuple(self._burn(hands, wrong) for wrong in slapping)
                    lays[-1] = Lay(seat, card, owed > 0, patterns, burns)
                if patterns and slapping:
                    return taken(slapping[0], Taking.SLAP)

            if card in demand_of or not owed:
                claimant, owed = seat, demand_of.get(card, 0)
                following = _next_player(hands, seat, skip=seat)
                if following is None:
                    return taken(seat, Taking.UNOPPOSED)
                seat = following
            elif (owed := owed - 1) == 0:
                return taken(claimant, Taking.PAID)
            elif not hands[seat]:
                following = _next_player(hands, seat, skip=claimant)
                if self.rules.debt is Debt.ENDS or following is None:
                    return taken(claimant, Taking.PAYER_OUT)
                seat = following

    def _burn(self, hands: list[Hand], seat: int) -> Burn:
        cards, hands[seat] = hands[seat][: self.rules.burn], hands[seat][self.rules.burn :]
        return Burn(seat, cards)


def _next_player(hands: list[Hand], seat: int, skip: int) -> int | None:
    for step in range(1, len(hands)):
        other = (seat + step) % len(hands)
        if hands[other] and other != skip:
            return other
    return None


BLIND_HEAD_START = 1e6
"""Milliseconds: a blind slap comes before any slap that waits to see the card."""


def shows(pile: Sequence[int], pattern: AnySlap) -> bool:
    """Whether the cards laid in this turn, the top one last, show a pattern."""
    match pattern:
        case Slap.DOUBLE:
            return len(pile) > 1 and pile[-1] == pile[-2]
        case Slap.SANDWICH:
            return len(pile) > 2 and pile[-1] == pile[-3]
        case Slap.BIG_MAC:
            return len(pile) > 3 and pile[-1] == pile[-4]
        case Slap.TOP_BOTTOM:
            return len(pile) > 1 and pile[-1] == pile[0]
        case Slap.RUN:
            return (
                len(pile) > 3
                and pile[-1] - pile[-2] == pile[-2] - pile[-3] == pile[-3] - pile[-4] in (1, -1)
                and JOKER not in pile[-4:]
            )
        case Slap.MARRIAGE:
            return len(pile) > 1 and (pile[-1], pile[-2]) in ((QUEEN, KING), (KING, QUEEN))
        case Slap.TENS:
            return len(pile) > 1 and sum(1 if card == ACE else card for card in pile[-2:]) == 10
        case RankSlap(rank):
            return pile[-1] == rank


def slappers(
    rules: CorseRules, seats: int, layer: int, pile: Sequence[int], pattern: bool, chance: Chance
) -> list[int]:
    """The seats that slap the card just laid. On a pattern, the quickest comes first."""
    match rules.slapper:
        case Slapper.REFLEX:
            return _by_reflex(rules, seats, layer, pile, pattern, chance)
        case Slapper.NEXT:
            quickest = (layer + 1) % seats
        case Slapper.LAYER:
            quickest = layer
        case Slapper.FIRST:
            quickest = 0
    return [quickest] if pattern else []


def _by_reflex(
    rules: CorseRules, seats: int, layer: int, pile: Sequence[int], pattern: bool, chance: Chance
) -> list[int]:
    times = {}
    # Starting after the layer settles a dead heat without favouring a seat.
    for seat in ((layer + step) % seats for step in range(1, seats + 1)):
        blind = _slaps_blind(for_seat(rules.habit, seat), pile, rules)
        if not pattern:
            if blind or chance.happens(for_seat(rules.wrong, seat)):
                times[seat] = 0.0
        elif blind or not chance.happens(for_seat(rules.miss, seat)):
            reaction, spread = for_seat(rules.reaction, seat), for_seat(rules.spread, seat)
            times[seat] = reaction + spread * chance.bell() - blind * BLIND_HEAD_START
    return sorted(times, key=times.__getitem__)


def _slaps_blind(habit: Habit, pile: Sequence[int], rules: CorseRules) -> bool:
    on_court = len(pile) > 1 and pile[-2] in rules.demand_of
    return (habit.after_court and on_court) or 0 < habit.from_pile <= len(pile)
