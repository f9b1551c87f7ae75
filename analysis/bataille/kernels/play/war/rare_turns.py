"""The few turns that `war.steps` cannot play in all games at once are played here, card by card.

They are wars of several rounds, and wars in which a hand runs short.
"""

from bataille.kernels.compiling import Array, inline
from bataille.kernels.deals import DRAW, UNPLAYED
from bataille.kernels.play.lanes import signed, unsigned
from bataille.kernels.play.war.steps import card_bits, second_wins
from bataille.kernels.play.war.turn import LAST_CARD, SHORT_DRAWS, SHORT_MATCHES, SORTED
from bataille.kernels.table import Record


@inline
def play_turn(lanes: Record, rules: Record, plan: Record, lane: int, top: int) -> int:
    """Play one turn of one game. Return the outcome if that ends the game, or else `UNPLAYED`.

    The turn is played whole, and the lane then waits for the steps to pass the rows that it used.
    """
    held = signed(lanes.held[lane]), plan.cards - lanes.held[lane]
    ends = top + held[0], top + held[1]
    mine = yours = 0
    due = 1
    while True:
        mine, yours, outcome = lay_round(rules, held, mine, yours, due)
        first = _card(lanes, lane, 0, ends[0], top + mine - 1)
        second = _card(lanes, lane, 1, ends[1], top + yours - 1)
        if first != second or outcome != UNPLAYED:
            break
        due = rules.down + 1
    taker, rows = int(second_wins(rules, first, second)), max(mine, yours)
    if outcome == UNPLAYED and (mine == held[0] if taker else yours == held[1]):
        outcome = taker + 1
    lanes.turns[lane] += 1
    # Each step counts two cards even for a game that waits, so take those off.
    lanes.cards[lane] += mine + yours - 2 * rows * (outcome == UNPLAYED)
    if outcome != UNPLAYED:
        return outcome

    laid = 0
    for place in plan.orders[taker, rows, : 2 * rows]:
        row, seat = signed(place) >> 1, place & 1
        lanes.pile[unsigned(laid)] = _card(lanes, lane, seat, ends[1] if seat else ends[0], top + row)
        laid += row < (yours if seat else mine)
    pickup = rules.pickup[taker] if rows == 1 else rules.pickup_after_war[taker]
    if pickup == SORTED:
        sort_cards(lanes.pile, laid)
    # A taker who ran short holds only the pile, whose top must line up with that of the other hand.
    _write(lanes, lane, taker, ends[taker] + rows + (mine if taker else yours), laid)
    lanes.held[lane] += -mine if taker else yours
    lanes.wait[lane] = rows - 1
    return UNPLAYED


@inline
def lay_round(rules: Record, held: tuple[int, int], mine: int, yours: int, due: int) -> tuple[int, int, int]:
    """Have both seats lay the cards that are due, as far as their hands and the rule `--short` allow.

    Return how many cards each has now laid in the turn, and the outcome if a short hand ends the game.
    """
    left, outcome = (held[0] - mine, held[1] - yours), UNPLAYED
    if rules.short == SHORT_MATCHES:
        due = min(due, left[0] or due, left[1] or due)
    if max(left) == 0 or (min(left) < due and rules.short != LAST_CARD):
        due = min(left)
        outcome = DRAW if left[0] == left[1] or rules.short == SHORT_DRAWS else 1 + (left[1] > due)
    return mine + min(due, left[0]), yours + min(due, left[1]), outcome


@inline
def _card(lanes: Record, lane: int, seat: int, end: int, position: int) -> int:
    """The card at a position of a hand. Its distance from `end` tells which half of a pair it is."""
    is_second = (end - position) & 1
    pair = signed(lanes.hands[unsigned(position - is_second >> 1), unsigned(seat), lane])
    return int(pair >> card_bits(lanes) * is_second & (1 << card_bits(lanes)) - 1)


@inline
def _write(lanes: Record, lane: int, seat: int, end: int, count: int) -> None:
    """Write the `pile` as the last cards of a hand. An odd number of cards must be the whole hand."""
    for at in range(count - 2, -2, -2):
        pair = lanes.pile[max(at, 0)] | lanes.pile[unsigned(at + 1)] << card_bits(lanes)
        lanes.hands[unsigned(end - count + at >> 1), unsigned(seat), lane] = pair


@inline
def sort_cards(pile: Array, count: int) -> None:
    for last in range(1, count):
        card = pile[last]
        for place in range(last):
            pile[place], card = max(pile[place], card), min(pile[place], card)
        pile[last] = card
