"""Beggar-my-neighbour: how many long games a CPU-minute gives, for some splits of sampling and walking back.

python tests/benchmarks/splits.py [SECONDS FOR EACH SPLIT]
"""

import sys
import time
from itertools import count

import numpy as np

from bataille.commands.search import jobs
from bataille.formats.options import dealt_rules, make_rules
from bataille.playing.sampler import Sampler, deals_per_step
from bataille.referee.ruling import Limits

SPLITS = [(None, 0), (2000, 12), (20_000, 12), (200_000, 40)]
"""One game in so many is walked back, from that turn."""
LENGTHS = 3000, 3500, 4000


def main(seconds):
    rules = dealt_rules(make_rules("beggar", {}))
    step = deals_per_step(rules)
    sampler = Sampler(rules, Limits(), 1, batch_size=step)
    turns = np.sort(np.concatenate([batch.play().turns for batch in sampler.batches(0, 256 * step)]))
    print("one game in, from turn, million deals, games a minute of", *LENGTHS, "cards")
    for one_in, anchor in SPLITS:
        jobs.QUICK_WALKS["corse"] = anchor, jobs.QUICK_WALKS["corse"][1]
        aim = jobs.Aim("cards", LENGTHS[0] - 1, one_in and int(turns[-len(turns) // one_in]), None)
        jobs.SampleJob(sampler, aim, 0, 32 * step)()
        games, began = {}, time.process_time()
        for start in count(0, 32 * step):
            found = jobs.SampleJob(sampler, aim, start, start + 32 * step)()
            games |= {game.ending: game.result.cards for game in found.games}
            if (spent := time.process_time() - began) > seconds:
                break
        rates = (sum(cards >= least for cards in games.values()) * 60 / spent for least in LENGTHS)
        print(one_in, anchor, start // 10**6, *map(round, rates), flush=True)


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 10)
