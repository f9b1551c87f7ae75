"""One turn in sentences: the cards, the wars, the demands and the slaps."""

from collections.abc import Container, Iterator, Mapping, Sequence

from bataille.cards.card import JACK
from bataille.deals.case import Case
from bataille.games.corse import CorseContest, Lay, Taking
from bataille.games.rules import WarRules
from bataille.games.war import Round, Row, WarContest
from bataille.reports.commentary.replay import FACELESS, PlayedTurn, card_namer
from bataille.words.language import Language, Player, score


class Teller:
    def __init__(self, case: Case, words: Language, players: Sequence[Player]) -> None:
        self._rules = case.rules
        self._name = card_namer(case)
        self._words = words
        self._players = players

    def say(self, key: str, seat: int | None = None, /, **values: object) -> str:
        """A sentence of the commentary, about a seat if one is given."""
        return self._words.say(f"play.{key}", who=None if seat is None else self._players[seat], **values)

    def spelled(self, cards: Sequence[int]) -> str:
        return self._words.cards(" ".join(map(self._name, cards)))

    def cards(self, cards: Sequence[int]) -> str:
        """Cards within a sentence, where a dash would not read."""
        if all(self._name(card) == FACELESS for card in cards):
            return self.say("plain_cards", count=len(cards))
        return self.spelled(cards)

    def for_each(self, shares: Mapping[int, object]) -> str:
        return ", ".join(self.say("for", seat, what=what) for seat, what in shares.items())

    def turn(self, step: PlayedTurn) -> Iterator[str]:
        if isinstance(step.contest, WarContest):
            return self._war(step, step.contest)
        assert isinstance(step.contest, CorseContest)
        return self._corse(step, step.contest)

    def _war(self, step: PlayedTurn, contest: WarContest) -> Iterator[str]:
        first, *wars = contest.rounds
        yield self.say("first_row", turn=step.number, cards=self._shown(first.face_up))
        lost: dict[int, list[int]] = {}
        for depth, (tie, fought) in enumerate(zip(contest.rounds, wars, strict=False), 1):
            fighters = [seat for seat, card in tie.face_up.items() if card == max(tie.face_up.values())]
            yield self.say({1: "war", 2: "double_war"}.get(depth, "deeper_war"), depth=depth)
            if len(fighters) < len(tie.face_up):
                yield self.say("fighters", fighters=self._words.listed(self._players[s] for s in fighters))
            yield from self._round(fought, fighters, contest)
            for seat in fighters:
                lost.setdefault(seat, []).extend(_hidden(fought, seat))
        if contest.taker is None:
            yield self.say("draw", cards=contest.cards)
            return
        if wars and contest.taker not in fighters:
            yield self.say("nobody_fights")
        yield self.say("takes", contest.taker, cards=contest.cards, score=score(step.sizes))
        for seat, hidden in lost.items():
            if seat != contest.taker and hidden:
                best = sorted((card for card in hidden if card >= min(JACK, max(hidden))), reverse=True)
                laid = sum(seat in row for row in contest.rows)
                yield self.say("cost", seat, cards=laid, best=self.spelled(best))

    def _round(self, fought: Round, fighters: list[int], contest: WarContest) -> Iterator[str]:
        assert isinstance(self._rules, WarRules)
        if hidden := {seat: self.spelled(cards) for seat in fighters if (cards := _hidden(fought, seat))}:
            yield self.say("face_down", cards=self.for_each(hidden))
        for seat in fighters:
            laid = sum(seat in row for row in fought.rows)
            if laid <= self._rules.down and not contest.hands[seat]:
                key = "cannot_fight" if seat not in fought.face_up else "last_card" if laid else "card_stays"
                yield self.say(key, seat)
        if fought.face_up:
            yield self.say("face_up", cards=self._shown(fought.face_up))

    def _shown(self, face_up: Row) -> str:
        shown = {seat: self.spelled([card]) for seat, card in face_up.items()}
        if len(self._players) == 2:
            return self.say("against", first=shown[0], second=shown[1])
        return self.for_each(shown)

    def _corse(self, step: PlayedTurn, contest: CorseContest) -> Iterator[str]:
        yield self.say("leads", step.before.leader, turn=step.number)
        slapped = contest.taking is Taking.SLAP
        for run in _runs(contest.lays, self._rules.demand_of):
            last = run[-1]
            wins_pile = slapped and last is contest.lays[-1]
            yield from self._run(run, wins_pile)
            if last.patterns:
                names = self._words.listed(self._words.say(f"rules.{pattern}") for pattern in last.patterns)
                names = names[0].upper() + names[1:]
                yield self.say("slap" if wins_pile else "missed", contest.taker, patterns=names)
            for seat, burned in last.burns:
                yield self.say("burns" if burned else "burns_nothing", seat, cards=self.spelled(burned))
        if not slapped:
            yield self.say(contest.taking, contest.lays[-1].seat)
        yield self.say("takes", contest.taker, cards=len(contest.pile), score=score(step.sizes))

    def _run(self, run: list[Lay], wins_pile: bool) -> Iterator[str]:
        first, last = run[0], run[-1]
        if plain := [lay.card for lay in run if lay.card not in self._rules.demand_of]:
            key = "pays" if first.payment else "lays" if len(plain) == 1 else "laid_in_turn"
            yield self.say(key, first.seat, cards=self.cards(plain))
        if last.card in self._rules.demand_of:
            key = "lays" if wins_pile else "demands"
            yield self.say(
                key, last.seat, cards=self.spelled([last.card]), owed=self._rules.demand_of[last.card]
            )


def _hidden(fought: Round, seat: int) -> list[int]:
    laid = [row[seat] for row in fought.rows if seat in row]
    return laid[:-1] if seat in fought.face_up else laid


def _runs(lays: list[Lay], courts: Container[int]) -> Iterator[list[Lay]]:
    """Cut a turn after each card that calls for a remark, and where a debt passes to another payer."""
    run: list[Lay] = []
    for lay, following in zip(lays, [*lays[1:], None], strict=True):
        run.append(lay)
        remarkable = lay.card in courts or lay.patterns or lay.burns
        if following is None or remarkable or (lay.payment and following.seat != lay.seat):
            yield run
            run = []
