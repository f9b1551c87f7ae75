"""How a rule option is declared, and the general kinds of value that one can take.

An option is a field of the rules, made by `option`. The command line, its help, the keywords of the
public functions, JSON and CSV all follow from that one declaration.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from bataille.amounts import whole_number
from bataille.cards.card import JOKER, RANK_NAMES, rank_name
from bataille.cards.deck import Deck
from bataille.cards.state import MAX_CARDS, MAX_PLAYERS
from bataille.errors import BatailleError
from bataille.games.choices import FRENCH_SLAPS, AnySlap, Habit, Pickup, PickupPair, RankSlap, Slap, Upset
from bataille.words.language import message

T = TypeVar("T")


class Kind(NamedTuple):
    read: Callable[[str, Any], Any]
    """Takes the option's flag and the user's value, as text, JSON or Python. Refuses a bad value."""
    write: Callable[[Any], Any] = str
    """Converts a value to JSON that `read` accepts."""
    typed: type = str
    """The type that the command line parses the value as."""
    by_seat: bool = False
    """Whether the value is a tuple, with one item for all seats or one for each."""
    choices: tuple[str, ...] = ()

    def spelled(self, value: object) -> str:
        """The value as it is typed on a command line."""
        written = self.write(value)
        return (",".join(map(str, written)) or "none") if isinstance(written, list) else str(written)


@dataclass(frozen=True)
class Option:
    kind: Kind
    metavar: str
    help: str
    """`{choices}` stands for the kind's named values."""
    needs: tuple[str, str] | None = None
    """Another option and the value that it must have, as `--down` needs `--ties war`."""
    always_written: bool = False
    """Write it to JSON even at its default, as the first release's options are. Later ones are left out at
    their default, so that older results and run files stay valid.
    """


def option(default: T, kind: Kind, metavar: str, help: str, **more: Any) -> T:
    return field(default=default, metadata={"option": Option(kind, metavar, help, **more)})


def for_seat(values: tuple[T, ...], seat: int) -> T:
    """Read a setting that has either one value for all, or one for each seat."""
    return values[seat % len(values)]


def items(flag: str, given: object) -> list[str]:
    """A list, or a text split at commas or spaces. Spaces around + : and = are ignored."""
    if isinstance(given, str):
        given = re.split(r",\s*|\s+,?\s*", re.sub(r"\s*([+:=])\s*", r"\1", given.strip()))
    listed = list(given) if isinstance(given, Iterable) and not isinstance(given, Mapping) else [given]
    if not listed:
        raise BatailleError(message("options.no_value", option=flag))
    return [str(item).strip().lower() for item in listed]


def whole(least: int, most: int) -> Kind:
    return Kind(lambda flag, given: whole_number(flag, given, least, most), int, typed=int)


def choice(choices: type[StrEnum], refusal: str = "options.choice") -> Kind:
    def read(flag: str, given: object) -> StrEnum:
        try:
            return choices(str(given).strip().lower())
        except ValueError:
            listed = ", ".join(choices)
            raise BatailleError(message(refusal, option=flag, choices=listed, given=repr(given))) from None

    return Kind(read, choices=tuple(map(str, choices)))


def amount(most: int) -> Kind:
    def read(flag: str, text: str) -> float:
        try:
            if 0 <= (number := float(text)) <= most:
                return int(number) if number.is_integer() else number
        except ValueError:
            pass
        raise BatailleError(message("options.amount", option=flag, most=most, given=repr(text)))

    return Kind(read, lambda number: number)


def by_seat(kind: Kind, joined: Callable[[Iterable[Any]], object] = list) -> Kind:
    return kind._replace(
        read=lambda flag, given: tuple(kind.read(flag, item) for item in items(flag, given)),
        write=lambda values: joined(map(kind.write, values)),
        by_seat=True,
    )


MAX_DEMAND = 20

Demands = tuple[tuple[int, int], ...]
"""Each demanding rank, from the lowest, with the cards that it demands."""


def _read_rank(flag: str, name: str) -> int:
    """Read a rank's name or number. Here `1` is the rank 1, and not an ace."""
    if re.fullmatch("[0-9]{1,3}", name):
        return int(name)
    if (rank := (RANK_NAMES | {"joker": JOKER, "🃏": JOKER}).get(name)) is None:
        raise BatailleError(message("options.rank", option=flag, given=repr(name)))
    return rank


def _read_sizes(flag: str, given: object) -> tuple[int, ...]:
    sizes = [size.removesuffix(".0") for size in items(flag, given)]
    numbers = [int(size) if re.fullmatch("[0-9]{1,9}", size) else size for size in sizes]
    hands = tuple(whole_number(flag, size, 0, MAX_CARDS) for size in numbers)
    if len(hands) - hands.count(0) < 2 or len(hands) > MAX_PLAYERS:
        raise BatailleError(message("options.sizes", most=MAX_PLAYERS))
    return hands


def _read_pickup(flag: str, text: str) -> Pickup | PickupPair:
    orders: list[Pickup] = [choice(Pickup).read(flag, name) for name in text.split("+", 1)]
    if len(orders) == 1:
        return orders[0]
    if Pickup.RESHUFFLE in orders:
        raise BatailleError(message("options.reshuffle_alone", given=repr(text)))
    return PickupPair(*orders) if len(set(orders)) > 1 else orders[0]


def _read_upset(flag: str, given: object) -> Upset | None:
    names = [name for item in items(flag, given) for name in item.split(":")]
    if names == ["none"]:
        return None
    if len(names) != 2:
        raise BatailleError(message("options.upset", given=repr(given)))
    return Upset(*(_read_rank(flag, name) for name in names))


def _read_slaps(flag: str, given: object) -> tuple[AnySlap, ...]:
    names = ["none"] if isinstance(given, list | tuple) and not given else items(flag, given)
    if names == ["none"]:
        return ()
    agreed: set[Slap] = set()
    ranks = set()
    for name in names:
        if name.startswith("rank:"):
            ranks.add(_read_rank(flag, name.removeprefix("rank:")))
        else:
            agreed.update(FRENCH_SLAPS if name == "all" else [choice(Slap, "options.slaps").read(flag, name)])
    return *(slap for slap in Slap if slap in agreed), *map(RankSlap, sorted(ranks))


def _read_demands(flag: str, given: object) -> Demands:
    listed = [f"{rank}={n}" for rank, n in given.items()] if isinstance(given, Mapping) else given
    pairs, demands = items(flag, listed), {}
    for pair in pairs * (pairs != ["none"]):
        if not (found := re.fullmatch("(.+)=(-?[0-9]{1,9})", pair)):
            raise BatailleError(message("options.demands", given=repr(pair)))
        # 0 is how a plain card is stored.
        if not (rank := _read_rank(flag, found[1])) or rank in demands:
            raise BatailleError(
                message("options.demand_twice" if rank else "options.demand_zero", rank=rank_name(rank))
            )
        demands[rank] = whole_number(flag, int(found[2]), 1, MAX_DEMAND)
    return tuple(sorted(demands.items()))


def _write_demands(demands: Demands) -> str:
    return ",".join(f"{rank_name(rank)}={cards}" for rank, cards in demands) or "none"


def _read_habit(flag: str, text: str) -> Habit:
    if not (found := re.fullmatch("sight|court|pile:([1-9][0-9]{0,2})", text)):
        raise BatailleError(message("options.habit", given=repr(text)))
    return Habit(after_court=text == "court", from_pile=int(found[1] or 0))


DECK = Kind(lambda flag, given: Deck(str(given).strip(), ()), lambda deck: deck.name)
"""Only the name: which cards it means depends on the other rules, so `make_rules` fills them in."""
SIZES = Kind(_read_sizes, list, by_seat=True)
PICKUP = choice(Pickup)._replace(read=_read_pickup)
UPSET = Kind(_read_upset)
SLAPS = Kind(_read_slaps, lambda slaps: list(map(str, slaps)), choices=tuple(map(str, Slap)))
DEMANDS = Kind(_read_demands, _write_demands)
HABIT = Kind(_read_habit)
