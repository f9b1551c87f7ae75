"""The screen "Our game": who is likely to win, how soon, and how to finish sooner."""

from collections.abc import Iterator
from time import monotonic
from typing import NamedTuple

from bataille.cards.holds import Holds
from bataille.commands.odds.answer import SampledOdds
from bataille.commands.odds.sampled import USUAL_LIMITS, odds_from
from bataille.playing.sample import Sample, Tally
from bataille.referee.ruling import UNDECIDED, Limits
from bataille.telling.figures import roughly
from bataille.web.table import KEY_CARDS, Question, Reply, Table, table_of, unreadable

SEED = 1
"""It is fixed, so that a shared link shows the same figures."""
FIRST_GAMES, ALL_GAMES, GAMES_A_CHANGE = 400, 2000, 200
_FEWEST_SHOWN = 20
_MANY_UNDECIDED = 20
"""Such games are slow to play, so after this many the advice does not wait for the first sample."""
_LIMITS = Limits(max_turns=10_000, period=False)
_SHARPENING_SECONDS = 40
"""After this long, sharper figures are not worth a telephone's battery."""
_AN_EVENING = 3600
"""In comparing rules, a longer game counts as this many cards, and so does one that never ends."""
_SCOUTING = (10, 1.6), (30, 1.2)
"""A change of rule is dropped if, over so many games, it multiplies the mean length by this much."""
_SCOUTING_LIMITS = Limits(max_turns=_AN_EVENING // 2, period=False)
_SHORTLIST = 4
_WORTH_CHANGING = 0.85
"""A change is offered if it cuts the mean length to this share. Less could be the luck of the sample."""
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

    def play_up_to(self, games: int) -> Iterator[None]:
        """It pauses several times a second, and after the last game."""
        return self.sample.play(self.tally, games)


class Hands(NamedTuple):
    """What the players have counted."""

    sizes: list[int]
    key_cards: list[int] | None = None

    def games_at(self, table: Table, limits: Limits = _LIMITS, judged: tuple[int, ...] = ()) -> Games:
        rules = table.dealt(self.sizes)
        key_card = (KEY_CARDS[table.game],)
        held = self.key_cards and Holds(rules.dealing, tuple(key_card * count for count in self.key_cards))
        return Games(Sample(rules, limits, SEED, held or None, judged), Tally())


def our_game(question: Question) -> Iterator[Reply]:
    """A first sample, then the changes of rule, and then the rest of the sample."""
    table = table_of(question, with_chance=True)
    pack = table.dealt().dealing.cards
    hands = Hands(_shares(question, "cards", len(pack), table))
    if question.get("keys") is not None:
        hands = Hands(hands.sizes, _shares(question, "keys", pack.count(KEY_CARDS[table.game]), table))
    games, enough = hands.games_at(table, judged=USUAL_LIMITS), monotonic() + _SHARPENING_SECONDS
    yield from ({} for _ in games.play_up_to(_FEWEST_SHOWN))
    yield _estimate(games, table)
    for _ in games.play_up_to(FIRST_GAMES):
        yield _estimate(games, table) | {"progress": 0.3 * games.played / FIRST_GAMES}
        if games.tally.outcomes[UNDECIDED] >= _MANY_UNDECIDED:
            break
    yield {"settled": True, "limit": _agreed_limit(games.odds, table)}
    yield from _finishing_sooner(hands, games, table)
    for _ in games.play_up_to(ALL_GAMES):
        yield _estimate(games, table) | {"progress": 0.5 + 0.5 * games.played / ALL_GAMES}
        if monotonic() > enough:
            return


def _shares(question: Question, name: str, total: int, table: Table) -> list[int]:
    """A count for each player. They add up to the `total`."""
    counts = question.get(name)
    if not isinstance(counts, list) or len(counts) != len(table.given_names):
        raise unreadable(name)
    if not all(type(count) is int and count >= 0 for count in counts) or sum(counts) != total:
        raise unreadable(name)
    return counts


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


def _finishing_sooner(hands: Hands, games: Games, table: Table) -> Iterator[Reply]:
    scouted = []
    for name, value, changed in table.single_changes():
        if name in _NOT_AGREED_ON:
            continue
        scout = hands.games_at(changed, _SCOUTING_LIMITS)
        for count, most in _SCOUTING:
            yield from ({"progress": 0.35} for _ in scout.play_up_to(count))
            if scout.mean_length >= min(most * games.mean_length, _AN_EVENING):
                break
        else:
            scouted.append((scout.mean_length, name, value, changed))
    # Only the best answer to each house rule is kept, so that the advice is varied.
    shortlist: dict[str, tuple[str, Games]] = {}
    for _, name, value, changed in sorted(scouted):
        if name not in shortlist and len(shortlist) < _SHORTLIST:
            shortlist[name] = value, (trial := hands.games_at(changed))
            yield from ({"progress": 0.45} for _ in trial.play_up_to(GAMES_A_CHANGE))
    changes = [
        {"rule": name, "value": value, "gain": _gain(trial.odds, games.odds, table)}
        for name, (value, trial) in sorted(shortlist.items(), key=lambda change: change[1][1].mean_length)
        if trial.mean_length <= _WORTH_CHANGING * games.mean_length
    ]
    yield {"changes": changes[:3]}


def _gain(changed: SampledOdds, now: SampledOdds, table: Table) -> str:
    told = [_time_left(changed, table)]
    if changed.endless.value:
        told.append(table.words.say("app.still_endless", share=roughly(changed.endless, table.words)))
    elif now.endless.value and not changed.undecided.value:
        told.append(table.words.say("app.no_longer_endless"))
    return " ".join(told)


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
