"""One turn of one game of `war_steps`, card by card: any turn that a step leaves.

That is a war of several rounds, a war with a hand that runs short, and a turn with a shuffle of many cards.
"""

from bataille.kernels.compiling import Array, inline, inner
from bataille.kernels.deals import DRAW, UNPLAYED
from bataille.kernels.draws import below
from bataille.kernels.play import war
from bataille.kernels.play.lanes import signed, unsigned
from bataille.kernels.table import Record


@inline
def play_turn(lanes: Record, rules: Record, cards: int, lane: int, top: int) -> int:
    """The outcome if the turn ends the game, or else `UNPLAYED`.

    The turn is played whole, and the lane then waits for the steps to pass the rows that it used.
    """
    hands = lanes.hands[:, top:, lane]
    held = signed(lanes.held[lane]), cards - lanes.held[lane]
    mine = yours = 0
    due, outcome = 1, UNPLAYED
    while True:
        left = held[0] - mine, held[1] - yours
        if rules.short == war.SHORT_MATCHES:
            due = min(due, left[0] or due, left[1] or due)
        if max(left) == 0 or (min(left) < due and rules.short != war.LAST_CARD):
            due = min(left)
            outcome = DRAW if left[0] == left[1] or rules.short == war.SHORT_DRAWS else 1 + (left[1] > due)
        mine, yours = mine + min(due, left[0]), yours + min(due, left[1])
        if rules.reshuffles:
            _reshuffle(lanes, rules, hands, lane, held, (mine, yours))
        first, second = hands[0, unsigned(mine - 1)], hands[1, unsigned(yours - 1)]
        if first != second or outcome != UNPLAYED:
            break
        due = rules.down + 1
    upset = min(first, second) == rules.upset_low and max(first, second) == rules.upset_high
    taker, rows = int((first < second) != upset), max(mine, yours)
    if outcome == UNPLAYED and (mine == held[0] if taker else yours == held[1]):
        outcome = taker + 1
    lanes.turns[lane] += 1
    # The steps will count two cards for every row that the lane waits.
    lanes.cards[lane] += mine + yours - 2 * rows * (outcome == UNPLAYED)
    if outcome != UNPLAYED:
        return outcome

    pickup = rules.pickup[taker] if rows == 1 else rules.pickup_after_war[taker]
    pile = hands[taker, rows + held[taker] - (mine, yours)[taker] :]
    _pick_up(pile, hands, pickup, taker, (mine, yours))
    if pickup == war.RANDOM:
        _shuffle(pile, mine + yours, lanes.generator[lane:])
    lanes.held[lane] += -mine if taker else yours
    lanes.wait[lane] = rows - 1
    if rules.reshuffles:
        lanes.ready[0, lane] -= mine
        lanes.ready[1, lane] -= yours
    return UNPLAYED


@inline
def _pick_up(pile: Array, hands: Array, pickup: int, taker: int, laid: tuple[int, int]) -> None:
    by_piles = pickup in (war.BY_PLAYER, war.WINNER_PILE, war.LOSER_PILE)
    ahead = taker if pickup in (war.WINNER_FIRST, war.WINNER_PILE) else 0
    # `natural` is `loser-first` backwards.
    ahead = 1 - taker if pickup in (war.LOSER_FIRST, war.LOSER_PILE, war.NATURAL) else ahead
    for seat in range(2):
        follows, other = int(seat != ahead), laid[1 - seat]
        for row in range(laid[seat]):
            place = row + (follows * other if by_piles else min(row + follows, other))
            pile[unsigned(laid[0] + laid[1] - 1 - place if pickup == war.NATURAL else place)] = hands[
                seat, row
            ]
    if pickup == war.SORTED:
        for last in range(1, laid[0] + laid[1]):
            card = pile[last]
            for place in range(last):
                pile[place], card = max(pile[place], card), min(pile[place], card)
            pile[last] = card


@inline
def _reshuffle(
    lanes: Record, rules: Record, hands: Array, lane: int, held: tuple[int, int], laid: tuple[int, int]
) -> None:
    """Shuffle each won pile that the turn has reached, in the order in which it reached them."""
    sooner = int(lanes.ready[1, lane] < lanes.ready[0, lane])
    for seat in sooner, 1 - sooner:
        ready = signed(lanes.ready[seat, lane])
        if ready < laid[seat]:
            if rules.pickup[seat] == war.RESHUFFLE:
                _shuffle(hands[seat, ready:], held[seat] - ready, lanes.generator[lane:])
            lanes.ready[seat, lane] = held[seat]


@inner
def _shuffle(pile: Array, count: int, generator: Array) -> None:
    for place in range(count - 1, 0, -1):
        one, other = unsigned(place), unsigned(below(generator, place + 1))
        pile[one], pile[other] = pile[other], pile[one]
