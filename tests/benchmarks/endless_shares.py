"""The share of endless deals under every pickup without chance, as a Markdown table. It takes some minutes.

    python tests/benchmarks/endless_shares.py

Each cell is a census of one deck with no period asked for. A smaller one asks for every period, and what
either leaves undecided is counted below the table.
"""

import bataille

PICKUPS = (
    "table",
    "by-player",
    "winner-first",
    "loser-first",
    "natural",
    "sorted",
    "winner-pile",
    "loser-pile",
)
DEALS = {False: 10_000, True: 200}


def main():
    undecided, longest = dict.fromkeys(DEALS, 0), 0
    print("| Players | `--down` |", *(f"`{pickup}` |" for pickup in PICKUPS))
    print("|--:" * (2 + len(PICKUPS)) + "|")
    for players in 2, 3, 4:
        for down in range(4):
            cells = []
            for pickup in PICKUPS:
                for period, deals in DEALS.items():
                    rules = {"players": players, "down": down, "pickup": pickup}
                    census = bataille.census(deals=deals, period=period, seed=1, **rules)
                    undecided[period] += census.undecided
                    longest = max([longest, *census.periods])
                    if census.undecided:
                        print(f"<!-- {census.undecided} undecided: {rules}, {period=} -->")
                    if not period:
                        cells.append(f"{100 * census.endless / deals:.1f} |" if census.endless else "0 |")
            print(f"| {players} | {down} |", *cells, flush=True)
    print(f"\nUndecided: {undecided[False]} with --no-period, {undecided[True]} without.")
    print(f"The longest period met: {longest:,} turns.")


if __name__ == "__main__":
    main()
