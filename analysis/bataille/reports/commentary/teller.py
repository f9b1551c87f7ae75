"""What both families need to tell a turn: the players' names, and cards as words."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bataille.cases.case import Case
from bataille.reports.commentary.replay import FACELESS, PlayedTurn, card_namer
from bataille.words.language import Language, score


class Cue(NamedTuple):
    """Sentences to say once `laid` cards of the turn are on the table."""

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
    def card_by_card(self, turn: PlayedTurn[Any]) -> Iterator[Cue]:
        """Tell the same with a cue for each card, for a reader who steps through the turn."""

    @abstractmethod
    def stands_out(self, turn: PlayedTurn[Any]) -> bool:
        """Whether the turn is always worth telling, as a war or a slap is."""

    def taking(self, turn: PlayedTurn[Any]) -> Iterator[str]:
        """Tell what becomes of the table at the end of the turn."""
        yield self.say("takes", turn.contest.taker, cards=turn.cards_moved, score=score(turn.sizes))

    def say(self, key: str, seat: int | None = None, /, **values: object) -> str:
        return self.words.say(f"play.{key}", who=None if seat is None else self.players[seat], **values)

    def spelled(self, cards: Sequence[int]) -> str:
        return self.words.cards(" ".join(map(self._name, cards)))

    def cards(self, cards: Sequence[int]) -> str:
        """Cards for use in a sentence, where "-" would be unreadable and a bare "2" would mean two cards."""
        if all(self._name(card) == FACELESS for card in cards):
            return self.say("plain_cards", count=len(cards))
        return self.words.listed(map(self._with_article, cards))

    def _with_article(self, card: int) -> str:
        spelled = self.spelled([card])
        if re.match(r"A|8|1[18](?!\d)", spelled):
            return self.say("an_eight", card=spelled)
        return self.say("a_queen" if spelled.startswith(self.words.cards("Q")) else "a_card", card=spelled)

    def for_each(self, shares: Mapping[int, object]) -> str:
        return ", ".join(self.say("for", seat, what=what) for seat, what in shares.items())
