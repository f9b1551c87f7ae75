"""The deals in which each seat holds some known cards, anywhere in its hand.

A seat that names a rank holds exactly that many of it, so the other copies can go only to the other seats.
The deals that fit are numbered, counting equal cards as distinct, so a random number gives a fair deal.
"""

from collections import Counter
from math import factorial

from bataille.cards.card import PLAIN, rank_name
from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.deck import Dealing
from bataille.cards.state import Hand, State
from bataille.errors import BatailleError
from bataille.words.language import message

MOST_SHARINGS = 100_000
"""Give up past this many `Room`s, which happens when many seats name many different ranks."""

Room = tuple[int, ...]
"""The empty places of each hand. The cards that are set aside count as one more hand, which comes last."""


class Holds:
    def __init__(self, dealing: Dealing, held: tuple[Hand, ...]) -> None:
        """`held` has the known cards of each seat."""
        _refuse_too_many(dealing, held)
        self.dealing, self.held = dealing, held
        self._room = (*dealing.sizes, dealing.aside)
        named = {card for hand in held for card in hand}
        self._free = [card for card in dealing.cards if card not in named]
        self._bound: list[tuple[int, list[int]]] = [
            (card, [seat]) for seat, hand in enumerate(held) for card in hand
        ]
        """Each copy of a named rank, with the seats that may hold it."""
        for card in (Counter(dealing.cards) - Counter(sum(held, ())) - Counter(self._free)).elements():
            self._bound.append((card, [seat for seat, hand in enumerate((*held, ())) if card not in hand]))
        self._ways = self._count_ways()
        self.deals = self._ways[0][self._room]
        if not self.deals:
            raise BatailleError(message("holds.no_deal"))

    def sampled(self, seed: int, number: int) -> list[int]:
        """The order of the deck in game `number` of a seed's sample."""
        return self.order_at(Chance(derive(seed, Stream.HELD_CARDS, number)).far_below(self.deals))

    def sampled_deal(self, seed: int, number: int) -> State:
        return self.dealing.deal(self.sampled(seed, number))

    def order_at(self, index: int) -> list[int]:
        """Deal number `index`, read as a mixed-radix number: each digit picks an empty place for a card."""
        order, room = [PLAIN] * len(self.dealing.cards), self._room
        places = iter(range(len(order)))
        empty = [[next(places) for _ in range(size)] for size in room]
        for (card, seats), ways_after in zip(self._bound, self._ways[1:], strict=True):
            for seat in seats:
                if index < (ways := room[seat] and room[seat] * ways_after[_filled(room, seat)]):
                    break
                index -= ways
            index, digit = divmod(index, room[seat])
            order[empty[seat].pop(digit)], room = card, _filled(room, seat)
        left = [place for hand in empty for place in hand]
        for card in self._free:
            index, digit = divmod(index, len(left))
            order[left.pop(digit)] = card
        return order

    def _count_ways(self) -> list[dict[Room, int]]:
        """`ways[i][room]`: the ways to finish the deal once the first i cards of `_bound` are placed."""
        rooms = [{self._room}]
        for _, seats in self._bound:
            rooms.append({_filled(room, seat) for room in rooms[-1] for seat in seats if room[seat]})
            if sum(map(len, rooms)) > MOST_SHARINGS:
                raise BatailleError(message("holds.too_intricate"))
        ways = [dict.fromkeys(rooms.pop(), factorial(len(self._free)))]
        for _, seats in reversed(self._bound):
            after = ways[-1]
            ways.append(
                {
                    room: sum(room[seat] * after[_filled(room, seat)] for seat in seats if room[seat])
                    for room in rooms.pop()
                }
            )
        return ways[::-1]


def _filled(room: Room, seat: int) -> Room:
    return (*room[:seat], room[seat] - 1, *room[seat + 1 :])


def _refuse_too_many(dealing: Dealing, held: tuple[Hand, ...]) -> None:
    if len(held) != len(dealing.sizes):
        raise BatailleError(message("holds.seats", hands=len(held), players=len(dealing.sizes)))
    for seat, (hand, size) in enumerate(zip(held, dealing.sizes, strict=True), 1):
        if len(hand) > size:
            raise BatailleError(message("holds.hand_too_small", seat=seat, named=len(hand), cards=size))
    for card, named in Counter(sum(held, ())).items():
        copies, rank = dealing.cards.count(card), "-" if card == PLAIN else rank_name(card)
        if named > copies:
            raise BatailleError(message("holds.deck_lacks", rank=rank, named=named, copies=copies))
        if named < copies and not dealing.aside and all(card in hand for hand in held):
            raise BatailleError(message("holds.left_over", rank=rank, named=named, copies=copies))
