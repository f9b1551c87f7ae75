"""HTML that steps through one game: a whole page, or parts for another. Only Jinja2 is needed.

The script knows no rules, and only shows the data made here. A page with a stepper holds
`templates/stepper.css` and the card shapes, as `base.html.jinja` does, and calls `startSteppers`.
"""

import json
import zlib
from base64 import b64encode
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from bataille.cards.state import State
from bataille.cases.case import Case
from bataille.formats.catalogue import Entry, full_credit, title_of
from bataille.formats.results import Result
from bataille.games.choices import AnySlap, Slap
from bataille.games.corse import CorseContest
from bataille.telling.commentary.game import Commentary
from bataille.telling.commentary.replay import card_namer, event_of, moves_of, proved_at, replay
from bataille.telling.commentary.turns import is_slapped
from bataille.telling.pages.rendering import html_templates, unbreakable
from bataille.telling.pages.why import Explainer
from bataille.telling.pictures.cards import card_face, with_suits
from bataille.telling.pictures.figures import SEAT_COLOURS
from bataille.telling.pictures.hands import last_plotted
from bataille.telling.pictures.layouts import layout_of
from bataille.telling.reasons import reason_and_advice
from bataille.telling.result import outcome, rules_in_full, seed_title
from bataille.words.language import Language

MOST_STEPPED = 25_000
"""The most turns on a page: few enough for a phone to open quickly."""
MOST_PACKED = 3_500_000
"""The most compressed bytes, so that the page stays under 5 MB with them in base 64."""
_PATTERN_CARDS: dict[AnySlap, tuple[int, ...]] = {
    Slap.DOUBLE: (-2, -1),
    Slap.SANDWICH: (-3, -1),
    Slap.BIG_MAC: (-4, -1),
    Slap.TOP_BOTTOM: (0, -1),
    Slap.RUN: (-4, -3, -2, -1),
    Slap.MARRIAGE: (-2, -1),
    Slap.TENS: (-2, -1),
}
"""The indices in the pile of the cards that make each pattern. Any other is made by the top card alone."""


class SteppedGame(NamedTuple):
    data: str
    """A JSON array, compressed and in base 64: the table as it is dealt, and then each turn."""
    shown: int
    turns: int
    """The turns that were wanted. The page says so if fewer are `shown`."""
    event: str
    """What the reader may jump to: a "war", a "tie", a "slap" or nothing."""
    marks: dict[str, int]
    """The turns of the "mesh", the "cycle" and the "count", where the page reaches them."""
    verdicts: dict[int, str]
    """The verdict, keyed by the turns after which it is shown: the count's, and the last."""
    lent_suits: bool


def game_page(case: Case, result: Result, words: Language, entry: Entry | None = None) -> str:
    """`entry` is the catalogue's, if the deal comes from there."""
    name = case.name or seed_title(result, words) or words.say("stepper.title")
    template = html_templates(words).get_template("game.html.jinja")
    return template.render(
        name=title_of(entry, result, words) if entry else name,
        credit=full_credit(entry, words) if entry else "",
        game=stepper_for(case, result, words),
        verdict=" ".join([*outcome(result, words), *reason_and_advice(result, words, topic="page")]),
        rules=rules_in_full(result, words),
    )


def why_html(case: Case, result: Result, words: Language) -> str:
    """Why the game never ends, in paragraphs and pictures. It is "" unless that is proved."""
    why = Explainer(case, result, words).why()
    return _macro("parts", "explanation", why, words) if why else ""


def layout_html(case: Case, words: Language) -> str:
    """The hands as they are dealt, and how to lay them out with real cards."""
    return _macro("parts", "show", layout_of(case, words), words)


def stepper_html(case: Case, result: Result, words: Language, most: int = MOST_STEPPED) -> str:
    """A stepper for the first `most` turns. Of a long cycle it holds only the start."""
    return _macro("stepper", "stepper", stepper_for(case, result, words, brief=True, most=most), words)


def _macro(template: str, name: str, value: object, words: Language) -> str:
    macros = html_templates(words).get_template(f"{template}.html.jinja").module
    return str(getattr(macros, name)(value))


def stepper_for(
    case: Case, result: Result, words: Language, brief: bool = False, most: int = MOST_STEPPED
) -> SteppedGame:
    """Play goes on past any count. If `brief`, a long cycle is not followed all the way round."""
    played_on = replace(result, count=None, limits=replace(result.limits, turns=None, minutes=None))
    last = _last_turn(result, played_on, brief)
    suited, packer = with_suits(case), zlib.compressobj()
    packed = bytearray(packer.compress(b"[" + _json(_table(suited, words))))
    shown, event = 0, ""
    for turn in _turns(case, suited, played_on, min(last, most), words):
        if len(packed) > MOST_PACKED:
            break
        packed += packer.compress(b"," + _json(turn))
        shown += 1
        if turn["event"]:
            event = event_of(case.rules)
    packed += packer.compress(b"]") + packer.flush()

    marks = {mark: turn for mark, turn in _marks(result) if turn <= shown}
    verdict = " ".join(outcome(result, words))
    stops_short = shown < result.turns or (result.proof and not result.cycle)
    verdicts = {
        shown: words.say("stepper.stops_short", turn=shown, verdict=verdict) if stops_short else verdict
    }
    if result.count:
        verdicts[result.count.turns] = verdict
    return SteppedGame(b64encode(packed).decode(), shown, last, event, marks, verdicts, suited is not case)


def _last_turn(result: Result, played_on: Result, brief: bool) -> int:
    """The game's end or first repeat. If that is out of reach, enough turns to show the proof at work."""
    last = played_on.turns
    if proved_at(played_on) is not None:
        last = last_plotted(played_on)
    elif brief:
        last = min(last, last_plotted(played_on))
    # A count that lies many periods later is only stated, not played to.
    if result.count and result.count.turns <= MOST_STEPPED:
        return max(last, result.count.turns)
    return last


def _marks(result: Result) -> Iterator[tuple[str, int]]:
    mesh, cycle = result.reason.mesh, result.cycle
    if mesh and not (cycle and cycle.lead_in.turns == mesh.turn):
        yield "mesh", mesh.turn
    if cycle:
        yield "cycle", cycle.lead_in.turns
    if result.count:
        yield "count", result.count.turns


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
        "opening": 1,
        "laid": 0,
        "news": [words.say("stepper.start")],
    }


def _turns(case: Case, suited: Case, result: Result, last: int, words: Language) -> Iterator[dict[str, Any]]:
    """The commentary uses `case`, the deal as it was given. The pictured cards come from `suited`."""
    commentary, name = Commentary(case, result, words, last), card_namer(suited)
    for noted, turn in zip(commentary.turns(), replay(suited, last), strict=True):
        contest = turn.contest
        # In War the first row is laid all at once.
        opening = 1 if case.rules.has_leader else len(turn.before.holders)
        yield {
            "moves": [[move.seat - 1, move.action, move.cards] for move in moves_of(turn, case.rules, name)],
            "opening": opening,
            "laid": contest.cards,
            "taker": contest.taker,
            "won": 0
            if contest.taker is None
            else turn.sizes[contest.taker] - len(contest.hands[contest.taker]),
            # A jump to the turn's event lands where this many cards are laid.
            "event": turn.is_event and (contest.cards if contest.slapped else opening),
            "hands": _hands(turn.after or State(contest.hands), name),
            "piles": turn.won_piles,
            "news": [unbreakable(news, words) for news in commentary.card_by_card(noted)],
            "notes": list(_pile_notes(contest, case, words)) if isinstance(contest, CorseContest) else [],
        }


def _hands(state: State, name: Callable[[int], str]) -> list[str]:
    return [" ".join(map(name, hand)) for hand in state.hands]


def _pile_notes(contest: CorseContest, case: Case, words: Language) -> Iterator[tuple[str, list[int]]]:
    """For each card laid: a word or two to go under it, and the cards that make a pattern with it."""
    for laid, lay in enumerate(contest.lays, 1):
        if (owed := case.rules.demand_of.get(lay.card)) is None:
            caption = words.say("stepper.pay") if lay.payment else ""
        else:
            caption = "" if is_slapped(contest, laid) else words.say("stepper.demands", owed=owed)
        indices = {index % laid for pattern in lay.patterns for index in _PATTERN_CARDS.get(pattern, (-1,))}
        yield caption, sorted(indices)
