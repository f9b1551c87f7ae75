"""Bataille Corse, and without slaps Beggar-my-neighbour."""

from enum import StrEnum
from typing import NamedTuple

from bataille.cards.chance import Chance
from bataille.cards.state import Hand, State
from bataille.games.choices import AnySlap, Debt
from bataille.games.game import Turn, under
from bataille.games.rules import CorseRules
from bataille.games.slaps import shows, slappers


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
        return (*reversed(burned), *(lay.card for lay in self.lays))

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
        owed, demand_of = 0, self.rules.demand_of

        def taken(taker: int, taking: Taking) -> CorseContest:
            return CorseContest(lays, taker, taking, tuple(hands))

        while True:
            card, hands[seat] = hands[seat][0], hands[seat][1:]
            laid.append(card)
            lays.append(Lay(seat, card, payment=owed > 0))

            if self.rules.slaps:
                patterns = tuple(pattern for pattern in self.rules.slaps if shows(laid, pattern))
                slapping = slappers(self.rules, len(hands), seat, laid, bool(patterns), self._chance)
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
