"""A position to hold, print and step through."""

from collections.abc import Hashable
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import islice
from typing import Unpack

from bataille.amounts import whole_number
from bataille.cards.state import State, state_hash
from bataille.cases.case import Case
from bataille.cases.options import DealOptions
from bataille.cases.request import Deal, Request
from bataille.errors import BatailleError
from bataille.formats.options import rules_label
from bataille.formats.results import deal_as_html
from bataille.games.game import Game
from bataille.games.rules import Rules
from bataille.games.setup import game_for, reversible_game_for
from bataille.games.variant import VariantRules
from bataille.notation.spelling import write_deal
from bataille.telling.commentary.replay import TurnRecord, turn_records
from bataille.words.language import message
from bataille.words.notices import log_warnings


@dataclass(frozen=True, eq=False, repr=False)
class Position:
    """The hands between two turns, under some rules. Seats count from 1.

    Two are equal if their hands, leader and rules are, however they were reached.
    """

    _state: State
    _start: Case
    """Where this game began."""
    _game: Game
    """With chance in the rules, this holds the random generator's state, so `step` plays on a copy."""
    _turns: int = 0
    _drawn: bool = False

    @property
    def rules(self) -> Rules:
        return self._start.rules

    @property
    def hands(self) -> tuple[tuple[int, ...], ...]:
        """Ranks, top card first. Without slaps, every plain card is 0."""
        return tuple(tuple(map(int, hand)) for hand in self._state.hands)

    @property
    def leader(self) -> int:
        """Who lays first. It is always 1 in War."""
        return self._state.leader + 1

    @property
    def hash(self) -> str:
        return state_hash(self._state)

    @property
    def over(self) -> bool:
        return self._drawn or self._state.over

    @property
    def winner(self) -> int | None:
        """None until the game is over, and after a draw."""
        return self._state.holders[0] + 1 if self.over and not self._drawn else None

    def step(self, turns: int = 1) -> "Position":
        """The position so many turns later, or the last one if the game ends first."""
        end = self._turns + whole_number("turns", turns, 0)
        game = deepcopy(self._game, {id(self.rules): self.rules}) if self.rules.random else self._game
        state, played, drawn = self._state, self._turns, self._drawn
        seen, seen_at = state, played
        while played < end and not (drawn or state.over):
            contest, after = game.play_turn(state)
            state, played, drawn = after or State(contest.hands), played + 1, after is None
            # Whole periods of an endless game are skipped, once Brent's method has found one.
            if state == seen and not (drawn or self.rules.random or self._has_suits):
                played = end - (end - played) % (played - seen_at)
            if played - seen_at > seen_at - self._turns:
                seen, seen_at = state, played
        return replace(self, _state=state, _game=game, _turns=played, _drawn=drawn)

    def turn(self) -> TurnRecord:
        """The record of the next turn, numbered from where this game began."""
        if self.over:
            raise BatailleError(message("library.over"))
        if type(self.rules) is VariantRules:
            contest, after = self._game.play_turn(self._state)
            taker = None if contest.taker is None else contest.taker + 1
            sizes, state = State(contest.hands).sizes, after and write_deal(after, self.rules)
            return TurnRecord(self._turns + 1, (), taker, contest.cards, 0, sizes, state)
        if self.rules.random:
            return next(islice(turn_records(self._start, self._turns + 1), self._turns, None))
        return replace(next(turn_records(self.as_case(), 1)), turn=self._turns + 1)

    def predecessors(self) -> tuple["Position", ...]:
        """Exactly the positions that lead here in one turn. It needs two players, and no chance."""
        game, start = reversible_game_for(self.rules), self.as_case()
        return tuple(
            Position(state, start._replace(deal=state), game) for state in game.predecessors(self._state)
        )

    def as_case(self) -> Case:
        """For the package's own use: this position as the deal of a new game."""
        if self._drawn:
            raise BatailleError(message("library.drawn"))
        return self._start._replace(deal=self._state)

    @property
    def _has_suits(self) -> bool:
        """States are compared without suits, which may take longer than the ranks to come back."""
        return any(getattr(card, "suit", "") for card in self._start.deal.cards)

    @property
    def _key(self) -> Hashable:
        return self._state, self._drawn, replace(self.rules, deck=None, jokers=0)

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._state)

    def __str__(self) -> str:
        return write_deal(self._state, self.rules)

    def __repr__(self) -> str:
        return f"<Position {self} under {rules_label(self.rules)}>"

    def _repr_html_(self) -> str:
        facts = {
            "leader": self.leader if self.rules.has_leader and not self.over else None,
            "winner": "none: a draw" if self._drawn else self.winner,
            "rules": rules_label(self.rules),
        }
        return deal_as_html(str(self), self._start.names, facts.items())


def position(
    deal: Deal | None = None,
    rules: str | Rules | None = None,
    *,
    seed: int | None = None,
    **options: Unpack[DealOptions],
) -> Position:
    """The position of a deal, or of one dealt from `seed`. The seed also drives any chance in its steps."""
    case = Request(rules, options, {}, seed, takes_variants=True).case(deal)
    log_warnings(case.warnings)
    # The hands change size as play goes on, so the rules keep only what holds for every later position.
    keeps_deck = not case.rules.dealing.aside and case.rules.keeps_its_cards
    made = replace(case.rules, hands=None, deck=case.rules.deck if keeps_deck else None)
    start = Case(case.deal, made, seed=case.seed if made.random else None, names=case.names)
    return Position(case.deal, start, game_for(made, start.seed))
