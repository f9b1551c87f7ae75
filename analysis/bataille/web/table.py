"""What the page's form can say about a table: the game, the pack, the players and the house rules."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from bataille.cards.card import ACE, JACK, JOKER, KING, PLAIN, face_of, rank_name
from bataille.cards.state import Hand
from bataille.errors import BatailleError
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.rules import Rules
from bataille.notation.names import MAX_NAME, one_line
from bataille.referee.ruling import Limits
from bataille.words.language import Language, Player, language, message

Question = Mapping[str, Any]
"""The page's request, as it came in JSON. Anybody may have written it."""
Reply = dict[str, Any]
"""Some parts of an answer, which replace any that were sent before. `page/types.d.ts` lists them."""

KEY_CARDS = {"bataille": ACE, "corse": JACK, "beggar": JACK}
"""The games on offer, each with the rank that matters most under its usual rules."""
COUNTED_RANKS = {rank_name(rank): rank for rank in (ACE, JACK, KING, 2, 7)}
"""Each of them matters most under some choice of the form."""
HEAD_STARTS = {"little": 50, "much": 150}
"""How many milliseconds sooner a quicker player slaps."""
PACKS = "52", "54", "32"
MOST_PLAYERS = 4
_WAR, _ONE_PILE = ("bataille",), ("corse", "beggar")
_NO_WARS = {"ties": ("discard", "back")}


class HouseRule(NamedTuple):
    """A question of the form. Its name and its values are those of a rule option."""

    games: tuple[str, ...]
    values: tuple[str, ...]
    """The first that a screen offers is its default."""
    rare: bool = False
    unless: Mapping[str, tuple[str, ...]] = {}
    """The answers to other questions under which this one does not apply."""
    by_chance: tuple[str, ...] = ()
    """The values under which a deal has no single outcome."""


HOUSE_RULES = {
    "pickup": HouseRule(
        _WAR,
        ("random", "reshuffle", "table", "winner-first", "loser-first", "winner-pile", "sorted"),
        by_chance=("random", "reshuffle"),
    ),
    "down": HouseRule(_WAR, ("3", "5", "2", "1", "0"), unless=_NO_WARS),
    "ties": HouseRule(_WAR, ("war", "discard", "back"), rare=True),
    "short": HouseRule(_WAR, ("last-card", "lose", "match"), rare=True, unless=_NO_WARS),
    "order": HouseRule(_WAR, ("high", "ace-low", "low"), rare=True),
    "upset": HouseRule(_WAR, ("", "2:A"), rare=True, unless={"pack": ("32",), "order": ("ace-low", "low")}),
    "slaps": HouseRule(("corse",), ("all", "double,sandwich", "double", "all,tens")),
    "slapper": HouseRule(("corse",), ("reflex", "next", "layer", "first"), by_chance=("reflex",)),
    "demands": HouseRule(_ONE_PILE, ("", "J=1,Q=2,K=3", "J=1,Q=2", "J=1"), rare=True),
    "debt": HouseRule(_ONE_PILE, ("ends", "passes"), rare=True),
}
PACES = "1", "2"
LIMITS = {"minutes": {"usual": 10, "most": 60}, "turns": {"usual": 100, "most": 3000}}
"""What an agreed limit may be counted in. The stepper reaches the longest."""


@dataclass(frozen=True)
class Table:
    words: Language
    game: str
    pack: str
    given_names: tuple[str, ...]
    """One for each seat. It is "" where the player has given none."""
    pace: int
    choices: Mapping[str, str] = field(default_factory=dict)
    """The answer to each of the game's house rules."""
    limit: Mapping[str, int] = field(default_factory=dict)
    """The agreed "minutes" or "turns". Empty if they play to the end."""

    def limits(self, budget: Limits) -> Limits:
        """The referee's budget, with the agreed limit."""
        minutes = self.limit.get("minutes")
        return replace(
            budget, turns=self.limit.get("turns"), minutes=minutes, pace=self.pace if minutes else 1
        )

    @property
    def options(self) -> dict[str, Any]:
        """The rule options that the choices stand for."""
        answers = {"pack": self.pack, **self.choices}
        return {
            name: int(value) if value.isdecimal() else value
            for name, value in self.choices.items()
            if value and not any(answers[other] in idle for other, idle in HOUSE_RULES[name].unless.items())
        }

    def dealt(self) -> Rules:
        """The rules of a fresh deal of the whole pack."""
        dealing = {"players": len(self.given_names), "deck": self.pack}
        return dealt_rules(make_rules(self.game, self.options | dealing))

    def names(self, seats: int) -> tuple[str, ...]:
        given = (*self.given_names, *[""] * seats)
        names = tuple(name or str(seat) for name, seat in zip(given, self.words.players(seats), strict=False))
        if len(set(names)) < seats:
            raise MistakeError("names", message("app.same_names"))
        return names

    def as_subjects(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """Names that can stand before a verb. A lone "Me" becomes "You", and beside another it is quoted."""
        you, say = self.words.you, self.words.say
        pronouns = [name for name in names if name.casefold() in (you, *say("app.pronouns").split())]
        if len(pronouns) == 1:
            return tuple(you.capitalize() if name in pronouns else name for name in names)
        return tuple(say("app.quoted", name=name) if name in pronouns else name for name in names)

    @property
    def players(self) -> list[Player]:
        seats = len(self.given_names)
        return self.words.players(seats, self.as_subjects(self.names(seats)))

    def single_changes(self) -> Iterator[tuple[str, str, Self]]:
        """Each other answer to one house rule, with the table that it makes."""
        for name in self.choices:
            for value in HOUSE_RULES[name].values:
                changed = replace(self, choices={**self.choices, name: value})
                if changed.options != self.options:
                    yield name, value, changed

    def minutes(self, cards: float) -> int:
        """The time that so many cards take to lay, rounded to a minute or more."""
        return max(round(cards * self.pace / 60), 1)


class MistakeError(BatailleError):
    """What the person must put right, and the part of the form in which to say so."""

    def __init__(self, where: str, cause: str) -> None:
        super().__init__(cause)
        self.where = where


def pad_key(card: int) -> str:
    """A card as the page names it."""
    return "-" if card == PLAIN else rank_name(int(card))


def small_print(rules: Rules, cards: Hand, words: Language) -> list[str]:
    """What an answer takes for granted, and the form does not ask."""
    told = [words.say("app.turn_is_a_pile")] if rules.has_leader else []
    if JOKER in map(face_of, cards):
        owed = rules.demand_of.get(JOKER)
        key = "app.joker_demands" if owed else "app.joker_plain" if rules.has_leader else "app.joker_wins"
        told.append(words.say(key, cards=owed))
    return told


def table_of(question: Question, with_chance: bool) -> Table:
    game, names = one_of(question, "game", tuple(KEY_CARDS)), question.get("names", ["", ""])
    if not isinstance(names, list) or not 2 <= len(names) <= MOST_PLAYERS:
        raise unreadable("names")
    choices = {
        name: one_of(question, name, rule.values, barred=() if with_chance else rule.by_chance)
        for name, rule in HOUSE_RULES.items()
        if game in rule.games
    }
    return Table(
        language(question.get("lang", "en")),
        game,
        one_of(question, "pack", PACKS),
        tuple(one_line(name)[:MAX_NAME].rstrip() for name in names),
        int(one_of(question, "pace", PACES)),
        choices,
        _limit_in(question),
    )


def _limit_in(question: Question) -> dict[str, int]:
    if not (unit := one_of(question, "limit", ("", *LIMITS))):
        return {}
    after, most = question.get("after"), LIMITS[unit]["most"]
    if type(after) is not int or not 1 <= after <= most:
        raise MistakeError("limit", message(f"app.bad_{unit}", most=most))
    return {unit: after}


def one_of(question: Question, name: str, values: tuple[str, ...], barred: Container[str] = ()) -> str:
    """The question's value for that name. By default it is the first that is not barred."""
    offered = [value for value in values if value not in barred]
    if (value := question.get(name, offered[0])) not in offered:
        raise unreadable(name)
    return str(value)


def number_in(question: Question, name: str, most: int) -> int:
    if type(number := question.get(name, 0)) is not int or not 0 <= number <= most:
        raise unreadable(name)
    return number


def unreadable(name: str) -> BatailleError:
    """The error for a value that the page itself never sends."""
    return BatailleError(message("app.unreadable", name=name))
