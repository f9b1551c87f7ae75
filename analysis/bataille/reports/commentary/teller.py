"""What telling a turn takes in any family: the players' names, and cards as words."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bataille.cards.card import QUEEN, face_of
from bataille.deals.case import Case
from bataille.reports.commentary.replay import FACELESS, PlayedTurn, card_namer
from bataille.words.language import Language, score


class Cue(NamedTuple):
    """Sentences that can be said once so many cards of the turn are on the table."""

    laid: int
    sentences: list[str]


class Teller(ABC):
    def __init__(self, case: Case, words: Language) -> None:
        self.rules = case.rules
        self.words = words
        self.players = words.players(case.rules.seats, case.names)
        self._name = card_namer(case)

    @abstractmethod
    def cues(self, turn: PlayedTurn[Any]) -> Iterator[Cue]:
        """Tell the turn, up to the moment when the table is taken."""

    @abstractmethod
    def stands_out(self, turn: PlayedTurn[Any]) -> bool:
        """Whether something happened that only this family has, and that is worth telling."""

    def taking(self, turn: PlayedTurn[Any]) -> Iterator[str]:
        """Tell what becomes of the table at the end of the turn."""
        if (taker := turn.contest.taker) is None:
            yield self.say("draw", cards=turn.contest.cards)
        else:
            yield self.say("takes", taker, cards=turn.cards_moved, score=score(turn.sizes))

    def say(self, key: str, seat: int | None = None, /, **values: object) -> str:
        """A sentence of the commentary, about a seat if one is given."""
        return self.words.say(f"play.{key}", who=None if seat is None else self.players[seat], **values)

    def spelled(self, cards: Sequence[int]) -> str:
        return self.words.cards(" ".join(map(self._name, cards)))

    def cards(self, cards: Sequence[int]) -> str:
        """Cards within a sentence, where a dash would not read and French needs its articles."""
        if all(self._name(card) == FACELESS for card in cards):
            return self.say("plain_cards", count=len(cards))
        *others, last = (
            self.say("a_queen" if face_of(card) == QUEEN else "a_card", card=self.spelled([card]))
            for card in cards
        )
        return (
            self.say("card_list", others=self.say("between_cards").join(others), last=last)
            if others
            else last
        )

    def for_each(self, shares: Mapping[int, object]) -> str:
        return ", ".join(self.say("for", seat, what=what) for seat, what in shares.items())
