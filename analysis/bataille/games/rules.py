"""Rules as frozen values, and the one place where each option is declared. A preset is only a name."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from functools import cache, cached_property
from typing import Any, ClassVar

from bataille.cards.card import ACE, JACK, JOKER, KING, PLAIN, QUEEN, as_plain, rank_name
from bataille.cards.deck import DOUBLE_DECK, FULL_DECK, ITALIAN_DECK, Dealing, Deck
from bataille.cards.state import MAX_CARDS, MAX_PLAYERS, Hand
from bataille.errors import BatailleError
from bataille.games.choices import (
    FRENCH_SLAPS,
    AnySlap,
    Debt,
    Habit,
    Order,
    Pickup,
    PickupPair,
    RankSlap,
    Short,
    Slapper,
    Ties,
    Upset,
)
from bataille.games.option_kinds import DECK, DEMANDS, HABIT, PICKUP, SIZES, SLAPS, UPSET, Demands
from bataille.games.options import Option, amount, by_seat, choice, option, whole
from bataille.words.language import message

USUAL_DEMANDS = (JACK, 1), (QUEEN, 2), (KING, 3), (ACE, 4), (JOKER, 5)
MAX_REACTION = 10_000

_FIRST = {"always_written": True}
_IN_A_WAR = _FIRST | {"needs": ("ties", Ties.WAR)}
_REFLEX = _FIRST | {"needs": ("slapper", Slapper.REFLEX)}


@dataclass(frozen=True, kw_only=True)
class Rules(ABC):
    """What both families share. `players`, `deck` and `hands` are None where the deal decides them."""

    family: ClassVar[str]
    """Its key among the words, and in any table that has a row for each family."""
    has_leader: ClassVar[bool]
    """Whether one seat lays first, and so is part of the state."""
    deals_every_card: ClassVar[bool]
    measure: ClassVar[str]
    """What its records are counted in: turns or cards."""

    name: str
    usual_deck: Deck = FULL_DECK
    numbered: bool = False
    """Whether its literature writes the ranks as 1 to N, so that a 1 is not taken for an ace."""
    crowded_deck: Deck | None = None
    """The usual deck for more than three players, if it is another."""

    players: int | None = option(
        None, whole(2, MAX_PLAYERS), "N", "From 2 to 10. A typed deal brings its own.", **_FIRST
    )
    deck: Deck | None = option(
        None,
        DECK,
        "DECK",
        "52, 54, 36, 32, 24, 104, ranks x copies (8x4), or cards written out.",
        **_FIRST,
    )
    hands: tuple[int, ...] | None = option(
        None, SIZES, "SIZES", "Hand sizes to deal, such as 3,2. Default: equal.", **_FIRST
    )
    jokers: int = option(
        0, whole(0, MAX_CARDS), "N", "Jokers to add to the deck. A typed deal brings its own."
    )

    @classmethod
    @cache
    def options(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls) if each.metadata}

    @property
    def preset(self) -> "Rules":
        """The rules of this name, before any option changed them."""
        return PRESETS[self.name]

    @property
    def seats(self) -> int:
        return self.players or 2

    @cached_property
    def random(self) -> bool:
        """Whether chance plays a part after the deal. If so, a repeated state proves nothing."""
        return self.chance_option is not None

    @property
    @abstractmethod
    def chance_option(self) -> str | None:
        """The option that brings chance in, as it is typed."""

    @property
    def as_typed(self) -> str:
        """How the user asked for this family of games."""
        return f"--rules {self.name}"

    @property
    def settings_in_play(self) -> dict[str, Any]:
        """The options that bear on how a turn goes, as opposed to which cards are dealt."""
        own = {name: getattr(self, name) for name in self.options() if name not in Rules.options()}
        return {"players": self.seats} | own

    @property
    def keeps_its_cards(self) -> bool:
        """Whether every position of a game holds the cards that were dealt."""
        return True

    @property
    def can_slap(self) -> bool:
        return False

    @property
    def plain_alike(self) -> bool:
        """Whether all plain cards count as the same card."""
        return False

    @cached_property
    def demand_of(self) -> dict[int, int]:
        """The court cards, and how many cards each demands."""
        return {}

    @property
    def usual_demands(self) -> bool:
        """Whether J, Q, K, A and the joker demand 1 to 5 cards, and no other rank demands."""
        return False

    @cached_property
    def strengths(self) -> tuple[int, ...]:
        """For each rank, its place among all ranks from the worst up."""
        return _strengths(Order.HIGH)

    @property
    @abstractmethod
    def ranks_named(self) -> dict[int, str]:
        """The ranks that the user's options single out, each with its option. The deck must have them."""

    def check(self, cards: Hand | None) -> None:
        """Refuse a rule that could never apply, with these cards if they are known."""
        for rank, name in self.ranks_named.items():
            if cards is not None and rank not in cards:
                raise BatailleError(message("options.rank_lacking", name=name, rank=rank_name(rank)))

    @property
    def deck_in_use(self) -> Deck:
        """With the jokers that `--jokers` adds, though its name leaves them out."""
        deck = self.deck or (self.crowded_deck if self.seats > 3 else None) or self.usual_deck
        return Deck(deck.name, deck.cards + (JOKER,) * self.jokers)

    @abstractmethod
    def even_hands(self, cards: int) -> tuple[int, ...]:
        """The hand sizes that dealing that many cards gives."""

    @abstractmethod
    def key_card(self, cards: Hand) -> int | None:
        """The rank among these that is most worth being dealt."""

    def seen(self, cards: Hand) -> Hand:
        """The cards as these rules tell them apart."""
        if not self.plain_alike:
            return cards
        return tuple(card if card == PLAIN or card in self.demand_of else as_plain(card) for card in cards)

    @cached_property
    def dealing(self) -> Dealing:
        cards = tuple(sorted(self.seen(self.deck_in_use.cards)))
        sizes = self.hands or self.even_hands(len(cards))
        first_holder = next((seat for seat, size in enumerate(sizes) if size), 0)
        return Dealing(cards, sizes, first_holder if self.has_leader else 0)


@dataclass(frozen=True, kw_only=True)
class WarRules(Rules):
    family, has_leader, deals_every_card, measure = "war", False, False, "turns"

    down: int = option(3, whole(0, MAX_CARDS), "N", "Cards laid face down in a war. Default: 3.", **_IN_A_WAR)
    pickup: tuple[Pickup | PickupPair, ...] = option(
        (Pickup.TABLE,),
        by_seat(PICKUP, ",".join),
        "ORDER",
        "How won cards go under (default: table): {choices}. A+B is A without a war and B after one. "
        "A list gives one for each seat. The solve command takes random, chosen or chosen,ORDER.",
        **_FIRST,
    )
    short: Short = option(
        Short.LAST_CARD,
        choice(Short),
        "RULE",
        "Running out of cards in a war: {choices}. Default: last-card.",
        **_IN_A_WAR,
    )
    order: Order = option(Order.HIGH, choice(Order), "ORDER", "Which card is best: {choices}. Default: high.")
    upset: Upset | None = option(None, UPSET, "LOW:HIGH", "A low rank that beats one high rank, such as 2:A.")
    ties: Ties = option(Ties.WAR, choice(Ties), "RULE", "When the best cards tie: {choices}. Default: war.")

    @property
    def chance_option(self) -> str | None:
        shuffling = self.pickups_used & {Pickup.RANDOM, Pickup.RESHUFFLE}
        return f"--pickup {max(shuffling)}" if shuffling else None

    @property
    def keeps_its_cards(self) -> bool:
        return self.ties is not Ties.DISCARD

    @cached_property
    def pickups_used(self) -> frozenset[Pickup]:
        return frozenset(self.pickup_for(seat, rows) for seat in range(len(self.pickup)) for rows in (1, 2))

    @cached_property
    def strengths(self) -> tuple[int, ...]:
        return _strengths(self.order)

    @property
    def ranks_named(self) -> dict[int, str]:
        return dict.fromkeys(self.upset or (), "upset")

    def check(self, cards: Hand | None) -> None:
        if self.upset and self.strengths[self.upset.low] >= self.strengths[self.upset.high]:
            low, high = map(rank_name, self.upset)
            raise BatailleError(message("options.no_upset", low=low, high=high, order=self.order))
        super().check(cards)

    def pickup_for(self, taker: int, rows: int) -> Pickup:
        """The order in which that seat picks up a table of so many rows."""
        pickup = self.pickup[taker % len(self.pickup)]
        return pickup[rows > 1] if isinstance(pickup, PickupPair) else pickup

    def even_hands(self, cards: int) -> tuple[int, ...]:
        return (cards // self.seats,) * self.seats

    def key_card(self, cards: Hand) -> int:
        return max(cards, key=self.strengths.__getitem__)


@dataclass(frozen=True, kw_only=True)
class CorseRules(Rules):
    family, has_leader, deals_every_card, measure = "corse", True, True, "cards"

    slaps: tuple[AnySlap, ...] = option(
        FRENCH_SLAPS, SLAPS, "LIST", "none, or some of: {choices}, rank:X. all is the first six.", **_FIRST
    )
    slapper: Slapper = option(
        Slapper.NEXT, choice(Slapper), "WHO", "Who takes a pattern: {choices}.", **_FIRST
    )
    debt: Debt = option(
        Debt.ENDS, choice(Debt), "RULE", "When a payer runs out, the debt: {choices}.", **_FIRST
    )
    burn: int = option(1, whole(0, MAX_CARDS), "N", "Cards that a wrong slap costs. Default: 1.", **_FIRST)
    demands: Demands = option(
        USUAL_DEMANDS, DEMANDS, "LIST", "The court cards, or none. Default: J=1,Q=2,K=3,A=4,Joker=5."
    )
    reaction: tuple[float, ...] = option(
        (400,),
        by_seat(amount(MAX_REACTION)),
        "MS",
        "Mean time to slap, in milliseconds. Default: 400.",
        **_REFLEX,
    )
    spread: tuple[float, ...] = option(
        (80,), by_seat(amount(MAX_REACTION)), "MS", "Its standard deviation. Default: 80.", **_REFLEX
    )
    miss: tuple[float, ...] = option(
        (0.1,), by_seat(amount(1)), "RATE", "Share of patterns not noticed. Default: 0.1.", **_REFLEX
    )
    wrong: tuple[float, ...] = option(
        (0.01,),
        by_seat(amount(1)),
        "RATE",
        "Chance of slapping a card with no pattern. Default: 0.01.",
        **_REFLEX,
    )
    habit: tuple[Habit, ...] = option(
        (Habit(),),
        by_seat(HABIT),
        "HABIT",
        "sight (default), or slap blind: court (after one), pile:N (from N cards).",
        **_REFLEX,
    )

    @property
    def chance_option(self) -> str | None:
        return "--slapper reflex" if self.slapper is Slapper.REFLEX and self.can_slap else None

    @property
    def settings_in_play(self) -> dict[str, Any]:
        settings = super().settings_in_play
        if not self.slaps:
            for name in "slapper", "reaction", "spread", "miss", "wrong", "habit":
                del settings[name]
        return settings

    @property
    def can_slap(self) -> bool:
        return bool(self.slaps)

    @property
    def plain_alike(self) -> bool:
        return not self.slaps

    @cached_property
    def demand_of(self) -> dict[int, int]:
        return dict(self.demands)

    @cached_property
    def usual_demands(self) -> bool:
        return self.demands == USUAL_DEMANDS

    @property
    def ranks_named(self) -> dict[int, str]:
        slapped = {slap.rank: "slaps" for slap in self.slaps if isinstance(slap, RankSlap)}
        return slapped | dict.fromkeys(() if self.usual_demands else self.demand_of, "demands")

    def even_hands(self, cards: int) -> tuple[int, ...]:
        return tuple(len(range(seat, cards, self.seats)) for seat in range(self.seats))

    def key_card(self, cards: Hand) -> int | None:
        """The court card that demands least, since it is the hardest to answer."""
        return min(sorted(self.demand_of.keys() & cards), key=self.demand_of.__getitem__, default=None)


@cache
def _strengths(order: Order) -> tuple[int, ...]:
    worst_first = sorted(range(JOKER + 1), key=order.worth)
    return tuple(sorted(range(JOKER + 1), key=worst_first.__getitem__))


FAMILIES: tuple[type[Rules], ...] = WarRules, CorseRules
OPTIONS = {name: declared for family in FAMILIES for name, declared in family.options().items()}

DEFAULT_PRESET = "bataille"
PRESETS: dict[str, Rules] = {
    rules.name: rules
    for rules in (
        WarRules(name="bataille"),
        WarRules(name="natural", numbered=True, down=0, pickup=(Pickup.NATURAL,), short=Short.LOSE),
        WarRules(name="sorted", numbered=True, down=0, pickup=(Pickup.SORTED,), short=Short.LOSE),
        CorseRules(name="corse", crowded_deck=DOUBLE_DECK),
        CorseRules(name="beggar", slaps=()),
        CorseRules(name="camicia", slaps=(), usual_deck=ITALIAN_DECK),
        CorseRules(name="slapjack", slaps=(RankSlap(JACK),), demands=()),
    )
}
