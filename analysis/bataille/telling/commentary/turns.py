"""One turn in sentences, with a teller for each family of games."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from bataille.cards.card import ACE
from bataille.cases.case import Case
from bataille.games.choices import AnySlap, Short, Ties
from bataille.games.corse import CorseContest, Lay
from bataille.games.rules import WarRules
from bataille.games.table import Act, VariantContest
from bataille.games.war import Round, Row, WarContest
from bataille.telling.commentary.replay import FACELESS, PlayedTurn, card_namer
from bataille.telling.rules import a_card, slap_defined, slap_in_words
from bataille.words.language import Language, score

_HONOURS = 4
"""How many top ranks are always named when lost face down: usually A, K, Q and J."""


class Cue(NamedTuple):
    """Sentences to say once `laid` cards of the turn are on the table."""

    laid: int
    sentences: list[str]


class Teller(ABC):
    def __init__(self, case: Case, words: Language) -> None:
        self.rules = case.rules
        self.words = words
        self.players = words.players(case.rules.seats, case.names)
        self._name = card_namer(case)

    @abstractmethod
    def cues(self, turn: PlayedTurn[Any]) -> Iterator[Cue]:
        """Tell the turn, up to the moment when the table is taken."""

    @abstractmethod
    def card_by_card(self, turn: PlayedTurn[Any]) -> Iterator[Cue]:
        """Tell the same with a cue for each card, for a reader who steps through the turn."""

    @abstractmethod
    def stands_out(self, turn: PlayedTurn[Any]) -> bool:
        """Whether the turn is always worth telling, as a war or a slap is."""

    def taking(self, turn: PlayedTurn[Any]) -> Iterator[str]:
        """Tell what becomes of the table at the end of the turn."""
        yield self.say("takes", turn.contest.taker, cards=turn.cards_moved, score=score(turn.sizes))

    def say(self, key: str, seat: int | None = None, /, **values: object) -> str:
        return self.words.say(f"play.{key}", who=None if seat is None else self.players[seat], **values)

    def spelled(self, cards: Sequence[int]) -> str:
        return self.words.cards(" ".join(map(self._name, cards)))

    def cards(self, cards: Sequence[int]) -> str:
        """Cards for use in a sentence, where "-" would be unreadable and a bare "2" would mean two cards."""
        if all(self._name(card) == FACELESS for card in cards):
            return self.say("plain_cards", count=len(cards))
        return self.words.listed(a_card(self._name(card), self.words) for card in cards)

    def row(self, cards: Sequence[int]) -> str:
        """A lone card takes its article, since "3 for Ada" would read as three cards."""
        return self.spelled(cards) if cards[1:] else self.cards(cards)

    def for_each(self, shares: Mapping[int, object]) -> str:
        return ", ".join(self.say("for", seat, what=what) for seat, what in shares.items())


class WarTeller(Teller):
    rules: WarRules

    def cues(self, turn: PlayedTurn[WarContest]) -> Iterator[Cue]:
        contest, laid = turn.contest, Counter[int]()
        for depth, fought in enumerate(contest.rounds):
            before = laid.copy()
            laid.update(seat for row in fought.rows for seat in row)
            shuffling = [seat for seat, after in turn.shuffles.items() if before[seat] <= after < laid[seat]]
            told = [self.say("reshuffled", seat) for seat in shuffling]
            if depth:
                fighters = contest.winners[depth - 1]
                if hidden := {seat: cards for seat in fighters if (cards := _hidden(fought, seat))}:
                    told.append(self.say("face_down", cards=self._by_seat(hidden)))
                told += self._showdown(contest, depth)
            else:
                told.insert(0, self.say("first_row", turn=turn.number, cards=self._shown(fought.face_up)))
            yield Cue(laid.total(), [*told, *self._result(contest, depth)])

    def card_by_card(self, turn: PlayedTurn[WarContest]) -> Iterator[Cue]:
        """The first row is laid all at once, and a card that is face down is not named."""
        contest, laid = turn.contest, Counter(turn.before.holders)
        yield next(self.cues(turn))
        for depth, fought in enumerate(contest.rounds[1:], 1):
            for number, row in enumerate(fought.rows, 1):
                for seat, card in row.items():
                    told = [self.say("reshuffled", seat)] if turn.shuffles.get(seat) == laid[seat] else []
                    if number <= (hidden := len(_hidden(fought, seat))):
                        told.append(self.say("lays_down", seat, number=number, cards=hidden))
                    else:
                        told.append(self.say("turns_up", seat, cards=self.cards([card])))
                    laid[seat] += 1
                    yield Cue(laid.total(), told)
            yield Cue(laid.total(), [*self._showdown(contest, depth), *self._result(contest, depth)])

    def stands_out(self, turn: PlayedTurn[WarContest]) -> bool:
        return any(self._result(turn.contest, 0))

    def taking(self, turn: PlayedTurn[WarContest]) -> Iterator[str]:
        contest = turn.contest
        if contest.taker is None:
            key = "draw" if self.rules.ties is Ties.WAR else f"ties_{self.rules.ties}"
            yield self.say(key, cards=contest.cards, score=score(turn.sizes))
            return
        if not contest.winners[-1]:
            yield self.say("nobody_fights")
        yield from super().taking(turn)
        for seat in contest.winners[0]:
            hidden = [card for fought in contest.rounds for card in _hidden(fought, seat)]
            if hidden and contest.taker != seat:
                laid = sum(seat in row for row in contest.rows)
                yield self.say("cost", seat, cards=laid, best=self.cards(self._worth_naming(hidden)))

    def _showdown(self, contest: WarContest, depth: int) -> Iterator[str]:
        """The end of a round of war: who ran short, and the cards that decide it."""
        fought = contest.rounds[depth]
        for seat in contest.winners[depth - 1]:
            laid = sum(seat in row for row in fought.rows)
            if laid <= self.rules.down and not contest.hands[seat]:
                key = "cannot_fight" if seat not in fought.face_up else "last_card" if laid else "card_stays"
                yield self.say(key, seat)
        if fought.face_up:
            if self.rules.short is Short.MATCH and len(fought.rows) <= self.rules.down:
                yield self.say("matched", cards=len(fought.rows))
            yield self.say("face_up", cards=self._shown(fought.face_up))

    def _result(self, contest: WarContest, depth: int) -> Iterator[str]:
        """Tell of an upset, a tie or a war. Nothing if the best card simply wins."""
        face_up, winners = contest.rounds[depth].face_up, contest.winners[depth]
        if face_up:
            best, winning = max(face_up.values(), key=self.rules.strengths.__getitem__), face_up[winners[0]]
            if winning != best:
                yield self.say("upset", low=self.cards([winning]), high=self.cards([best]))
        if len(winners) > 1 and self.rules.ties is not Ties.WAR:
            yield self.say("tie")
        elif len(winners) > 1:
            yield self.say({0: "war", 1: "double_war"}.get(depth, "deeper_war"), depth=depth + 1)
            if len(winners) < len(face_up):
                yield self.say("fighters", fighters=self.words.listed(self.players[seat] for seat in winners))

    def _worth_naming(self, cards: list[int]) -> list[int]:
        """The honours among these cards or, if there is none, the best of them."""
        strengths = self.rules.strengths
        least = min(sorted(strengths[2 : ACE + 1])[-_HONOURS], max(strengths[card] for card in cards))
        return sorted((card for card in cards if strengths[card] >= least), key=lambda card: -strengths[card])

    def _shown(self, face_up: Row) -> str:
        if len(self.players) == 2:
            return self.say("against", first=self.spelled([face_up[0]]), second=self.spelled([face_up[1]]))
        return self._by_seat({seat: [card] for seat, card in face_up.items()})

    def _by_seat(self, laid: dict[int, list[int]]) -> str:
        return self.for_each({seat: self.row(cards) for seat, cards in laid.items()})


def _hidden(fought: Round, seat: int) -> list[int]:
    laid = [row[seat] for row in fought.rows if seat in row]
    return laid[:-1] if seat in fought.face_up else laid


class CorseTeller(Teller):
    def cues(self, turn: PlayedTurn[CorseContest]) -> Iterator[Cue]:
        contest, laid = turn.contest, 0
        yield Cue(0, [self.say("leads", turn.before.leader, turn=turn.number)])
        for run in _runs(contest.lays, self.rules.demand_of):
            laid += len(run)
            yield Cue(laid, [*self._run(run, contest, laid), *self._sequel(contest, laid, slap_in_words)])

    def card_by_card(self, turn: PlayedTurn[CorseContest]) -> Iterator[Cue]:
        contest, owed = turn.contest, 0
        for laid, lay in enumerate(contest.lays, 1):
            owed = self.rules.demand_of.get(lay.card, owed - 1)
            told = [self.say("leads", lay.seat, turn=turn.number)] if laid == 1 else []
            if lay.card not in self.rules.demand_of and owed > 0 and not is_slapped(contest, laid):
                told.append(self.say("pays_part", lay.seat, cards=self.cards([lay.card]), owed=owed))
            else:
                told += self._run([lay], contest, laid)
            yield Cue(laid, [*told, *self._sequel(contest, laid, slap_defined)])

    def stands_out(self, turn: PlayedTurn[CorseContest]) -> bool:
        return any(lay.patterns or lay.burns for lay in turn.contest.lays)

    def _run(self, run: list[Lay], contest: CorseContest, laid: int) -> Iterator[str]:
        first, last = run[0], run[-1]
        if plain := [lay.card for lay in run if lay.card not in self.rules.demand_of]:
            key = "pays" if first.payment else "lays" if len(plain) == 1 else "laid_in_turn"
            yield self.say(key, first.seat, cards=self.cards(plain))
        if owed := self.rules.demand_of.get(last.card):
            key = "lays" if is_slapped(contest, laid) else "demands"
            yield self.say(key, last.seat, cards=self.cards([last.card]), owed=owed)

    def _sequel(
        self, contest: CorseContest, laid: int, name: Callable[[AnySlap, Language], str]
    ) -> Iterator[str]:
        """What follows card number `laid`: slaps, right or wrong, and the end of the turn."""
        lay, slapped = contest.lays[laid - 1], is_slapped(contest, laid)
        if lay.patterns:
            names = self.words.listed(name(pattern, self.words) for pattern in lay.patterns)
            yield self.say("pattern" if slapped else "missed", patterns=names[0].upper() + names[1:])
        for seat, burned in lay.burns:
            yield self.say("burns" if burned else "burns_nothing", seat, cards=self.cards(burned))
        if laid == contest.cards:
            yield self.say(contest.taking, contest.taker if slapped else lay.seat)


def is_slapped(contest: CorseContest, laid: int) -> bool:
    """Whether a slap takes the pile on card number `laid`. That card then demands nothing."""
    return contest.slapped and laid == contest.cards


def _runs(lays: list[Lay], courts: Container[int]) -> Iterator[list[Lay]]:
    """Cut a turn after each card that calls for a remark, and where a debt passes to another payer."""
    run: list[Lay] = []
    for lay, following in zip(lays, [*lays[1:], None], strict=True):
        run.append(lay)
        remarkable = lay.card in courts or lay.patterns or lay.burns
        if following is None or remarkable or (lay.payment and following.seat != lay.seat):
            yield run
            run = []


class TableTeller(Teller):
    """Of a variant's turn, it knows only who laid and took what."""

    def cues(self, turn: PlayedTurn[VariantContest]) -> Iterator[Cue]:
        acts = turn.contest.acts[: self._last_laid(turn)]
        yield Cue(turn.contest.cards, [self.say("turn", turn=turn.number), *self._told(acts)])

    def card_by_card(self, turn: PlayedTurn[VariantContest]) -> Iterator[Cue]:
        """Cards that are taken in mid-turn are told with the next card laid."""
        laid = 0
        yield Cue(1, [self.say("turn", turn=turn.number)])
        for act in turn.contest.acts[: self._last_laid(turn)]:
            yield Cue(laid + 1, list(self._told([act])))
            laid += not act.takes

    def stands_out(self, turn: PlayedTurn[VariantContest]) -> bool:
        return False

    def taking(self, turn: PlayedTurn[VariantContest]) -> Iterator[str]:
        yield from self._told(turn.contest.acts[self._last_laid(turn) :])
        if left := len(turn.before.cards) - sum(turn.sizes):
            yield self.say("left_on_table", cards=left)
        yield self.say("stretch_ends" if turn.after else "drawn", score=score(turn.sizes))

    def _last_laid(self, turn: PlayedTurn[VariantContest]) -> int:
        return max(number for number, act in enumerate(turn.contest.acts, 1) if not act.takes)

    def _told(self, acts: Iterable[Act]) -> Iterator[str]:
        for (seat, takes), run in groupby(acts, lambda act: (act.seat, act.takes)):
            cards = [card for act in run for card in act.cards]
            yield self.say("takes_cards" if takes else "lays", seat, cards=self.row(cards))
