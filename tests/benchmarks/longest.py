"""The time that `search --all` takes on decks of distinct cards, on one thread.

python tests/benchmarks/longest.py
"""

import time

import bataille
from bataille.explore.search.order_walk import order_tree

bataille.search("natural", deck="8x1", all_deals=True)
print("cards, longest game, estimated partial orders, CPU seconds")
for cards in 14, 16, 19, 23:
    hands, began = (cards - cards // 2, cards // 2), time.process_time()
    search = bataille.search("natural", deck=f"{cards}x1", hands=hands, all_deals=True, workers=1)
    seconds = time.process_time() - began
    print(cards, search.best.turns, f"{order_tree(search.rules).estimated_nodes():.1e}", f"{seconds:.1f}")
