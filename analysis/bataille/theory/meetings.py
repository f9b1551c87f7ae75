"""In a locked game of War: which cards only ever meet which, and how they fare."""

from collections import defaultdict
from itertools import pairwise
from typing import Literal, NamedTuple, cast

from bataille.games.rules import Rules
from bataille.games.war import WarContest
from bataille.theory.cycles import Lap, marked_turns, marks

Fortune = Literal["wins", "ties", "loses"]


class Circle(NamedTuple):
    """Cards that never meet any others face up, by their places when the lap starts."""

    unbeaten: list[int]
    others: list[int]
    """Those that both win and lose, or only ever tie."""
    beaten: list[int]
    """Those that lose, and never win."""


class Meetings(NamedTuple):
    circles: list[Circle]
    tying: set[int]
    """The cards that go to war."""
    face_down: list[int]
    """The cards that are never turned up."""


def meetings_in(lap: Lap, rules: Rules) -> Meetings:
    import networkx as nx

    fortunes: dict[int, set[Fortune]] = defaultdict(set)
    pairs: set[tuple[int, int]] = set()
    for turn in marked_turns(lap.start, rules, len(lap.turns)):
        contest = cast(WarContest, turn.contest)
        for (_, face_up), winners in zip(contest.rounds, contest.winners, strict=True):
            places = [card.place for card in marks(face_up.values())]
            pairs.update(pairwise(places))
            for seat, place in zip(face_up, places, strict=True):
                fortunes[place].add("loses" if seat not in winners else "ties" if winners[1:] else "wins")

    # Later laps bring other cards to the same meetings: a card has the fortunes of its whole orbit.
    for orbit in lap.lock.orbits:
        shared = {fortune for place in orbit for fortune in fortunes[place]}
        fortunes |= dict.fromkeys(orbit, shared)
    met: nx.Graph[int] = nx.Graph()
    for first, second in pairs:
        while not met.has_edge(first, second):
            met.add_edge(first, second)
            first, second = lap.lock.source[first], lap.lock.source[second]

    def circle(places: set[int]) -> Circle:
        tiers = Circle([], [], [])
        for place in sorted(places, key=lambda place: (-rules.strengths[cards[place]], place)):
            decided = fortunes[place] - {"ties"}
            (
                tiers.unbeaten
                if decided == {"wins"}
                else tiers.beaten
                if decided == {"loses"}
                else tiers.others
            ).append(place)
        return tiers

    cards = lap.start.cards
    return Meetings(
        [circle(places) for places in sorted(nx.connected_components(met), key=lambda c: (-len(c), min(c)))],
        tying={place for place in met if "ties" in fortunes[place]},
        face_down=[place for place in range(len(cards)) if place not in met],
    )
