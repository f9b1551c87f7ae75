"""A beam search looks for the choices that win a game of War with open hands, against a fixed pickup.

The order of a won table matters only once its cards come back, so the search puts the choice off until
then. The chooser's hand is a queue of *packets*, and any card of the top packet may be the next one laid.
A node is one row of card codes:

    [ 5 | 9  K  4*  A  2* | 7  7  Q ]     the chooser's 5 cards, then the other seat's
          -  -----  -----                 * is `JOINED`: in the same packet as the card above

Each card as dealt is a packet of its own. Whatever leaves a packet first is what went under first, so
the cards that the chooser lays, in order, give every choice of the game.
"""

import time

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.games.rules import WarRules
from bataille.kernels.compiling import Array, inline, inner, kernel
from bataille.kernels.draws import below, derive, mix
from bataille.kernels.play.war_turn import pick_up, war_contest
from bataille.kernels.settings import codes_for, settings_for
from bataille.kernels.table import NOBODY, Record, held, new_tables, put_under, take_top

JOINED = 1 << 15
BRANCHES = 16
"""The most children of a node: one for each card that the chooser may lay next, and the rest for other orders
of the cards that a war would use.
"""
NARROWEST_BEAM = 64
MOST_BEAM_CARDS = 2**20
"""The beam stops widening before its nodes hold more cards than this."""
_DEAD, _WON = -1, 2**62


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
    """The worth of the chooser's cards, then a hash that ignores the order within each packet."""
    worth, packet, digest = 0, 0, np.uint64(0)
    for place in range(1, len(node)):
        card = node[place] & (JOINED - 1)
        packet += node[place] < JOINED or place == 1
        digest += mix(np.uint64(packet << 16 | card))
        worth += worths[card] if place <= node[0] else 0
    return int(worth << 32 | np.int64(digest >> np.uint64(32)))
