"""A game told from the deal to the end, a line at a time and in constant memory."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from bataille.cards.state import State
from bataille.cases.case import Case
from bataille.formats.results import Result
from bataille.games.war import WarContest
from bataille.telling.commentary.replay import PlayedTurn, proved_at, replay, seat_ahead, turns_told
from bataille.telling.commentary.turns import CorseTeller, TableTeller, Teller, WarTeller
from bataille.telling.reasons import reason_and_advice
from bataille.telling.result import conditions, outcome, rule_lines, was_dealt
from bataille.words.language import Language, paragraph, score

OPENING = 5
"""The first turns are always told."""
SHORT_STRETCH = 4
"""Up to this many uneventful turns in a row are told one by one. More are summed up."""
BIG_PILE = 12
LONG_GAME = 2_000
"""A longer game has only `EACH_END` turns told at each end, and `CHAPTERS` summaries in between."""
EACH_END = 100
CHAPTERS = 20
_TELLERS: dict[str, Callable[..., Teller]] = {"war": WarTeller, "corse": CorseTeller, "table": TableTeller}


class FirstWin(NamedTuple):
    """The first card that a seat won, and so the first to be played again."""

    seat: int
    card: int
    turn: int


class Noted(NamedTuple):
    """A turn, with what only the turns before it can show."""

    step: PlayedTurn[Any]
    went_ahead: int | None
    """The seat that has just taken the lead in cards, if any."""
    overtaking: bool
    """Whether it took the lead from another seat."""
    come_round: list[FirstWin]
    """The seats' first won cards that are played again in this turn, unless a shuffle came first."""
    emptied: list[int]
    """The seats that the turn left without cards."""
    comeback: bool
    """Whether the taker slapped with an empty hand."""


def noted_turns(deal: State, steps: Iterable[PlayedTurn[Any]]) -> Iterator[Noted]:
    last_ahead = seat_ahead(deal.sizes)
    # How many cards lie above each seat's first won card. Negative while that card is not in the hand.
    before_first_win = [-1] * len(deal.hands)
    first_wins: dict[int, FirstWin] = {}
    for step in steps:
        contest, come_round, emptied = step.contest, [], []
        for seat, (before, left) in enumerate(zip(step.before.hands, contest.hands, strict=True)):
            drawn = len(before) - len(left)
            if seat in step.shuffles:
                before_first_win[seat] = -1
            if 0 <= before_first_win[seat] < drawn:
                come_round.append(first_wins[seat])
            before_first_win[seat] -= drawn
            if before and step.after and not step.sizes[seat]:
                emptied.append(seat)
        taker = contest.taker
        if step.after and taker is not None and taker not in first_wins:
            above = before_first_win[taker] = len(contest.hands[taker])
            first_wins[taker] = FirstWin(taker, step.after.hands[taker][above], step.number)
        ahead = seat_ahead(step.sizes) if step.after else None
        changed = ahead not in (None, last_ahead)
        comeback = taker is not None and contest.slapped and not contest.hands[taker]
        overtaking = changed and last_ahead is not None
        yield Noted(step, ahead if changed else None, overtaking, come_round, emptied, comeback)
        if changed:
            last_ahead = ahead


@dataclass
class Scorecard:
    turns: int = 0
    cards: int = 0
    taken: Counter[int] = field(default_factory=Counter)
    wars: int = 0
    """Turns with a war, so a double war counts once."""
    double_wars: int = 0
    ties: int = 0
    """Turns that were ties without a war."""
    overtakings: int = 0
    biggest: tuple[int, int] = (0, 0)
    """The most cards that a turn moved, and the first turn to do so."""
    slaps: Counter[int] = field(default_factory=Counter)
    missed: int = 0
    wrong_slaps: int = 0
    burned: int = 0
    comebacks: int = 0

    def add(self, noted: Noted) -> None:
        contest, moved = noted.step.contest, noted.step.cards_moved
        self.turns += 1
        self.cards += contest.cards
        if contest.taker is not None:
            self.taken[contest.taker] += 1
            self.slaps[contest.taker] += contest.slapped
        elif isinstance(contest, WarContest) and not contest.wars:
            self.ties += 1
        self.wars += contest.wars > 0
        self.double_wars += contest.wars > 1
        self.overtakings += noted.overtaking
        self.comebacks += noted.comeback
        self.missed += contest.missed
        self.wrong_slaps += len(contest.burns)
        self.burned += moved - contest.cards
        if contest.taker is not None and moved > self.biggest[0]:
            self.biggest = moved, noted.step.number


def teller_for(case: Case, words: Language) -> Teller:
    return _TELLERS[case.rules.family](case, words)


class Commentary:
    """The account of one game. It keeps the totals as it goes, so it can be read only once."""

    def __init__(self, case: Case, result: Result, words: Language, last: int | None = None) -> None:
        """`last` overrides the last turn to tell."""
        self._case = case
        self._result = result
        self._words = words
        self._teller = teller_for(case, words)
        self._players = self._teller.players
        self._say = self._teller.say
        self._last = turns_told(result) if last is None else last
        self._cycle_starts = result.cycle.lead_in.turns if result.cycle else None
        self._proved = proved_at(result)
        self._total = Scorecard()
        self._were_out: set[int] = set()

    def lines(self, every_turn: bool) -> Iterator[str]:
        yield from self._deal()
        yield ""
        for chapter, stretch in groupby(self.turns(), lambda noted: self._chapter_of(noted, every_turn)):
            if chapter is None:
                for noted in stretch:
                    yield from self._turn(noted)
            else:
                yield from self._summed_up(stretch)
        yield ""
        yield from outcome(self._result, self._words, self._players)
        if why := reason_and_advice(self._result, self._words):
            yield from paragraph(why)
        if self._proved is not None:
            yield self._say("stops_at_proof")
        if self._total.turns:
            yield from paragraph(self._summary())

    def turns(self) -> Iterator[Noted]:
        return noted_turns(self._case.deal, replay(self._case, self._last))

    def card_by_card(self, noted: Noted) -> list[str]:
        """What is new at each step of a turn: as each card is laid, and then as the table is taken."""
        steps = groupby(self._teller.card_by_card(noted.step), lambda cue: cue.laid)
        told = [" ".join(sentence for cue in cues for sentence in cue.sentences) for _, cues in steps]
        return [*told, " ".join(self._ending(noted))]

    def _deal(self) -> Iterator[str]:
        if self._case.name:
            yield self._case.name
        yield self._say("dealt" if was_dealt(self._result) else "deal", seed=str(self._result.seed))
        for seat, hand in enumerate(self._case.deal.hands):
            yield "  " + self._say("hand", seat, cards=self._teller.spelled(hand) or ".")
        yield from conditions(self._result, self._words)
        yield from rule_lines(self._case.rules, self._words.code)

    def _chapter_of(self, noted: Noted, every_turn: bool) -> int | None:
        """Add a turn to the totals. Returns the chapter that sums it up, or None if it is told in full."""
        self._total.add(noted)
        number = noted.step.number
        first_out = not self._were_out.issuperset(noted.emptied)
        self._were_out.update(noted.emptied)
        milestone = first_out or noted.come_round or number in (self._cycle_starts, self._last)
        if every_turn or number <= OPENING or milestone:
            return None
        if self._last > LONG_GAME and EACH_END < number <= self._last - EACH_END:
            return 1 + (number - EACH_END - 1) * CHAPTERS // (self._last - 2 * EACH_END)
        eventful = noted.emptied or noted.went_ahead is not None or noted.step.contest.cards >= BIG_PILE
        return None if eventful or self._teller.stands_out(noted.step) else 0

    def _turn(self, noted: Noted) -> Iterator[str]:
        told = [sentence for cue in self._teller.cues(noted.step) for sentence in cue.sentences]
        return paragraph([*told, *self._ending(noted)])

    def _ending(self, noted: Noted) -> Iterator[str]:
        step, cycle = noted.step, self._result.cycle
        yield from self._teller.taking(step)
        for seat, card, turn in noted.come_round:
            yield self._say("comes_round", seat, card=self._teller.cards([card]), turn=turn)
        if noted.comeback:
            yield self._say("comeback", step.contest.taker)
        for seat in noted.emptied:
            may_return = self._case.rules.can_slap
            yield self._say("may_slap" if may_return and step.after and not step.after.over else "out", seat)
        if noted.went_ahead is not None:
            yield self._say("new_leader", noted.went_ahead)
        if cycle and step.number == self._cycle_starts:
            key = "cycle_starts" if self._result.turns <= self._last else "cycle_starts_far"
            yield self._say(key, turns=cycle.period.turns)
        if (mesh := self._result.reason.mesh) and step.number == mesh.turn:
            yield self._say("meshes")
        elif step.number == self._proved:
            yield self._say("lap_done")
        if cycle and step.number == self._result.turns:
            yield self._say("repeats" if cycle.lead_in.turns else "deal_repeats", turn=cycle.lead_in.turns)

    def _summed_up(self, stretch: Iterable[Noted]) -> Iterator[str]:
        tally = Scorecard()
        latest: deque[Noted] = deque(maxlen=SHORT_STRETCH)
        for noted in stretch:
            tally.add(noted)
            latest.append(noted)
        if tally.turns <= SHORT_STRETCH:
            for noted in latest:
                yield from self._turn(noted)
            return
        last = latest[-1].step
        first, taken = last.number - tally.turns + 1, self._by_seat(tally.taken)
        told = [self._say("stretch", first=first, last=last.number, taken=taken), *self._events(tally)]
        yield from paragraph([*told, self._say("stretch_ends", score=score(last.sizes))])

    def _summary(self) -> Iterator[str]:
        total = self._total
        yield self._say("summary", turns=total.turns, cards=total.cards, taken=self._by_seat(total.taken))
        yield from self._events(total)
        if total.biggest[0]:
            yield self._say("biggest", cards=total.biggest[0], turn=total.biggest[1])

    def _events(self, tally: Scorecard) -> Iterator[str]:
        if tally.wars:
            key = "wars_and_doubles" if tally.double_wars else "wars"
            yield self._say(key, wars=tally.wars, doubles=tally.double_wars)
        if tally.ties:
            yield self._say("ties", count=tally.ties)
        if tally.slaps.total():
            yield self._say("slaps", slaps=self._by_seat(tally.slaps))
        if tally.missed:
            yield self._say("patterns_missed", count=tally.missed)
        if tally.wrong_slaps:
            yield self._say("wrong_slaps", count=tally.wrong_slaps, cards=tally.burned)
        if tally.comebacks:
            yield self._say("comebacks", count=tally.comebacks)
        if tally.overtakings:
            yield self._say("overtakings", count=tally.overtakings)

    def _by_seat(self, counts: Counter[int]) -> str:
        return self._teller.for_each({seat: counts[seat] for seat in range(len(self._players))})
