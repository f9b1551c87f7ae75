"""A turn of the Corse family in sentences: the demands, the payments and the slaps."""

from collections.abc import Container, Iterator

from bataille.games.corse import CorseContest, Lay
from bataille.reports.commentary.replay import PlayedTurn
from bataille.reports.commentary.teller import Cue, Teller
from bataille.reports.text.rules import slap_in_words


class CorseTeller(Teller):
    def cues(self, turn: PlayedTurn[CorseContest]) -> Iterator[Cue]:
        contest, laid = turn.contest, 0
        yield Cue(0, [self.say("leads", turn.before.leader, turn=turn.number)])
        for run in _runs(contest.lays, self.rules.demand_of):
            last, laid = run[-1], laid + len(run)
            wins_pile = contest.slapped and laid == contest.cards
            told = list(self._run(run, wins_pile))
            if last.patterns:
                names = self.words.listed(slap_in_words(pattern, self.words) for pattern in last.patterns)
                names = names[0].upper() + names[1:]
                told.append(self.say("pattern" if wins_pile else "missed", patterns=names))
            if wins_pile:
                told.append(self.say("slap", contest.taker))
            for seat, burned in last.burns:
                told.append(self.say("burns" if burned else "burns_nothing", seat, cards=self.cards(burned)))
            yield Cue(laid, told)
        if not contest.slapped:
            yield Cue(laid, [self.say(contest.taking, contest.lays[-1].seat)])

    def stands_out(self, turn: PlayedTurn[CorseContest]) -> bool:
        return any(lay.patterns or lay.burns for lay in turn.contest.lays)

    def _run(self, run: list[Lay], wins_pile: bool) -> Iterator[str]:
        first, last = run[0], run[-1]
        if plain := [lay.card for lay in run if lay.card not in self.rules.demand_of]:
            key = "pays" if first.payment else "lays" if len(plain) == 1 else "laid_in_turn"
            yield self.say(key, first.seat, cards=self.cards(plain))
        if owed := self.rules.demand_of.get(last.card):
            yield self.say(
                "lays" if wins_pile else "demands", last.seat, cards=self.cards([last.card]), owed=owed
            )


def _runs(lays: list[Lay], courts: Container[int]) -> Iterator[list[Lay]]:
    """Cut a turn after each card that calls for a remark, and where a debt passes to another payer."""
    run: list[Lay] = []
    for lay, following in zip(lays, [*lays[1:], None], strict=True):
        run.append(lay)
        remarkable = lay.card in courts or lay.patterns or lay.burns
        if following is None or remarkable or (lay.payment and following.seat != lay.seat):
            yield run
            run = []
