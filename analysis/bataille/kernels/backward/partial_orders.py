"""Find the longest game of War with distinct cards, without listing the deals.

The walk starts from the end of the game, where one player holds every card, and never gives the cards
ranks. Undoing a turn only asks that one card beats another, so a *node* is two hands of named cards and a
partial order. It stands for every position that fits the order, and dies when the order contradicts itself.

    hands[0]   a b | c d | e      from the bottom up; the bars part the pairs that were won together
    hands[1]   f g | h
    beats      b: a b   d: a b c d   g: f g ...      for each card, a bit for itself and each card under it

Invariant: every pair, counted from the bottom of its hand, is known to lie as its owner picks pairs up.
That holds in any game once the dealt cards have been played. So a pair is judged as soon as it is whole, on
top of a hand, and not a dozen turns later when it comes off the bottom, which spares nearly all the nodes.

The first turns of a game, its *opening*, need not keep the invariant. They are undone last, judging each
pair only as it comes off, and only from a node that is deep enough to give the longest game so far.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from bataille.kernels.compiling import Array, inline, kernel
from bataille.kernels.settings import fields
from bataille.kernels.table import Record
from bataille.kernels.vectors import load, store, where

MOST_NAMED = 32
"""The largest deck, since a set of cards is a 32-bit mask."""
NODES_A_CALL = 2_000_000
"""The nodes that one kernel call visits: a few hundredths of a second, so that a job can stop soon."""
_STACK, _SAMPLED = 2**14, 4000
_DEAD, _SCRAMBLE = -1, 0x9E3779B1

_NODE = np.dtype(
    [
        ("beats", np.uint32, MOST_NAMED),
        ("hands", np.uint8, (2, MOST_NAMED + 16)),
        ("sizes", np.int64, 2),
        ("depth", np.int64),  # Turns undone, or `_DEAD` if no deal fits the node.
        # 0 before the opening is reached. Then 1 + the opening's turns that are still to undo.
        ("opening", np.int64),
    ]
)
_TREE = np.dtype(
    fields(np.int64, "winner_first sizes", 2)
    + fields(np.int64, "opening forks alike branch stop path height nodes longest longest_branch")
)


class Longest(NamedTuple):
    """The longest game in a range of branches, and the nodes visited to find it."""

    nodes: int
    turns: int
    """0 if the branches hold no deal."""
    branch: int
    """The first branch that holds a game of that length."""
    order: list[int]
    """The deal, with seat 1's cards first and ranks from 0 up."""


class OrderTree:
    """The tree of all games with these hand sizes, in which each seat picks up in a fixed order.

    A *branch* fixes who wins the game and who takes its last turns. Branches are numbered in a scrambled
    order, so that any range of them is a fair sample of the work.
    """

    def __init__(self, sizes: Sequence[int], winner_first: Sequence[bool]) -> None:
        self._tree = np.zeros(1, _TREE)
        tree, self._cards = self._tree[0], sum(sizes)
        tree["sizes"], tree["winner_first"], tree["opening"] = sizes, winner_first, max(sizes) - 1
        # If both seats pick up alike, seat 2's wins mirror seat 1's, and are skipped.
        tree["alike"], tree["forks"] = winner_first[0] == winner_first[1], min(self._cards, 22)
        self.branches = 2 ** int(tree["forks"])

    def longest(self, start: int, stop: int, abandoned: Callable[[], bool] = lambda: False) -> Longest:
        trees, stack, deal = self._tree.copy(), np.zeros(_STACK, _NODE), np.zeros(1, _NODE)
        tree, ends = trees[0], self._ends()
        tree["branch"], tree["stop"] = start - 1, stop
        while _walk(trees, ends, stack, deal) and not abandoned():
            if tree["height"] > _STACK - 4:
                raise OverflowError("a game is longer than the walk has room for")
        order = self._ranked(deal[0]) if tree["longest"] else []
        return Longest(int(tree["nodes"]), int(tree["longest"]), int(tree["longest_branch"]), order)

    def estimated_nodes(self) -> int:
        """Estimate the tree's size by a walk in which a random sample of each level stands for all of it."""
        level, weight, total = self._ends()[: 2 - self._tree["alike"][0]], 1.0, 0.0
        generator = np.random.default_rng(0)
        while len(level):
            total += weight * len(level)
            if len(level) > _SAMPLED:
                weight *= len(level) / _SAMPLED
                level = level[generator.permutation(len(level))[:_SAMPLED]]
            earlier = np.empty(2 * len(level), _NODE)
            _undo_level(self._tree, level, earlier)
            level = earlier[earlier["depth"] != _DEAD]
        return round(total)

    def _ends(self) -> Array:
        """The two final nodes, in which seat 1 or seat 2 holds every card."""
        ends = np.zeros(2, _NODE)
        for seat, end in enumerate(ends):
            end["hands"][seat, : self._cards], end["sizes"][seat] = range(self._cards), self._cards
            end["beats"] = [1 << card for card in range(MOST_NAMED)]
            won = self._tree["winner_first"][0, seat]
            for pair in range(0, self._cards - 1, 2):
                end["beats"][pair + won] = 0b11 << pair
        return ends

    def _ranked(self, deal: Record) -> list[int]:
        hands = [deal["hands"][seat, : deal["sizes"][seat]][::-1].tolist() for seat in (0, 1)]
        if len(hands[0]) != self._tree["sizes"][0, 0]:
            hands.reverse()
        # A card beats more cards than any card that it beats, so sorting by that count gives valid ranks.
        rising = sorted(range(self._cards), key=lambda card: int(deal["beats"][card]).bit_count())
        return [rising.index(card) for hand in hands for card in hand]


@kernel
def _walk(trees: Array, ends: Array, stack: Array, deal: Array) -> bool:
    """Visit the next few million nodes of the tree, depth first, and say whether any are left."""
    tree = trees[0]
    height, nodes = tree.height, 0
    for _ in range(NODES_A_CALL):
        if not height:
            tree.branch += 1
            if tree.branch == tree.stop:
                break
            # Bit n of `path` picks who takes the n-th turn from the end, so bit 0 also picks the winner.
            tree.path = tree.branch * _SCRAMBLE
            stack[0] = ends[tree.path & 1]
            height = 0 if tree.alike and tree.path & 1 else 1
            continue
        if height > len(stack) - 4:
            break
        height -= 1
        node = stack[height]
        depth = node.depth
        if depth == _DEAD:
            continue
        if node.opening:
            height = _undo_opening(tree, stack, height, deal)
            continue
        if depth + tree.opening > tree.longest and depth:
            # A record is in reach, so stack a copy of the node, to be undone through its opening to a deal.
            # The node's own two predecessors wait below it.
            stack[height + 2] = node
            stack[height + 2].opening = tree.opening + 1
            above = 3
        else:
            above = 2
        _undo(tree, node, stack[height + 1], 0)
        _undo(tree, node, node, 1)
        if depth < tree.forks:
            stack[height + (tree.path >> depth & 1)].depth = _DEAD
        else:
            nodes += 1
        if above == 2 and stack[height + 1].depth == _DEAD:
            above = 1 if node.depth != _DEAD else 0
        height += above
    tree.height = height
    tree.nodes += nodes
    return bool(tree.branch < tree.stop)


@inline
def _undo_opening(tree: Record, stack: Array, height: int, deal: Array) -> int:
    """Undo one of a game's first turns, from the node on top of the stack. Return the stack's new height."""
    node = stack[height]
    left = node.opening - 1
    off = abs(node.sizes[0] - tree.sizes[0])
    if tree.alike:
        off = min(off, abs(node.sizes[0] - tree.sizes[1]))
    if off > left or node.depth + left <= tree.longest:
        return height
    if not left:
        deal[0], tree.longest, tree.longest_branch = node, node.depth, tree.branch
        return height
    _undo(tree, node, stack[height + 1], 0)
    _undo(tree, node, node, 1)
    return height + 2


@kernel
def _undo_level(trees: Array, level: Array, earlier: Array) -> None:
    for at in range(len(earlier)):
        _undo(trees[0], level[at // 2], earlier[at], at % 2)


@inline
def _undo(tree: Record, node: Record, earlier: Record, taker: int) -> None:
    """Write into `earlier` the node before a turn that `taker` took. `earlier` may be `node` itself."""
    other, kept, opening = 1 - taker, node.sizes[taker] - 2, node.opening
    if kept < 0:
        earlier.depth = _DEAD
        return
    won, lost = node.hands[taker, tree.winner_first[taker]], node.hands[taker, 1 - tree.winner_first[taker]]
    held = node.sizes[other]
    store(earlier.beats, 0, load(node.beats, 0, MOST_NAMED))
    store(earlier.hands[taker], 0, load(node.hands[taker], 2, MOST_NAMED))
    store(earlier.hands[other], 0, load(node.hands[other], 0, MOST_NAMED))
    earlier.hands[taker, kept], earlier.hands[other, held] = won, lost
    earlier.sizes[taker], earlier.sizes[other] = kept + 1, held + 1
    if opening:
        possible = _require(earlier, won, lost)
    else:
        possible = _require_pair(tree, earlier, taker, kept) and _require_pair(tree, earlier, other, held)
    earlier.depth, earlier.opening = node.depth + 1 if possible else _DEAD, max(opening - 1, 0)


@inline
def _require_pair(tree: Record, node: Record, seat: int, top: int) -> bool:
    """If the card just put on top of a hand completes a pair, require the pair to be in pickup order."""
    if not top & 1:
        return True
    hand, first = node.hands[seat], tree.winner_first[seat]
    return _require(node, hand[top - 1 + first], hand[top - first])


@inline
def _require(node: Record, upper: int, lower: int) -> bool:
    """Record that one card beats another, with all that follows. Return false if that is a contradiction."""
    under, beats = node.beats[lower], load(node.beats, 0, MOST_NAMED)
    store(node.beats, 0, where(beats & 1 << upper != 0, beats | under, beats))
    return bool(under >> upper & 1 == 0)
