"""The position between two turns. A deal is the first one."""

import hashlib
import struct
from typing import NamedTuple

MAX_CARDS = 520
MAX_PLAYERS = 10

Hand = tuple[int, ...]
"""The top card comes first, and won cards go at the end."""


class State(NamedTuple):
    """Two states are the same position exactly when they are equal. Seats count from 0 here."""

    hands: tuple[Hand, ...]
    leader: int = 0
    """Who lays first in the Corse family. It is always 0 in War."""

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.hands))

    @property
    def cards(self) -> Hand:
        return sum(self.hands, ())

    @property
    def over(self) -> bool:
        """Whether at most one player holds cards."""
        return len(self.hands) - self.hands.count(()) <= 1

    @property
    def holders(self) -> list[int]:
        return [seat for seat, hand in enumerate(self.hands) if hand]

    def without_suits(self) -> "State":
        return State(tuple(tuple(map(int, hand)) for hand in self.hands), self.leader)

    def led_by_first_seat(self) -> "State":
        """The same position, with the table turned until the leader sits first."""
        return State(self.hands[self.leader :] + self.hands[: self.leader])


def state_hash(state: State) -> str:
    """The first 16 hexadecimal digits of the SHA-256 of a list of big-endian 16-bit numbers.

    The list is the leader's seat, from 1, and then for each hand its size and its ranks from the top.
    """
    numbers = [state.leader + 1]
    for hand in state.hands:
        numbers.append(len(hand))
        numbers += hand
    return hashlib.sha256(struct.pack(f">{len(numbers)}H", *numbers)).hexdigest()[:16]
