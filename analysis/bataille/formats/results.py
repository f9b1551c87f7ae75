"""The base classes of all answers, and `Result`: one deal's verdict, with all that is needed to replay it."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, is_dataclass
from decimal import Decimal
from functools import lru_cache
from html import escape
from numbers import Rational
from typing import Any, NamedTuple

from bataille.cards.chance import chosen_seed
from bataille.errors import BatailleError
from bataille.formats.options import read_rules, rules_label, write_rules
from bataille.games.rules import Rules
from bataille.notation.names import names_found, one_line
from bataille.referee.ruling import Count, Cycle, Length, Limits, Proof, Verdict
from bataille.words.language import language, message, score

FORMAT = 1
MAX_JSON_LINE = 16 * 2**20
"""The most characters in a line of JSON. A whole search, with its thousand cycles, is one line."""
_HOLDERS = "longest", "best", "leaders", "cycles", "found", "nearest", "results"
"""The fields in which other commands' JSON keeps results."""
_CARD = (
    '<span style="display:inline-block;min-width:1.3em;margin:1px;padding:2px 3px;text-align:center;'
    'border:1px solid #888;border-radius:4px;background:#fff;color:{colour}">{card}</span>'
)

Settings = tuple[Rules | None, Limits | None, int | None]
"""The rules, limits and seed that a stored deal brings."""


class Shown:
    """An answer that shows itself: `str` and a notebook give the command's text."""

    __slots__ = ()

    def _lines(self, lang: str) -> Iterable[str]:
        raise NotImplementedError

    def __str__(self) -> str:
        return text_of(self, "en")

    # IPython needs both methods: it skips the first for dataclasses, and the second for tuples.
    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": str(self)}


def text_of(answer: Shown, lang: str) -> str:
    return "\n".join(answer._lines(lang))


class Summary(Shown):
    """An answer whose JSON is its public fields."""

    def to_json(self) -> dict[str, Any]:
        return as_json(self)


class Reason(NamedTuple):
    """How a game was proved endless, for explaining it to the reader. Not stored."""

    lap: Length | None = None
    mesh: Proof | None = None


@dataclass(frozen=True, slots=True)
class Result(Shown):
    """The answer for one deal. Seats count from 1."""

    deal: str
    hash: str
    rules: Rules
    seed: int | None
    """The seed of the shuffle or of random events in play. None if there was neither."""
    limits: Limits
    verdict: Verdict
    winner: int | None
    turns: int
    """The turns played: to the end, to the first repeat, or as far as play went."""
    cards: int
    cycle: Cycle | None
    count: Count | None
    warnings: tuple[str, ...] = field(default=(), compare=False)
    """Likely typing mistakes in the deal. They are not part of the JSON."""
    proof: Proof | None = None
    """Set for a game that is proved endless but has no known `cycle`."""
    reason: Reason = field(default=Reason(), compare=False, repr=False)
    name: str | None = field(default=None, compare=False)
    names: tuple[str, ...] = field(default=(), compare=False)
    """The players' names, if they have any."""
    final: str | None = field(default=None, compare=False)
    """The position after the last pickup, if it was asked for and somebody won."""
    with_final: bool = field(default=False, compare=False, repr=False)

    def to_json(self) -> dict[str, Any]:
        count = self.count
        written = {
            "format": FORMAT,
            "deal": self.deal,
            "hash": self.hash,
            "rules": write_rules(self.rules),
            "seed": self.seed,
            "limits": {name: value for name, value in vars(self.limits).items() if value is not True},
            "verdict": str(self.verdict),
            "winner": self.winner,
            "turns": self.turns,
            "cards": self.cards,
            "cycle": self.cycle and asdict(self.cycle),
            "count": count and {"turns": count.turns, "hands": list(count.hands), "winner": count.winner},
            "proof": self.proof and asdict(self.proof),
        }
        if self.with_final:
            written["final"] = self.final
        return written | {
            key: value for key, value in (("name", self.name), ("names", list(self.names))) if value
        }

    def _lines(self, lang: str) -> list[str]:
        # The only import from a higher layer: `telling` puts results into words, and imports this module.
        from bataille.telling.result import answer

        return [answer(self, lang)]

    def _repr_html_(self) -> str:
        cycle, count = self.cycle, self.count
        facts: dict[str, object] = {"name": self.name, "verdict": self.verdict, "winner": self.winner}
        facts |= {"turns": f"{self.turns:,}", "cards": f"{self.cards:,}"}
        if cycle:
            facts |= {"lead_in": f"{cycle.lead_in.turns:,}", "period": f"{cycle.period.turns:,}"}
        facts |= {"proof": self.proof and self.proof.kind, "count": count and score(count.hands)}
        facts |= {"final": self.final, "rules": rules_label(self.rules), "seed": self.seed}
        return deal_as_html(
            self.deal, self.names, [*facts.items(), *(("warning", each) for each in self.warnings)]
        )


def json_line(result: Result) -> str:
    """A faster `json.dumps(result.to_json())`, which reuses the text of the rules and limits."""
    extras = result.cycle or result.count or result.proof or result.with_final or result.name or result.names
    if extras or result.seed is not None:
        return json.dumps(result.to_json())
    outcome = result.verdict, result.winner or "null", result.turns, result.cards
    return _line_for(result.rules, result.limits) % (json.dumps(result.deal), result.hash, *outcome)


@lru_cache(maxsize=64)
def _line_for(rules: Rules, limits: Limits) -> str:
    """The JSON of a result under these settings, with a %s for each field that differs between deals."""
    blank = Result("", "", rules, None, limits, Verdict.ENDS, None, 0, 0, None, None).to_json()
    gaps = dict.fromkeys(("deal", "winner", "turns", "cards"), "%bare") | {"hash": "%s", "verdict": "%s"}
    return json.dumps(blank | gaps).replace('"%bare"', "%s")


def read_settings(written: dict[str, Any]) -> Settings:
    """The rules, limits and seed of a JSON object, where it has them."""
    if (format := str(written.get("format", FORMAT)).removesuffix(".0")) != str(FORMAT):
        key = "files.later_format" if format.isdecimal() and format != "0" else "files.unknown_format"
        raise BatailleError(message(key, format=repr(written["format"])))
    rules, limits = _settings(json.dumps([written.get("rules"), written.get("limits")]))
    seed = written.get("seed")
    # Accept a seed written as text, since JavaScript would round a large number.
    seed = int(seed) if isinstance(seed, str) and re.fullmatch("[0-9]{1,19}", seed) else seed
    return rules, limits, None if seed is None else chosen_seed(seed)


@lru_cache(maxsize=64)
def _settings(text: str) -> tuple[Rules | None, Limits | None]:
    rules, limits = json.loads(text)
    try:
        return None if rules is None else read_rules(rules), None if limits is None else Limits(**limits)
    except TypeError:
        raise BatailleError(message("files.limits")) from None


def holds_results(written: Any) -> bool:
    """Whether a JSON value is the answer of a command such as `search`, with results inside it."""
    return isinstance(written, dict) and "deal" not in written and not written.keys().isdisjoint(_HOLDERS)


def results_in(written: Any) -> Iterator[tuple[str, Any]]:
    """Each result in a JSON value, with a label such as "leaders 2", or "" for the value itself."""
    if not holds_results(written):
        yield "", written
        return
    for holder in _HOLDERS:
        if isinstance(held := written.get(holder), list):
            yield from ((f"{holder} {place}", result) for place, result in enumerate(held, start=1))
        elif held is not None:
            yield holder, held


def read_result(written: Any) -> Result:
    """Read a stored result from its JSON, without replaying it to check that it is true."""
    if not isinstance(written, dict) or not isinstance(deal := written.get("deal"), str):
        raise BatailleError(message("files.json_without_deal"))
    rules, limits, seed = read_settings(written)
    if rules is None or limits is None:
        raise BatailleError(message("files.no_settings"))
    try:
        cycle, count = written["cycle"], written["count"]
        return Result(
            *(deal, written["hash"], rules, seed, limits, Verdict(written["verdict"])),
            *(written["winner"], written["turns"], written["cards"]),
            cycle=None if cycle is None else Cycle(Length(**cycle["lead_in"]), Length(**cycle["period"])),
            count=None if count is None else Count(count["turns"], tuple(count["hands"])),
            proof=None if written.get("proof") is None else Proof(**written["proof"]),
            name=one_line(written.get("name")) or None,
            names=names_found(written.get("names"), rules.seats),
            final=written.get("final"),
            with_final="final" in written,
        )
    except KeyError as error:
        raise BatailleError(message("files.no_field", field=error)) from None
    except (TypeError, ValueError) as error:
        raise BatailleError(message("files.malformed", cause=error)) from None


def write_fraction(value: Rational) -> str:
    # Python refuses to print an int of more than 4,300 digits, but prints a Decimal.
    over, under = Decimal(int(value.numerator)), Decimal(int(value.denominator))
    return f"{over}" if under == 1 else f"{over}/{under}"


def as_json(answer: object) -> dict[str, Any]:
    public = {name: value for name, value in vars(answer).items() if not name.startswith("_")}
    return {"format": FORMAT, **_written(public)}


def _written(value: object) -> Any:
    match value:
        case None | int() | float() | str():
            return value
        case Rational():
            return write_fraction(value)
        case Result():
            return value.to_json()
        case Rules():
            return write_rules(value)
        case tuple() | list():
            return list(map(_written, value))
        case Mapping():
            return {str(key): _written(item) for key, item in value.items()}
    return _written(vars(value)) if is_dataclass(value) else str(value)


def deal_as_html(deal: str, names: Sequence[str], facts: Iterable[tuple[str, object]]) -> str:
    """A table with a row of cards for each hand, then a row for each fact that is not None."""
    hands = deal.split("/")
    players = language("en").players(len(hands), names)
    rows = [(player.name, _cards(hand, " " in deal)) for player, hand in zip(players, hands, strict=True)]
    rows += [(label, escape(str(value))) for label, value in facts if value is not None]
    cells = (
        f'<tr><th>{escape(label)}</th><td style="text-align:left">{cell}</td></tr>' for label, cell in rows
    )
    return f"<table>{''.join(cells)}</table>"


def _cards(hand: str, spaced: bool) -> str:
    text = hand.strip(" +.")
    return "".join(
        _CARD.format(card=escape(card), colour="#c00" if card.endswith(("♥", "♦")) else "#000")
        for card in (text.split() if spaced else text)
    )
