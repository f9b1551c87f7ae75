"""The screen "Our game": who is likely to win, how soon, and how to finish sooner."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from bataille.cards.deck import Dealing
from bataille.cards.holds import Holds
from bataille.commands.odds.answer import SampledOdds
from bataille.commands.odds.sampled import USUAL_LIMITS, odds_from
from bataille.formats.options import make_rules
from bataille.games.rules import CorseRules
from bataille.playing.sample import Sample, Tally
from bataille.referee.ruling import UNDECIDED, Limits
from bataille.telling.figures import roughly
from bataille.web.table import (
    COUNTED_RANKS,
    HEAD_STARTS,
    KEY_CARDS,
    MistakeError,
    Question,
    Reply,
    Table,
    number_in,
    one_of,
    pad_key,
    small_print,
    table_of,
    unreadable,
)
from bataille.words.language import message

SEED = 1
"""It is fixed, so that a shared link shows the same figures."""
FIRST_GAMES, ALL_GAMES, GAMES_A_CHANGE = 400, 2000, 200
_FEWEST_SHOWN = 20
_MANY_UNDECIDED = 20
"""Such games are slow to play, so after this many the advice does not wait for the first sample."""
_LIMITS = Limits(max_turns=10_000, period=False)
_SHARPENING_SECONDS = 60
"""After this long, sharper figures are not worth a telephone's battery."""
_AN_EVENING = 3600
"""In comparing rules, a longer game counts as this many cards, and so does one that never ends."""
_SCOUTING = (10, 1.6), (30, 1.2)
"""A change of rule is dropped if, over so many games, it multiplies the mean length by this much."""
_SCOUTING_LIMITS = Limits(max_turns=_AN_EVENING // 2, period=False)
_SHORTLIST, _MOST_ADVISED = 4, 3
_WORTH_CHANGING = 0.85
"""A change is offered if it cuts the mean length to this share. A smaller gain could be luck."""
_NOT_AGREED_ON = "slapper", "order"
"""Nobody can agree on who is quickest, and turning the ranks round mid-game would only swap the favourite."""


class Games(NamedTuple):
    """A sample that is being played."""

    sample: Sample
    tally: Tally

    @property
    def played(self) -> int:
        return self.tally.games

    @property
    def odds(self) -> SampledOdds:
        return odds_from(self.sample, self.tally)

    @property
    def mean_length(self) -> float:
        ended = self.tally.cards
        cards = sum(min(length, _AN_EVENING) * games for length, games in ended.items())
        return (cards + (self.played - ended.total()) * _AN_EVENING) / self.played

    def improves_on(self, now: "Games") -> bool:
        """Whether these games are clearly shorter, and leave everybody about half of their chance or more."""
        chances = zip(self.odds.wins, now.odds.wins, strict=True)
        is_fair = all(after.value >= before.value / 2 - 0.01 for after, before in chances)
        return is_fair and self.mean_length <= _WORTH_CHANGING * now.mean_length

    def play_up_to(self, games: int) -> Iterator[None]:
        """It pauses several times a second, and after the last game."""
        return self.sample.play(self.tally, games)


Changes = dict[tuple[str, str], Games]
"""The games under each change, by its house rule and its new answer."""


class Hands(NamedTuple):
    """What the players know of their game."""

    sizes: tuple[int, ...]
    rank: int
    copies: tuple[int, ...] | None
    """How many cards of that rank each holds, if they have counted."""
    head_starts: tuple[int, ...]
    """How many milliseconds sooner than usual each slaps."""

    def games_at(self, table: Table, limits: Limits = _LIMITS, judged: tuple[int, ...] = ()) -> Games:
        rules = table.dealt()
        if isinstance(rules, CorseRules) and rules.random:
            rules = make_rules(rules, {"reaction": [rules.reaction[0] - ms for ms in self.head_starts]})
        # Unlike a fresh deal, a game under way may have any number of cards out of play.
        rules = replace(rules, hands=self.sizes)
        if rules.dealing.aside < 0:
            raise _miscount("too_many_cards", cards=sum(self.sizes), most=len(rules.dealing.cards))
        if sum(map(bool, self.sizes)) < 2:
            raise _miscount("no_opponent")
        return Games(Sample(rules, limits, SEED, self._holds(rules.dealing, table), judged), Tally())

    def _holds(self, dealing: Dealing, table: Table) -> Holds | None:
        if self.copies is None:
            return None
        ranks = message(f"app_page.ranks {pad_key(self.rank)}")
        held, in_pack = sum(self.copies), dealing.cards.count(self.rank)
        if not in_pack:
            raise _miscount("rank_gone", ranks=ranks)
        if held > in_pack:
            raise _miscount("too_many_copies", ranks=ranks, most=in_pack)
        for who, copies, size in zip(table.players, self.copies, self.sizes, strict=True):
            if copies > size:
                raise _miscount("more_than_cards", ranks=ranks, who=who)
        if in_pack - held > dealing.aside:
            raise _miscount("copies_missing", ranks=ranks, held=held, most=in_pack)
        # The copies that nobody holds leave the pack, or they could be dealt to a player who has none.
        cards = sorted([card for card in dealing.cards if card != self.rank] + [self.rank] * held)
        return Holds(replace(dealing, cards=tuple(cards)), tuple((self.rank,) * n for n in self.copies))


def _miscount(key: str, **values: object) -> MistakeError:
    return MistakeError("counts", message(f"app.{key}", **values))


def our_game(question: Question) -> Iterator[Reply]:
    """A first sample, then the changes of rule, and then more games of each."""
    table = table_of(question, with_chance=True)
    hands = _hands_of(question, table)
    games, enough = hands.games_at(table, judged=USUAL_LIMITS), monotonic() + _SHARPENING_SECONDS
    yield from ({} for _ in games.play_up_to(_FEWEST_SHOWN))
    yield _estimate(games, table) | {"assumed": list(_assumed(hands, games, table))}
    for _ in games.play_up_to(FIRST_GAMES):
        yield _estimate(games, table) | {"progress": 0.2 * games.played / FIRST_GAMES}
        if games.tally.outcomes[UNDECIDED] >= _MANY_UNDECIDED:
            break
    yield {"settled": True, "limit": _agreed_limit(games.odds, table)}
    changes = yield from _finishing_sooner(hands, games, table)
    # A change gets the very games that trying it would play, so that the figures agree.
    samples = [games, *changes.values()]
    for done, sample in enumerate(samples):
        for _ in sample.play_up_to(ALL_GAMES):
            progress = 0.3 + 0.7 * (done + sample.played / ALL_GAMES) / len(samples)
            yield _estimate(games, table) | _advice(changes, games, table) | {"progress": progress}
            if monotonic() > enough:
                return


def _hands_of(question: Question, table: Table) -> Hands:
    seats = len(table.given_names)
    usual = pad_key(KEY_CARDS[table.game])
    rank = COUNTED_RANKS[one_of(question, "key", (usual, *COUNTED_RANKS))]
    copies = None if question.get("keys") is None else _counts(question, "keys", seats)
    quickest, by = number_in(question, "quickest", seats), one_of(question, "by", tuple(HEAD_STARTS))
    head_starts = tuple(HEAD_STARTS[by] * (seat + 1 == quickest) for seat in range(seats))
    return Hands(_counts(question, "cards", seats), rank, copies, head_starts)


def _counts(question: Question, name: str, seats: int) -> tuple[int, ...]:
    counts = question.get(name)
    if not isinstance(counts, list) or [type(count) for count in counts] != [int] * seats or min(counts) < 0:
        raise unreadable(name)
    return tuple(counts)


def _assumed(hands: Hands, games: Games, table: Table) -> Iterator[str]:
    rules, say = games.sample.rules, table.words.say
    if isinstance(rules, CorseRules) and rules.random:
        ms = max(hands.head_starts)
        who = table.players[hands.head_starts.index(ms)]
        yield say("app.quicker" if ms else "app.equally_quick", who=who, ms=ms)
        yield say("app.slips", miss=rules.miss[0], wrong=rules.wrong[0])
    if rules.has_leader:
        yield say("app.lays_next", who=table.players[rules.dealing.leader])
    yield from small_print(rules, rules.dealing.cards, table.words)


def _estimate(games: Games, table: Table) -> Reply:
    odds, words = games.odds, table.words
    outlook = _outlook(odds)
    lines = [_favourite(odds, table), _time_left(odds, table)]
    others = {"draws": odds.draws, "endless": odds.endless, "undecided": odds.undecided}
    shares = [
        *(
            (who.name, seat, won)
            for seat, (who, won) in enumerate(zip(table.players, odds.wins, strict=True))
        ),
        *((words.say(f"app.share_{name}"), None, share) for name, share in others.items() if share.value),
    ]
    all_ended = outlook in ("ends", "ends_so_far")
    return {
        "tone": "ends" if all_ended else "endless",
        "headline": words.say(f"app.outlook_{outlook}"),
        "lines": list(filter(None, lines)),
        "shares": [
            {"label": label, "seat": seat, "share": share.value, "text": roughly(share, words)}
            for label, seat, share in shares
        ],
        "note": words.say("app.all_ended" if all_ended else "app.sampled", games=odds.games, pace=table.pace),
        "games": odds.games,
    }


def _outlook(odds: SampledOdds) -> str:
    """A sample proves nothing about the game on the table, so no outlook says that it is sure to end."""
    if odds.endless.value:
        return "mostly_endless" if odds.endless.low > 0.5 else "sometimes_endless"
    if odds.undecided.value:
        return "mostly_long" if odds.undecided.low > 0.5 else "long"
    return "ends" if odds.games >= FIRST_GAMES else "ends_so_far"


def _favourite(odds: SampledOdds, table: Table) -> str:
    ranking = sorted(zip(odds.wins, table.players, strict=True), key=lambda pair: -pair[0].value)
    (best, who), (second, _) = ranking[:2]
    if not (tenths := round(10 * best.value)):
        return ""
    if best.low < second.high or tenths == round(10 * second.value):
        return table.words.say("app.too_close" if odds.games >= FIRST_GAMES else "app.too_early")
    return table.words.say("app.nearly_always" if tenths == 10 else "app.favourite", who=who, tenths=tenths)


def _time_left(odds: SampledOdds, table: Table) -> str:
    if odds.usual_cards is None or odds.long_cards is None:
        return ""
    usual, long = table.minutes(odds.usual_cards), table.minutes(odds.long_cards)
    key = "app.time_if_it_ends" if odds.endless.value or odds.undecided.value else "app.time_left"
    return table.words.say(key, usual=usual, long=max(long, usual + 1))


def _finishing_sooner(hands: Hands, games: Games, table: Table) -> Generator[Reply, None, Changes]:
    """Tries each other answer to each house rule, and returns the best few."""
    scouted = []
    for name, value, changed in table.single_changes():
        if name in _NOT_AGREED_ON or (hands.copies and hands.rank not in changed.dealt().dealing.cards):
            continue
        scout = hands.games_at(changed, _SCOUTING_LIMITS)
        for count, most in _SCOUTING:
            yield from ({"progress": 0.23} for _ in scout.play_up_to(count))
            if scout.mean_length >= min(most * games.mean_length, _AN_EVENING):
                break
        else:
            scouted.append((scout.mean_length, name, value, changed))
    shortlist: Changes = {}
    for _, name, value, changed in sorted(scouted):
        # One answer to each house rule is enough, so that the advice is varied.
        if len(shortlist) < _SHORTLIST and name not in (rule for rule, _ in shortlist):
            trial = hands.games_at(changed)
            yield from ({"progress": 0.27} for _ in trial.play_up_to(GAMES_A_CHANGE))
            if trial.improves_on(games):
                shortlist[name, value] = trial
    changes = dict(sorted(shortlist.items(), key=lambda change: change[1].mean_length)[:_MOST_ADVISED])
    yield _advice(changes, games, table)
    return changes


def _advice(changes: Changes, games: Games, table: Table) -> Reply:
    """More games may show that a change was not so good after all, and it is then withdrawn."""
    return {
        "changes": [
            {"rule": name, "value": value, "gain": " ".join(_effects(trial.odds, games.odds, table))}
            for (name, value), trial in changes.items()
            if trial.improves_on(games)
        ]
    }


def _effects(changed: SampledOdds, now: SampledOdds, table: Table) -> Iterator[str]:
    words = table.words
    yield _time_left(changed, table)
    chances = (
        words.say("app.chance", who=who, before=roughly(before, words), after=roughly(after, words))
        for who, before, after in zip(table.players, now.wins, changed.wins, strict=True)
    )
    yield words.say("app.chances", chances=", ".join(chances))
    if changed.endless.value:
        yield words.say("app.still_endless", share=roughly(changed.endless, words))
    elif now.endless.value and not changed.undecided.value:
        yield words.say("app.no_longer_endless")
    if changed.games < ALL_GAMES:
        yield words.say("app.first_estimate", games=changed.games)


def _agreed_limit(odds: SampledOdds, table: Table) -> str:
    """The longest of the usual limits that would still stop three games in four."""
    lead = next((lead for lead in odds.leads[::-1] if lead.stopped.value >= 0.75), odds.leads[0])
    if not (odds.mean_cards and odds.mean_turns):
        return table.words.say("app.limit_in_turns", turns=lead.turns)
    minutes = table.minutes(lead.turns * odds.mean_cards.value / odds.mean_turns.value)
    told = [table.words.say("app.limit", turns=lead.turns, minutes=minutes)]
    if lead.leader_wins:
        told.append(table.words.say("app.limit_is_fair", share=roughly(lead.leader_wins, table.words)))
    return " ".join(told)
