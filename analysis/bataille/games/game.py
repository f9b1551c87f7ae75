"""What the referee, the graphs and the search need to know about any game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from bataille.cards.state import Hand, State


class Contest(Protocol):
    """The first half of a turn: who laid which card, and who takes the table."""

    @property
    def taker(self) -> int | None:
        """None if nobody takes it, as in a draw or a tie that starts no war."""

    @property
    def hands(self) -> tuple[Hand, ...]:
        """What each seat holds before the pickup."""

    @property
    def cards(self) -> int:
        """How many cards were laid."""

    @property
    def wars(self) -> int:
        """How many times the highest cards tied."""

    @property
    def slapped(self) -> bool:
        """Whether a slap took the table."""

    @property
    def missed(self) -> int:
        """How many patterns nobody slapped."""

    @property
    def burns(self) -> Sequence[Hand]:
        """The cards that each wrong slap cost."""


class Turn(NamedTuple):
    contest: Contest
    after: State | None
    """None in a draw, which leaves the cards on the table."""


class Game(Protocol):
    def play_turn(self, state: State) -> Turn:
        """Play one turn from a state that is not over."""


class ReversibleGame(Game, Protocol):
    def predecessors(self, state: State) -> Iterator[State]:
        """Exactly the states that lead to `state` in one turn, each once."""


def turns_from(game: Game, start: State) -> Iterator[Turn]:
    """Every turn of a game: for ever, if it is endless."""
    state: State | None = start
    while state is not None and not state.over:
        turn = game.play_turn(state)
        yield turn
        state = turn.after


def under(hands: tuple[Hand, ...], taker: int, table: Hand) -> tuple[Hand, ...]:
    """The hands once the table has gone under the taker's."""
    return (*hands[:taker], hands[taker] + table, *hands[taker + 1 :])
