"""What a pupil or another program says of a deal, in the columns or fields that stand beside it."""

import re
from collections.abc import Mapping, Sequence
from functools import reduce
from math import inf
from typing import Any, NamedTuple

from bataille.cases.case import Case
from bataille.cases.lines import FileDeal
from bataille.errors import BatailleError
from bataille.formats.results import Result
from bataille.formats.tables import TEXT_MARK
from bataille.notation.names import folded
from bataille.referee.ruling import DRAW, Verdict
from bataille.words.language import message, score

_HEADINGS = {
    "verdict": ("verdict", "result", "résultat", "resultat", "outcome"),
    "winner": ("winner", "gagnant", "gagnante", "vainqueur"),
    "turns": ("turns", "tours", "tricks", "plis", "rounds", "manches"),
    "cards": ("cards", "cartes"),
}
"""Where a row has several headings of one kind, the first of these counts."""
_EMPTY = re.compile(r"|-+|[–—?]|none|null|nan|#?n/?a|<na>")
_ENDS = re.compile("ends?|ended|finite|finished|finie?|finit|termin[ée]e?|se termine")
_ENDLESS = re.compile(r"endless|infinite|infinity|inf|∞|(?:infinite )?loop|cycle|infinie?|sans fin|boucle")
_UNDECIDED = re.compile("undecided|indécise?|indécidée?")
_DRAW = re.compile("draw|tie|pat|(?:match |partie )?nul(?:le)?|[ée]galit[ée]")
_SEAT = re.compile(r"(?:(?:player|joueur|joueuse|seat|p|j)[\s_#-]*)?([1-9][0-9]?)(?:[.,]0+)?")
_WINS = re.compile(r"\s+(?:wins|won|gagne)$")
_NUMBER = re.compile(r"([0-9]{1,18}|[1-9][0-9]{0,2}(?:[ ,.'’_][0-9]{3}){1,5})(?:[.,]00?)?")
_EXPONENT = re.compile(r"[0-9](\.[0-9]+)?e\+0[0-9]")
_UNIT = re.compile(rf"\s*(?:{'|'.join(_HEADINGS['turns'] + _HEADINGS['cards'])})$")
_DECIMALS_OR_THOUSANDS = re.compile(r"[0-9]+[.,]000")


class Claim(NamedTuple):
    """A claim that a game is endless, or else that it ends. A field is None if nothing is said of it."""

    endless: bool = False
    winner: int | None = None
    """A seat from 1, or `DRAW`."""
    turns: int | None = None
    cards: int | None = None

    @property
    def lengths(self) -> list[int]:
        return [length for length in (self.turns, self.cards) if length is not None]

    def agrees_with(self, truth: "Claim") -> bool:
        return all(said in (None, true) for said, true in zip(self, truth, strict=True))

    def told(self, names: Sequence[str] = ()) -> str:
        if self.endless:
            return message("diagnose.endless")
        key = "end" if self.winner is None else "draw" if not self.winner else "won_by" if names else "win"
        parts = [message(f"diagnose.{key}", seat=self.winner, name=names and names[(self.winner or 1) - 1])]
        lengths = {"turns": self.turns, "cards": self.cards}
        parts += [message(f"diagnose.{name}", count=n) for name, n in lengths.items() if n is not None]
        return reduce(lambda whole, part: message("check.within", whole=whole, part=part), parts)


def claim_beside(deal: FileDeal) -> Claim | None:
    """The claim of a row or an object, if it makes one. A cell that cannot be read is refused."""
    cells = _cells(deal)
    verdict, winner = cells.get("verdict", ""), cells.get("winner", "")
    # A program that gave up says nothing of the game, even if it wrote how far it played.
    if not cells or _UNDECIDED.fullmatch(verdict):
        return None
    if any(map(_ENDLESS.fullmatch, cells.values())):
        if _ENDS.fullmatch(verdict):
            raise BatailleError(message("diagnose.ends_and_endless"))
        return Claim(endless=True)
    seats = {_seat(winner, deal.case, "bad_winner")} if winner else set()
    if verdict and not _ENDS.fullmatch(verdict):
        seats.add(_seat(verdict, deal.case, "bad_verdict"))
    if len(seats) > 1:
        raise BatailleError(message("diagnose.two_winners", verdict=repr(verdict), winner=repr(winner)))
    turns, cards = (_length(name, cells[name]) if name in cells else None for name in ("turns", "cards"))
    return Claim(False, min(seats, default=None), turns, cards)


def correction(deal: FileDeal, result: Result) -> str | None:
    """The claim beside a deal and the right answer, if they differ. An unreadable claim is refused.

    Where an agreed limit stops the game, a claim is compared with the count: its winner, turn and largest
    hand. A claim that says `endless` or gives a length may instead match the game played past the limit.
    """
    # Files hold millions of plain deals or of our own results, and neither needs a closer look.
    if not deal.fields or _repeats(deal.fields, result) or (claim := claim_beside(deal)) is None:
        return None
    if result.verdict is Verdict.ENDS or result.cycle or result.proof:
        ends = result.verdict is Verdict.ENDS
        truth = (
            Claim(False, result.winner or DRAW, result.turns, result.cards) if ends else Claim(endless=True)
        )
        may_hold, right = claim.agrees_with(truth), truth.told(result.names)
    else:
        may_hold = (claim.turns or inf) > result.turns and (claim.cards or inf) > result.cards
        right = message("diagnose.goes_on", turns=result.turns)
    if count := result.count:
        counted, played_on = Claim(winner=count.winner or DRAW), claim.endless or bool(claim.lengths)
        at_the_count = counted._replace(turns=count.turns, cards=max(count.hands))
        may_hold = claim.agrees_with(at_the_count) or (played_on and may_hold)
        told = message(
            "check.count", told=counted.told(result.names), turn=count.turns, score=score(count.hands)
        )
        right = message("check.played_on", count=told, whole=right) if played_on else told
    return None if may_hold else message("check.correction", claim=claim.told(result.names), right=right)


def _repeats(fields: Mapping[str, Any], result: Result) -> bool:
    written = str(fields.get("winner") or None), str(fields.get("turns")), str(fields.get("cards"))
    own = str(result.winner), str(result.turns), str(result.cards)
    return written == own and fields.get("verdict") == result.verdict


def _cells(deal: FileDeal) -> dict[str, str]:
    """The filled cells, in lower case, by the kind of claim that they make."""
    fields = {name.strip().lower(): value for name, value in deal.fields.items()}
    cells = {}
    for kind, headings in _HEADINGS.items():
        value = next((fields[heading] for heading in headings if heading in fields), None)
        text = folded(str(value).removeprefix(TEXT_MARK))
        if _EXPONENT.fullmatch(text):
            text = str(float(text))
        if not _EMPTY.fullmatch(text) or text in map(folded, deal.case.names):
            cells[kind] = text
    return cells


def _seat(text: str, case: Case, refusal: str) -> int:
    who, names, seats = _WINS.sub("", text), list(map(folded, case.names)), len(case.deal.hands)
    if who in names and not who.isdecimal():
        return names.index(who) + 1
    if _DRAW.fullmatch(who) or re.fullmatch("0([.,]0+)?", who):
        return DRAW
    if (found := _SEAT.fullmatch(who)) and int(found[1]) <= seats:
        return int(found[1])
    raise BatailleError(message(f"diagnose.{refusal}", given=f"{text!r:.40}", seats=seats))


def _length(name: str, text: str) -> int:
    digits = _UNIT.sub("", text)
    if _DECIMALS_OR_THOUSANDS.fullmatch(digits):
        raise BatailleError(message("diagnose.unclear_length", name=name, given=repr(digits)))
    if not (found := _NUMBER.fullmatch(digits)):
        raise BatailleError(message("diagnose.bad_length", name=name, given=f"{text!r:.40}"))
    return int(re.sub("[^0-9]", "", found[1]))
