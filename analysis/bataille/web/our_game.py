"""The screen "Our game": who is likely to win, how soon, and how to finish sooner."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from bataille.cards.deck import Dealing
from bataille.cards.holds import Holds
from bataille.commands.odds.answer import SampledOdds
from bataille.commands.odds.sampled import odds_from
from bataille.formats.options import make_rules
from bataille.games.rules import CorseRules
from bataille.playing.estimates import Agreed, Estimate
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
_ROUND_MINUTES = 15, 10, 5, 3, 2, 1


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

    @property
    def wins(self) -> tuple[Estimate, ...]:
        """Under an agreed limit, those on the count are among them."""
        odds = self.odds
        return (odds.agreed or odds).wins

    def is_as_fair_as(self, now: "Games") -> bool:
        """Whether these games leave everybody about half of their chance or more."""
        chances = zip(self.wins, now.wins, strict=True)
        return all(after.value >= before.value / 2 - 0.01 for after, before in chances)

    def improves_on(self, now: "Games") -> bool:
        return self.is_as_fair_as(now) and self.mean_length <= _WORTH_CHANGING * now.mean_length

    def play_up_to(self, games: int) -> Iterator[None]:
        """It pauses several times a second, and after the last game."""
        return self.sample.play(self.tally, games)


class Advice(NamedTuple):
    limited: Games | None
    """The games under the limit that is suggested."""
    changes: dict[tuple[str, str], Games]
    """The games under each change, by its house rule and its new answer."""

    @property
    def samples(self) -> list[Games]:
        return list(filter(None, (self.limited, *self.changes.values())))


class Hands(NamedTuple):
    """What the players know of their game."""

    sizes: tuple[int, ...]
    rank: int
    copies: tuple[int, ...] | None
    """How many cards of that rank each holds, if they have counted."""
    head_starts: tuple[int, ...]
    """How many milliseconds sooner than usual each slaps."""

    def games_at(self, table: Table, limits: Limits = _LIMITS) -> Games:
        rules = table.dealt()
        if isinstance(rules, CorseRules) and rules.random:
            rules = make_rules(rules, {"reaction": [rules.reaction[0] - ms for ms in self.head_starts]})
        # Unlike a fresh deal, a game under way may have any number of cards out of play.
        rules = replace(rules, hands=self.sizes)
        if rules.dealing.aside < 0:
            raise _miscount("too_many_cards", cards=sum(self.sizes), most=len(rules.dealing.cards))
        if sum(map(bool, self.sizes)) < 2:
            raise _miscount("no_opponent")
        agreed = table.limits(limits) if table.limit else None
        # Nothing that happens after the count is shown.
        budget = replace(limits, max_turns=agreed.latest_count) if agreed else limits
        return Games(Sample(rules, budget, SEED, self._holds(rules.dealing, table), agreed=agreed), Tally())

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
    """A first sample, then advice for players who have no limit, and then more games of each."""
    table = table_of(question, with_chance=True)
    hands = _hands_of(question, table)
    games, enough = hands.games_at(table), monotonic() + _SHARPENING_SECONDS
    yield from ({} for _ in games.play_up_to(_FEWEST_SHOWN))
    yield _estimate(games, table) | {"assumed": list(_assumed(hands, games, table))}
    # The steps are fixed, so that the advice does not depend on how fast the games are played.
    while games.played < FIRST_GAMES and (table.limit or games.tally.outcomes[UNDECIDED] < _MANY_UNDECIDED):
        for _ in games.play_up_to(games.played + _FEWEST_SHOWN):
            yield _estimate(games, table) | {"progress": 0.2 * games.played / FIRST_GAMES}
    yield {"settled": True}
    advice = None if table.limit else (yield from _finishing_sooner(hands, games, table))
    # Each piece of advice gets the very games that trying it would play, so that the figures agree.
    samples = [games, *(advice.samples if advice else ())]
    for done, sample in enumerate(samples):
        for _ in sample.play_up_to(ALL_GAMES):
            progress = 0.3 + 0.7 * (done + sample.played / ALL_GAMES) / len(samples)
            yield (
                _estimate(games, table)
                | (_told(advice, games, table) if advice else {})
                | {"progress": progress}
            )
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
    outlook, agreed = _outlook(odds), odds.agreed
    lines = [_favourite(games, table), _at_the_limit(agreed, table) if agreed else _time_left(odds, table)]
    unwon = {"draws": odds.draws, "endless": odds.endless, "undecided": odds.undecided}
    others = {"draws": agreed.draws} if agreed else unwon
    shares = [
        *(
            (who.name, seat, won)
            for seat, (who, won) in enumerate(zip(table.players, games.wins, strict=True))
        ),
        *((words.say(f"app.share_{name}"), None, share) for name, share in others.items() if share.value),
    ]
    all_ended = outlook in ("ends", "ends_so_far")
    return {
        "tone": "ends" if all_ended or agreed else "endless",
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
    if odds.agreed:
        stopped = odds.agreed.stopped
        return "mostly_counted" if stopped.low > 0.5 else "in_time" if stopped.high < 0.25 else "counted"
    if odds.endless.value:
        return "mostly_endless" if odds.endless.low > 0.5 else "sometimes_endless"
    if odds.undecided.value:
        return "mostly_long" if odds.undecided.low > 0.5 else "long"
    return "ends" if odds.games >= FIRST_GAMES else "ends_so_far"


def _favourite(games: Games, table: Table) -> str:
    ranking = sorted(zip(games.wins, table.players, strict=True), key=lambda pair: -pair[0].value)
    (best, who), (second, _) = ranking[:2]
    if not (tenths := round(10 * best.value)):
        return ""
    if best.low < second.high or tenths == round(10 * second.value):
        return table.words.say("app.too_close" if games.played >= FIRST_GAMES else "app.too_early")
    return table.words.say("app.nearly_always" if tenths == 10 else "app.favourite", who=who, tenths=tenths)


def _time_left(odds: SampledOdds, table: Table) -> str:
    if odds.usual_cards is None or odds.long_cards is None:
        return ""
    usual, long = table.minutes(odds.usual_cards), table.minutes(odds.long_cards)
    key = "app.time_if_it_ends" if odds.endless.value or odds.undecided.value else "app.time_left"
    return table.words.say(key, usual=usual, long=max(long, usual + 1))


def _at_the_limit(agreed: Agreed[Estimate], table: Table) -> str:
    stopped, draws = (roughly(share, table.words) for share in (agreed.stopped, agreed.draws))
    return table.words.say("app.at_the_limit", stopped=stopped, draws=draws)


def _finishing_sooner(hands: Hands, games: Games, table: Table) -> Generator[Reply, None, Advice]:
    """Tries a limit and each other answer to each house rule, and returns the best few."""
    timed = _worth_agreeing(games, table)
    limited = hands.games_at(timed) if timed else None
    yield from ({} for _ in (limited.play_up_to(GAMES_A_CHANGE) if limited else ()))
    yield {"limit": _told(Advice(limited, {}), games, table)["limit"]}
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
    shortlist: dict[tuple[str, str], Games] = {}
    for _, name, value, changed in sorted(scouted):
        # One answer to each house rule is enough, so that the advice is varied.
        if len(shortlist) < _SHORTLIST and name not in (rule for rule, _ in shortlist):
            trial = hands.games_at(changed)
            yield from ({"progress": 0.27} for _ in trial.play_up_to(GAMES_A_CHANGE))
            if trial.improves_on(games):
                shortlist[name, value] = trial
    best = sorted(shortlist.items(), key=lambda change: change[1].mean_length)[:_MOST_ADVISED]
    yield _told(advice := Advice(limited, dict(best)), games, table)
    return advice


def _worth_agreeing(games: Games, table: Table) -> Table | None:
    """The table with the longest round limit that would still stop three games in four."""
    for minutes in _ROUND_MINUTES:
        in_time = sum(n for cards, n in games.tally.cards.items() if cards * table.pace <= 60 * minutes)
        if in_time <= games.played / 4:
            return replace(table, limit={"minutes": minutes})
    return None


def _told(advice: Advice, games: Games, table: Table) -> Reply:
    """More games may show that a piece of advice was not so good after all, and it is then withdrawn."""
    limited, limit = advice.limited, None
    if limited and limited.sample.agreed and limited.is_as_fair_as(games):
        limit = {"minutes": limited.sample.agreed.minutes, "gain": " ".join(_effects(limited, games, table))}
    changes = [
        {"rule": name, "value": value, "gain": " ".join(_effects(trial, games, table))}
        for (name, value), trial in advice.changes.items()
        if trial.improves_on(games)
    ]
    return {"limit": limit, "changes": changes}


def _effects(trial: Games, now: Games, table: Table) -> Iterator[str]:
    words, odds = table.words, trial.odds
    yield _at_the_limit(odds.agreed, table) if odds.agreed else _time_left(odds, table)
    chances = (
        words.say("app.chance", who=who, before=roughly(before, words), after=roughly(after, words))
        for who, before, after in zip(table.players, now.wins, trial.wins, strict=True)
    )
    yield words.say("app.chances", chances=", ".join(chances))
    if odds.endless.value and not odds.agreed:
        yield words.say("app.still_endless", share=roughly(odds.endless, words))
    elif now.odds.endless.value and not (odds.undecided.value or odds.agreed):
        yield words.say("app.no_longer_endless")
    if odds.games < ALL_GAMES:
        yield words.say("app.first_estimate", games=odds.games)
