"""In a locked game of War: which cards ever meet which, and how they fare.

A card is named by its place at the start of the lap. Later laps take it through every place of its orbit, so
what holds for all those places in one lap holds for the card for ever.
"""

from collections import defaultdict
from typing import Literal, NamedTuple, cast

from bataille.games.rules import Rules
from bataille.games.war import WarContest
from bataille.theory.cycles import Lap, marked_turns, marks

Outcome = Literal["wins", "ties", "loses", "hidden"]


class MeetingGroup(NamedTuple):
    """Cards that only meet each other face up, split by how they fare."""

    winners: list[int]
    """Cards that always win outright, and so never meet each other."""
    others: list[int]
    losers: list[int]


class Meetings(NamedTuple):
    groups: list[MeetingGroup]
    opponents: dict[int, set[int]]
    """For each card that is ever turned up, the cards that it beats, ties with or loses to."""
    tying: set[int]
    """The cards that sometimes tie for best."""
    face_down: list[int]
    """The cards that are never turned up."""
    unbeaten: dict[int, int]
    """{place: seat} for the cards that are never face down, meet only worse ones, and always win."""


def meetings_in(lap: Lap, rules: Rules) -> Meetings:
    outcomes, opponents = _follow_the_cards(lap, rules)
    strengths = [rules.strengths[card] for card in lap.start.cards]
    groups = []
    for places in sorted(_components(opponents), key=lambda places: (-len(places), min(places))):
        groups.append(group := MeetingGroup([], [], []))
        for place in sorted(places, key=lambda place: (-strengths[place], place)):
            shown = outcomes[place] - {"hidden"}
            if shown == {"wins"}:
                group.winners.append(place)
            else:
                (group.losers if shown == {"loses"} else group.others).append(place)
    return Meetings(
        groups,
        opponents,
        tying={place for place in opponents if "ties" in outcomes[place]},
        face_down=[place for place in range(len(strengths)) if place not in opponents],
        unbeaten={
            place: seat
            for place, seat in lap.keepers.items()
            if outcomes[place] == {"wins"}
            and all(strengths[other] < strengths[place] for other in opponents[place])
        },
    )


def _follow_the_cards(lap: Lap, rules: Rules) -> tuple[dict[int, set[Outcome]], dict[int, set[int]]]:
    outcomes: dict[int, set[Outcome]] = defaultdict(set)
    pairs: set[tuple[int, int]] = set()
    for turn in marked_turns(lap.start, rules, len(lap.turns)):
        contest = cast(WarContest, turn.contest)
        for (rows, face_up), winners in zip(contest.rounds, contest.winners, strict=True):
            shown = {card.place: seat for seat, card in zip(face_up, marks(face_up.values()), strict=True)}
            for card in marks(card for row in rows for card in row.values()):
                if card.place not in shown:
                    outcomes[card.place].add("hidden")
            for place, seat in shown.items():
                if seat in winners:
                    outcomes[place].add("ties" if winners[1:] else "wins")
                    pairs.update((place, other) for other in shown if other != place)
                else:
                    outcomes[place].add("loses")

    for orbit in lap.lock.orbits:
        shared = {outcome for place in orbit for outcome in outcomes[place]}
        outcomes |= dict.fromkeys(orbit, shared)
    opponents: dict[int, set[int]] = {}
    for first, second in pairs:
        while second not in opponents.setdefault(first, set()):
            opponents[first].add(second)
            opponents.setdefault(second, set()).add(first)
            first, second = lap.lock.source[first], lap.lock.source[second]
    return outcomes, opponents


def _components(opponents: dict[int, set[int]]) -> list[set[int]]:
    components: list[set[int]] = []
    for place, met in opponents.items():
        joined = {place, *met}.union(*(known for known in components if place in known or met & known))
        components = [known for known in components if not known & joined] + [joined]
    return components
