"""A turn of War in sentences."""

from collections import Counter
from collections.abc import Iterator

from bataille.cards.card import ACE
from bataille.games.choices import Short, Ties
from bataille.games.rules import WarRules
from bataille.games.war import Round, Row, WarContest
from bataille.reports.commentary.replay import PlayedTurn
from bataille.reports.commentary.teller import Cue, Teller
from bataille.words.language import score

_HONOURS = 4
"""How many top ranks are always named when lost face down: usually A, K, Q and J."""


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
                hidden = {
                    seat: cards for seat in contest.winners[depth - 1] if (cards := _hidden(fought, seat))
                }
                if hidden:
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
        """A lone card takes its article, since "3 for Ada" would read as three cards."""
        return self.for_each(
            {seat: self.spelled(row) if row[1:] else self.cards(row) for seat, row in laid.items()}
        )


def _hidden(fought: Round, seat: int) -> list[int]:
    laid = [row[seat] for row in fought.rows if seat in row]
    return laid[:-1] if seat in fought.face_up else laid
