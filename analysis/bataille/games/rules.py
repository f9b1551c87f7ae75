"""Rules as frozen values. A preset is only a name for one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeVar

from bataille.cards.card import without_plain_rank
from bataille.cards.deck import DOUBLE_DECK, FULL_DECK, ITALIAN_DECK, Dealing, Deck
from bataille.cards.state import Hand

T = TypeVar("T")


class Pickup(StrEnum):
    """The order in which the table goes under the taker's hand."""

    TABLE = "table"
    BY_PLAYER = "by-player"
    WINNER_FIRST = "winner-first"
    LOSER_FIRST = "loser-first"
    NATURAL = "natural"
    SORTED = "sorted"
    RANDOM = "random"


class Short(StrEnum):
    """What happens to a player who runs out of cards in a war."""

    LAST_CARD = "last-card"
    LOSE = "lose"
    DRAW = "draw"


class Slap(StrEnum):
    """What may be slapped."""

    DOUBLE = "double"
    SANDWICH = "sandwich"
    BIG_MAC = "big-mac"
    TOP_BOTTOM = "top-bottom"
    RUN = "run"
    MARRIAGE = "marriage"


class Slapper(StrEnum):
    """Who takes a pattern."""

    NEXT = "next"
    LAYER = "layer"
    FIRST = "first"
    REFLEX = "reflex"


class Debt(StrEnum):
    """What happens to a demand whose payer runs out of cards."""

    ENDS = "ends"
    PASSES = "passes"


@dataclass(frozen=True)
class Habit:
    """When a player slaps blind, before seeing the card. By default, never."""

    after_court: bool = False
    """On the card that is laid on a court card."""
    from_pile: int = 0
    """If not 0, on every card once that many are laid."""

    def __str__(self) -> str:
        return "court" if self.after_court else f"pile:{self.from_pile}" if self.from_pile else "sight"


@dataclass(frozen=True)
class Reflexes:
    """One player's profile under the `reflex` slapper."""

    reaction: float = 400
    """The mean time to slap a pattern, in milliseconds."""
    spread: float = 80
    """Its standard deviation."""
    miss: float = 0.1
    """The share of patterns that go unnoticed."""
    wrong: float = 0.01
    """The chance of slapping a card that makes no pattern."""
    habit: Habit = Habit()


def for_seat(choices: tuple[T, ...], seat: int) -> T:
    """Read a setting that has either one value for all, or one for each seat."""
    return choices[seat % len(choices)]


@dataclass(frozen=True, kw_only=True)
class Rules(ABC):
    """What both families share. `players`, `deck` and `hands` are None where the deal decides them."""

    name: str
    players: int | None = None
    deck: Deck | None = None
    hands: tuple[int, ...] | None = None

    @property
    def seats(self) -> int:
        return self.players or 2

    @property
    @abstractmethod
    def random(self) -> bool:
        """Whether chance plays a part after the deal. If so, a repeated state proves nothing."""

    @property
    def plain_alike(self) -> bool:
        """Whether all plain cards count as the same card."""
        return False

    @property
    def deck_in_use(self) -> Deck:
        return self.deck or FULL_DECK

    @abstractmethod
    def even_hands(self, cards: int) -> tuple[int, ...]:
        """The hand sizes that dealing that many cards gives."""

    def seen(self, cards: Hand) -> Hand:
        """The cards as these rules tell them apart."""
        return tuple(map(without_plain_rank, cards)) if self.plain_alike else cards

    @property
    def dealing(self) -> Dealing:
        cards = tuple(sorted(self.seen(self.deck_in_use.cards)))
        return Dealing(cards, self.hands or self.even_hands(len(cards)))


@dataclass(frozen=True, kw_only=True)
class WarRules(Rules):
    down: int = 3
    pickup: tuple[Pickup, ...] = (Pickup.TABLE,)
    short: Short = Short.LAST_CARD

    @property
    def random(self) -> bool:
        return Pickup.RANDOM in self.pickup

    def even_hands(self, cards: int) -> tuple[int, ...]:
        return (cards // self.seats,) * self.seats


@dataclass(frozen=True, kw_only=True)
class CorseRules(Rules):
    slaps: tuple[Slap, ...] = tuple(Slap)
    slapper: Slapper = Slapper.NEXT
    debt: Debt = Debt.ENDS
    burn: int = 1
    # Left out of the hash, which is taken for every deal of a long file.
    reflexes: tuple[Reflexes, ...] = field(default=(Reflexes(),), hash=False)

    @property
    def random(self) -> bool:
        return self.slapper is Slapper.REFLEX and bool(self.slaps)

    @property
    def plain_alike(self) -> bool:
        return not self.slaps

    @property
    def deck_in_use(self) -> Deck:
        if self.deck:
            return self.deck
        if self.name == "camicia":
            return ITALIAN_DECK
        return DOUBLE_DECK if self.name == "corse" and self.seats > 3 else FULL_DECK

    def even_hands(self, cards: int) -> tuple[int, ...]:
        return tuple(len(range(seat, cards, self.seats)) for seat in range(self.seats))


PRESETS: dict[str, Rules] = {
    rules.name: rules
    for rules in (
        WarRules(name="bataille"),
        WarRules(name="natural", down=0, pickup=(Pickup.NATURAL,), short=Short.LOSE),
        WarRules(name="sorted", down=0, pickup=(Pickup.SORTED,), short=Short.LOSE),
        CorseRules(name="corse"),
        CorseRules(name="beggar", slaps=()),
        CorseRules(name="camicia", slaps=()),
    )
}
