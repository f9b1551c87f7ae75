"""War for two, with players who choose the order in which they pick up their cards.

`play_duels` is the compiled twin of `games.players`. A player who chooses knows the hands only through its
*belief*, a table with the real hands' sizes in which each card is the real one or `sense.unseen` (?):

    tables[0]       K 4 9 / 7 A 2       the real game
    tables[1]       K ? ? / 7 ? 2       seat 1's belief
    tables[2]                           seat 2's
    tables[3:6]                         the three as they were last saved, to notice a cycle

`winning_queue` is a beam search with open hands, against a fixed pickup. The order of won cards matters only
once they come back, so it puts the choice off until then. The chooser's hand is a queue of *packets*, and any
card of the top packet may be the next one laid. A node is one row of card codes:

    [ 5 | 9  K  4*  A  2* | 7  7  Q ]     the chooser's 5 cards, then the other seat's
          -  -----  -----                 * is `JOINED`: in the same packet as the card above

Each card as dealt is a packet of its own. Whatever leaves a packet first is what went under first, so the
cards that the chooser lays, in order, give every choice of the game.
"""

import time
from typing import NamedTuple

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.games.rules import WarRules
from bataille.kernels.compiling import Array, inline, inner, kernel
from bataille.kernels.deals import DRAW, ENDLESS, UNDECIDED, UNPLAYED, Deals
from bataille.kernels.draws import below, derive, mix
from bataille.kernels.play.war_turn import RANDOM, RESHUFFLE, SORTED, pick_up, war_contest
from bataille.kernels.settings import codes_for, settings_for
from bataille.kernels.table import (
    NOBODY,
    KernelInput,
    Record,
    card_in_hand,
    copy_state,
    deal,
    held,
    kernel_input,
    new_tables,
    put_under,
    same_state,
    take_top,
)
from bataille.referee.ruling import Limits

FIRST_SAVE = 128
"""Brent's cycle detection saves the state at this turn, and then whenever the turns double."""
_SAVED = 3

FIXED, MEMORY, ACES = range(3)
UNFORESEEN = -1

JOINED = 1 << 15
BRANCHES = 16
"""The most children of a node: one for each card that the chooser may lay next, and the rest for other orders
of the cards that a war would use.
"""
NARROWEST_BEAM = 64
MOST_BEAM_CARDS = 2**20
"""The beam stops widening before its nodes hold more cards than this."""
_DEAD, _WON = -1, 2**62


class Senses(NamedTuple):
    """The tables of `CardSense`, indexed by card code, and each seat's strategy."""

    worth: Array
    beats: Array
    unseen: int
    """The code of any card that a player has not seen: one above the best card's."""
    players: Array
    """By seat: `FIXED`, `MEMORY` or `ACES`."""
    own_first: Array
    """By seat: 1 if its own card goes under first when there is no war, 0 if second, or `UNFORESEEN`."""
    coming: Array
    """A buffer for the cards that a player expects its opponent to lay."""


def play_duels(rules: WarRules, sense: Senses, has_chance: bool, deals: Deals, limits: Limits) -> Array:
    """Return each deal's outcome. If `limits.turns` stops a game, whoever holds more cards then wins."""
    outcomes, bounds = np.empty(deals.count, np.int8), (limits.turns or 0, limits.max_turns)
    _play(kernel_input(rules, deals), sense, has_chance, bounds, outcomes, new_tables(2 * _SAVED))
    return outcomes


@kernel
def _play(
    batch: KernelInput,
    sense: Senses,
    has_chance: bool,
    bounds: tuple[int, int],
    outcomes: Array,
    tables: Array,
) -> None:
    rules = batch.settings[0]
    for index in range(len(outcomes)):
        deal(tables[0], batch, index)
        for watcher in range(2):
            belief = tables[1 + watcher]
            for seat in range(2):
                belief.head[seat] = belief.tail[seat] = 0
                for _ in range(0 if sense.players[watcher] == FIXED else rules.sizes[seat]):
                    put_under(belief, seat, sense.unseen)
        outcomes[index] = _duel(tables, rules, sense, not has_chance, bounds[0], bounds[1])


@inline
def _duel(tables: Array, rules: Record, sense: Senses, may_repeat: bool, limit: int, budget: int) -> int:
    last = min(limit or budget, budget)
    counted, turn, saved_at = last == limit, 0, 0
    while turn < last:
        outcome, turn = _turn(tables, rules, sense), turn + 1
        if outcome != UNPLAYED:
            return outcome
        if may_repeat and saved_at and _is_saved(tables):
            if not limit:
                return ENDLESS
            last, counted, may_repeat = turn + (limit - turn) % (turn - saved_at), True, False
        if turn == max(2 * saved_at, FIRST_SAVE):
            for each in range(_SAVED):
                copy_state(tables[each], tables[_SAVED + each], 2)
            saved_at = turn
    lead = held(tables[0], 0) - held(tables[0], 1)
    return (1 if lead > 0 else 2 if lead else DRAW) if counted else UNDECIDED


@inline
def _is_saved(tables: Array) -> bool:
    alike = 0
    while alike < _SAVED and same_state(tables[alike], tables[_SAVED + alike], 2):
        alike += 1
    return alike == _SAVED


@inner
def _turn(tables: Array, rules: Record, sense: Senses) -> int:
    """Play a turn and update what both players know. Return the outcome, or `UNPLAYED` if play goes on."""
    table = tables[0]
    taker, laid, rows = war_contest(table, rules)
    if taker == NOBODY:
        return DRAW
    if not held(table, 1 - taker):
        return taker + 1
    if sense.players[1 - taker] != FIXED:
        _watch(tables[2 - taker], table, rules, taker, laid, rows, sense.unseen)
    if sense.players[taker] == FIXED:
        pick_up(table, rules, taker, laid, rows)
        return UNPLAYED
    belief = tables[1 + taker]
    belief.head[0], belief.head[1] = table.head[0], table.head[1]
    _choose(table.pile, laid, belief, taker, rules.down, sense)
    for at in range(laid):
        put_under(table, taker, table.pile[at])
        put_under(belief, taker, table.pile[at])
    return UNPLAYED


@inline
def _watch(
    belief: Record, table: Record, rules: Record, taker: int, laid: int, rows: int, unseen: int
) -> None:
    """Update what the loser of a turn knows, by replaying the turn and its pickup with the cards it saw."""
    all_seen = True
    for row in range(rows):
        belief.row_starts[row + 1] = table.row_starts[row + 1]
        for at in range(table.row_starts[row], table.row_starts[row + 1]):
            seat = belief.laid_by[at] = table.laid_by[at]
            belief.pile[at] = take_top(belief, seat)
            # A card is face up if it ends a round, or is the last that its player lays in the turn.
            if belief.head[seat] == table.head[seat] or row % (rules.down + 1) == 0:
                belief.pile[at] = table.pile[at]
            all_seen &= belief.pile[at] != unseen
    pickup = rules.pickup[taker] if rows == 1 else rules.pickup_after_war[taker]
    if pickup in (RANDOM, RESHUFFLE) or (pickup == SORTED and not all_seen):
        for _ in range(laid):
            put_under(belief, taker, unseen)
    else:
        pick_up(belief, rules, taker, laid, rows)


@inner
def _choose(pile: Array, laid: int, belief: Record, seat: int, down: int, sense: Senses) -> None:
    """Order the won `pile` as `games.players.memory` does. The real hands are never read.

    belief, own hand      9 ? K           | the pile goes here
    belief, other hand    4 ? A 7 7 Q ...   `coming` starts as a copy, and grows by what the other should win
                              ^ the pile's first card meets coming[3]
    """
    for last in range(1, laid):
        for at in range(last, 0, -1):
            pile[at - 1], pile[at] = max(pile[at - 1], pile[at]), min(pile[at - 1], pile[at])
    if laid == 2:
        pile[0], pile[1] = pile[1], pile[0]
    own = held(belief, seat)
    if sense.players[seat] == ACES:
        if laid == 2 and sense.own_first[1 - seat] != UNFORESEEN:
            ace, strong = sense.unseen - 1, 1 - sense.own_first[1 - seat]
            meets_ace = (
                own + strong < held(belief, 1 - seat) and card_in_hand(belief, 1 - seat, own + strong) == ace
            )
            if (strong if pile[1] == ace and not meets_ace else 1 - strong) == 0:
                pile[0], pile[1] = pile[1], pile[0]
        return
    forecast = _forecast(belief, seat, down, sense)
    best = _gain(pile, laid, own, forecast, down, sense)
    for one in range(laid):
        for other in range(one + 1, laid):
            pile[one], pile[other] = pile[other], pile[one]
            gain = _gain(pile, laid, own, forecast, down, sense)
            if gain > best:
                best = gain
            else:
                pile[one], pile[other] = pile[other], pile[one]


@inline
def _forecast(belief: Record, seat: int, down: int, sense: Senses) -> tuple[int, int, int, int]:
    """Predict the turns until a player's present cards are used up, and fill `coming` on the way.

    Return how many cards of `coming` are filled. If a war is then under way, also return its face-down rows
    still due, and the worth of what each side has laid in it.
    """
    coming, unseen, own_first = sense.coming, sense.unseen, sense.own_first[1 - seat]
    filled = held(belief, 1 - seat)
    for place in range(filled):
        coming[place] = card_in_hand(belief, 1 - seat, place)
    hidden = own_stake = other_stake = rows = 0
    sure = True
    for row in range(held(belief, seat)):
        if row == filled:
            return 0, 0, 0, 0
        card, met = card_in_hand(belief, seat, row), coming[row]
        own_stake, other_stake, rows = own_stake + sense.worth[card], other_stake + sense.worth[met], rows + 1
        if hidden:
            hidden -= 1
        elif card == met and card != unseen:
            hidden = down
        else:
            sure &= card != unseen and met != unseen
            if rows == 1 and own_first != UNFORESEEN:
                coming[filled + own_first], coming[filled + 1 - own_first] = card, met
            else:
                for place in range(filled, filled + 2 * rows):
                    coming[place] = unseen
            filled += 2 * rows if sure and sense.beats[met, card] > 0 else 0
            own_stake = other_stake = rows = 0
    return filled, hidden, own_stake, other_stake


@inline
def _gain(
    pile: Array, laid: int, own: int, forecast: tuple[int, int, int, int], down: int, sense: Senses
) -> int:
    """Estimate what a player wins or loses with the pile in this order, against the cards that it expects."""
    filled, hidden, own_stake, other_stake = forecast
    gain = row = 0
    while row < laid or own_stake:
        card = np.int64(pile[row]) if row < laid else sense.unseen
        met = sense.coming[own + row] if own + row < filled else sense.unseen
        own_stake, other_stake, row = own_stake + sense.worth[card], other_stake + sense.worth[met], row + 1
        if hidden:
            hidden -= 1
        elif card == met and card != sense.unseen:
            hidden = down
        else:
            gain += sense.beats[card, met] * other_stake - sense.beats[met, card] * own_stake
            own_stake = other_stake = 0
    return gain


def winning_queue(
    rules: WarRules, deal: State, chooser: int, worth: dict[int, int], seconds: float
) -> list[int] | None:
    """Find a game that the chooser wins, and return the cards that it lays, or None if time runs out.

    The beam keeps the nodes in which the chooser's cards have the most `worth`, and widens after a failure.
    """
    dealing = Dealing(tuple(sorted(deal.cards)), deal.sizes)
    settings, codes, tables = settings_for(rules, dealing), codes_for(rules, dealing), new_tables(1)
    cards, worths = len(dealing.cards), np.zeros(max(codes.values()) + 1, np.int64)
    worths[list(codes.values())] = [worth[rank] for rank in codes]
    own, other = deal.hands[chooser], deal.hands[1 - chooser]
    root = np.array([[len(own), *map(codes.__getitem__, own + other)]], np.uint16)

    def expanded(parents: Array) -> tuple[Array, Array]:
        children = np.empty((len(parents) * BRANCHES, cards + 1), np.uint16)
        keys = np.empty(len(children), np.int64)
        _expand(settings, chooser, worths, parents, children, keys, tables)
        return children, keys

    # Compile the kernel before the clock starts.
    expanded(root)
    deadline, width = time.monotonic() + seconds, NARROWEST_BEAM
    while width * cards <= MOST_BEAM_CARDS:
        beam, history = root, list[Array]()
        while len(beam) and len(history) < cards**2:
            if time.monotonic() > deadline:
                return None
            children, keys = expanded(beam)
            alive = np.flatnonzero(keys != _DEAD)
            kept = alive[np.unique(keys[alive], return_index=True)[1][-width:]]
            history.append(kept.astype(np.int32))
            if len(kept) and keys[kept[-1]] == _WON:
                queue = np.empty(len(history) * cards, np.uint16)
                laid = _retrace(settings, chooser, root[0].copy(), _branches(history), queue, tables)
                return list(map(int, settings["rank_of"][0, queue[:laid]]))
            beam = children[kept]
        width *= 4
    return None


def _branches(history: list[Array]) -> Array:
    """Trace the search back from its best final position, and return the branch taken at each turn."""
    branches, node = np.empty(len(history), np.int64), -1
    for turn in reversed(range(len(history))):
        node, branches[turn] = divmod(int(history[turn][node]), BRANCHES)
    return branches


@kernel
def _expand(
    settings: Array, chooser: int, worths: Array, parents: Array, children: Array, keys: Array, tables: Array
) -> None:
    """Write each node's children, with keys that rank them. Equal positions have equal keys."""
    rules, table = settings[0], tables[0]
    keys[:] = _DEAD
    for parent in range(len(parents)):
        node = parents[parent]
        packet, at_war = _top_packet(node), 0
        for branch in range(BRANCHES):
            if branch >= packet and not at_war >> branch % packet & 1:
                continue
            child = parent * BRANCHES + branch
            taker, laid, rows = _contest(table, rules, chooser, node, branch)
            at_war |= (rows > 1) << branch
            if taker != NOBODY and held(table, 1 - taker):
                _write_child(table, rules, chooser, node, children[child], taker, laid, rows)
                keys[child] = _key(children[child], worths)
            elif taker == chooser:
                keys[child] = _WON


@kernel
def _retrace(settings: Array, chooser: int, node: Array, branches: Array, queue: Array, tables: Array) -> int:
    """Replay the winning branches, write the cards that the chooser lays into `queue`, and count them."""
    rules, table = settings[0], tables[0]
    count = 0
    for branch in branches:
        taker, laid, rows = _contest(table, rules, chooser, node, branch)
        for at in range(laid):
            if table.laid_by[at] == chooser:
                queue[count] = table.pile[at]
                count += 1
        _write_child(table, rules, chooser, node, node, taker, laid, rows)
    return count


@inline
def _top_packet(node: Array) -> int:
    size = 1
    while size < node[0] and node[1 + size] & JOINED:
        size += 1
    return size


@inner
def _contest(table: Record, rules: Record, chooser: int, node: Array, branch: int) -> tuple[int, int, int]:
    """Play a turn from a node, with the chooser laying the card of its top packet that `branch` picks.

    Branches beyond the packet's size also shuffle each packet, to try other orders of cards in a war.
    """
    own, hand, packet = np.int64(node[0]), table.hands[chooser], _top_packet(node)
    for place in range(own):
        hand[place] = node[1 + place] & (JOINED - 1)
    for place in range(len(node) - 1 - own):
        table.hands[1 - chooser, place] = node[1 + own + place]
    table.head[0] = table.head[1] = 0
    table.tail[chooser], table.tail[1 - chooser] = own, len(node) - 1 - own
    hand[0], hand[branch % packet] = hand[branch % packet], hand[0]
    if branch >= packet:
        table.generator[0], start = derive(np.uint64(own), branch), 1
        for place in range(2, own):
            start = start if node[1 + place] & JOINED else place
            other = start + below(table.generator, place - start + 1)
            hand[place], hand[other] = hand[other], hand[place]
    return war_contest(table, rules)


@inner
def _write_child(
    table: Record, rules: Record, chooser: int, node: Array, child: Array, taker: int, laid: int, rows: int
) -> None:
    """Finish a turn by picking up its cards, and write the new position. `child` may be `node` itself."""
    played, kept = table.head[chooser], held(table, chooser)
    if taker == chooser:
        for at in range(laid):
            put_under(table, chooser, table.pile[at] | (JOINED if at else 0))
    else:
        pick_up(table, rules, taker, laid, rows)
    own = held(table, chooser)
    for place in range(own):
        joined = node[1 + played + place] & JOINED if place < kept else 0
        child[1 + place] = take_top(table, chooser) | joined
    for place in range(1 + own, len(child)):
        child[place] = take_top(table, 1 - chooser)
    child[0] = own


@inline
def _key(node: Array, worths: Array) -> int:
    """A node's sort key: the worth of the chooser's cards, above a hash that ignores order within packets."""
    worth, packet, digest = 0, 0, np.uint64(0)
    for place in range(1, len(node)):
        card = node[place] & (JOINED - 1)
        packet += node[place] < JOINED or place == 1
        digest += mix(np.uint64(packet << 16 | card))
        worth += worths[card] if place <= node[0] else 0
    return int(worth << 32 | np.int64(digest >> np.uint64(32)))
