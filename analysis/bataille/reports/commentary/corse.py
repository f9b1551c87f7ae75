"""A turn of the Corse family in sentences: the demands, the payments and the slaps."""

from collections.abc import Callable, Container, Iterator

from bataille.games.choices import AnySlap
from bataille.games.corse import CorseContest, Lay
from bataille.reports.commentary.replay import PlayedTurn
from bataille.reports.commentary.teller import Cue, Teller
from bataille.reports.text.rules import slap_defined, slap_in_words
from bataille.words.language import Language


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
