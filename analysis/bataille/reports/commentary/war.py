"""A turn of War in sentences."""

from collections import Counter
from collections.abc import Iterator

from bataille.cards.card import ACE
from bataille.games.choices import Short
from bataille.games.rules import WarRules
from bataille.games.war import Round, Row, WarContest
from bataille.reports.commentary.replay import PlayedTurn
from bataille.reports.commentary.teller import Cue, Teller

_HONOURS = 4
"""So many of the best ranks are always named when they are lost face down: as a rule, A, K, Q and J."""


class WarTeller(Teller):
    rules: WarRules

    def cues(self, turn: PlayedTurn[WarContest]) -> Iterator[Cue]:
        contest, laid, to_shuffle = turn.contest, Counter[int](), dict(turn.shuffles)
        for depth, (fought, winners) in enumerate(zip(contest.rounds, contest.winners, strict=True)):
            laid.update(seat for row in fought.rows for seat in row)
            shuffling = [seat for seat, before in to_shuffle.items() if before < laid[seat]]
            told = [self.say("reshuffled", seat) for seat in shuffling]
            to_shuffle = {seat: before for seat, before in to_shuffle.items() if seat not in shuffling}
            if depth:
                told += self._round(fought, contest.winners[depth - 1], contest)
            else:
                told.insert(0, self.say("first_row", turn=turn.number, cards=self._shown(fought.face_up)))
            told += self._upset(fought.face_up, winners)
            if len(winners) > 1:
                told.append(self.say({0: "war", 1: "double_war"}.get(depth, "deeper_war"), depth=depth + 1))
                if len(winners) < len(fought.face_up):
                    told.append(
                        self.say("fighters", fighters=self.words.listed(self.players[s] for s in winners))
                    )
            yield Cue(laid.total(), told)

    def stands_out(self, turn: PlayedTurn[WarContest]) -> bool:
        contest = turn.contest
        return bool(contest.wars) or any(self._upset(contest.rows[0], contest.winners[0]))

    def taking(self, turn: PlayedTurn[WarContest]) -> Iterator[str]:
        contest = turn.contest
        if contest.taker is not None and not contest.winners[-1]:
            yield self.say("nobody_fights")
        yield from super().taking(turn)
        for seat in contest.winners[0]:
            hidden = [card for fought in contest.rounds for card in _hidden(fought, seat)]
            if hidden and contest.taker not in (seat, None):
                laid = sum(seat in row for row in contest.rows)
                yield self.say("cost", seat, cards=laid, best=self.cards(self._worth_naming(hidden)))

    def _round(self, fought: Round, fighters: list[int], contest: WarContest) -> Iterator[str]:
        if hidden := {seat: self.spelled(cards) for seat in fighters if (cards := _hidden(fought, seat))}:
            yield self.say("face_down", cards=self.for_each(hidden))
        for seat in fighters:
            laid = sum(seat in row for row in fought.rows)
            if laid <= self.rules.down and not contest.hands[seat]:
                key = "cannot_fight" if seat not in fought.face_up else "last_card" if laid else "card_stays"
                yield self.say(key, seat)
        if fought.face_up:
            if self.rules.short is Short.MATCH and len(fought.rows) <= self.rules.down:
                yield self.say("matched", cards=len(fought.rows))
            yield self.say("face_up", cards=self._shown(fought.face_up))

    def _upset(self, face_up: Row, winners: list[int]) -> Iterator[str]:
        if self.rules.upset and face_up:
            best, winning = max(face_up.values(), key=self.rules.strengths.__getitem__), face_up[winners[0]]
            if winning != best:
                yield self.say("upset", low=self.cards([winning]), high=self.cards([best]))

    def _worth_naming(self, cards: list[int]) -> list[int]:
        """The honours among these cards or, if there is none, the best of them."""
        strengths = self.rules.strengths
        least = min(sorted(strengths[2 : ACE + 1])[-_HONOURS], max(strengths[card] for card in cards))
        return sorted((card for card in cards if strengths[card] >= least), key=lambda card: -strengths[card])

    def _shown(self, face_up: Row) -> str:
        shown = {seat: self.spelled([card]) for seat, card in face_up.items()}
        if len(self.players) == 2:
            return self.say("against", first=shown[0], second=shown[1])
        return self.for_each(shown)


def _hidden(fought: Round, seat: int) -> list[int]:
    laid = [row[seat] for row in fought.rows if seat in row]
    return laid[:-1] if seat in fought.face_up else laid
