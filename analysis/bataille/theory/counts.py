"""Players may agree to stop at a limit and count their cards. This applies that to a batch of games."""

import numpy as np

from bataille.games.rules import Rules
from bataille.kernels.compiling import Array
from bataille.kernels.deals import DRAW, Deals, Outcomes
from bataille.kernels.play.batch import count_batch
from bataille.referee.ruling import Limits


def outcomes_at(limits: Limits, rules: Rules, deals: Deals, outcomes: Outcomes) -> tuple[Array, Array]:
    """Tell which games reach the limit, and give every game's outcome, by the count if it reaches it."""
    counted_at, hands = count_batch(rules, deals, outcomes, limits)
    alone_ahead = (hands == hands.max(axis=1, keepdims=True)).sum(axis=1) == 1
    by_count = np.where(alone_ahead, hands.argmax(axis=1) + 1, DRAW)
    return counted_at > 0, np.where(counted_at > 0, by_count, outcomes.outcome)
