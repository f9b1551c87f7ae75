"""A game as the data of a page that steps through it. Its script knows no rule, and only shows these."""

import json
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from bataille.cards.state import State
from bataille.deals.case import Case
from bataille.formats.results import Result
from bataille.reports.commentary.game import Commentary
from bataille.reports.commentary.records import Move, moves_of
from bataille.reports.commentary.replay import card_namer, replay, turns_told
from bataille.reports.pictures.cards import card_face, with_suits
from bataille.reports.pictures.figures import SEAT_COLOURS
from bataille.words.language import Language

MOST_STEPPED = 25_000
"""Turns. A telephone opens so many in a moment."""
MOST_PACKED = 3_500_000
"""Bytes. In base 64, and with the rest of the page, they stay under 5 MB."""


class Stepper(NamedTuple):
    data: str
    """A JSON array, compressed and in base 64: the table as it is dealt, and then each turn."""
    shown: int
    turns: int
    """Those that `play` tells. If they are more than are `shown`, the page says so."""
    event: str
    """What the reader may jump to: "war", "slap" or nothing."""
    marks: dict[str, int]
    """The turns of the "cycle" and the "count", where the page reaches them."""
    lent_suits: bool


def stepper_for(case: Case, result: Result, words: Language, most: int = MOST_STEPPED) -> Stepper:
    suited, packer = with_suits(case), zlib.compressobj()
    packed = bytearray(packer.compress(b"[" + _json(_table(suited, words))))
    shown, event = 0, ""
    for turn in islice(_turns(case, suited, result, words), min(most, MOST_STEPPED)):
        if len(packed) > MOST_PACKED:
            break
        packed += packer.compress(b"," + _json(turn))
        shown, event = shown + 1, event or turn["event"]
    packed += packer.compress(b"]") + packer.flush()
    marks = {
        "cycle": result.cycle.lead_in.turns if result.cycle else None,
        "count": result.count.turns if result.count else None,
    }
    reached = {mark: turn for mark, turn in marks.items() if turn is not None and turn <= shown}
    return Stepper(b64encode(packed).decode(), shown, turns_told(result), event, reached, suited is not case)


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _table(case: Case, words: Language) -> dict[str, Any]:
    name = card_namer(case)
    return {
        "players": [player.name for player in words.players(case.rules.seats, case.names)],
        "colours": SEAT_COLOURS,
        "cards": {card: [words.cards(card), card_face(card, words)] for card in map(name, case.deal.cards)},
        "onePile": case.rules.has_leader,
        "hands": _hands(case.deal, name),
        "moves": [],
        "laid": 0,
        "cues": [[0, words.say("stepper.start")]],
    }


def _turns(case: Case, suited: Case, result: Result, words: Language) -> Iterator[Any]:
    """The words are about the deal as it was given, and the cards are those that are drawn."""
    commentary, name = Commentary(case, result, words), card_namer(suited)
    demands = {name(card): case.rules.demand_of.get(card, 0) for card in suited.deal.cards}
    for noted, turn in zip(commentary.turns(), replay(suited, turns_told(result)), strict=True):
        contest = turn.contest
        yield {
            "moves": [
                [move.seat - 1, move.action, move.cards, _caption(move, demands, words)]
                for move in moves_of(turn, case.rules, name)
            ],
            # In War the first row is laid all at once.
            "opening": 1 if case.rules.has_leader else len(turn.before.holders),
            "laid": contest.cards,
            "taker": contest.taker,
            "won": turn.cards_moved,
            "event": "war" if contest.wars else "slap" if contest.slapped else "",
            "hands": _hands(turn.after or State(contest.hands), name),
            "piles": turn.won_piles,
            "cues": [[laid, " ".join(sentences)] for laid, sentences in commentary.cues(noted)],
        }


def _hands(state: State, name: Callable[[int], str]) -> list[str]:
    return [" ".join(map(name, hand)) for hand in state.hands]


def _caption(move: Move, demands: dict[str, int], words: Language) -> str:
    """A word or two under a card on the pile."""
    if move.action in ("slap", "burn"):
        return words.say(f"stepper.{move.action}")
    if move.action != "shuffle" and (owed := demands.get(move.cards[0])):
        return words.say("stepper.demands", owed=owed)
    return words.say("stepper.pay") if move.action == "pay" else ""
