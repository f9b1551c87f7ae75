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


def row(label, undecided, **options):
    cells = []
    for pickup in PICKUPS:
        quick = bataille.census(deals=10_000, period=False, seed=1, pickup=pickup, **options)
        exact = bataille.census(deals=200, seed=1, pickup=pickup, **options)
        share = 100 * quick.endless / quick.deals
        cells.append(f"{share:.{1 if share >= 0.1 else 2}f}" if share else "0")
        if quick.undecided or exact.undecided:
            undecided.append(
                f"{options}, {pickup}: {quick.undecided} with --no-period, {exact.undecided} without"
            )
    print("|", " | ".join([label, str(options["down"]), *cells]), "|", flush=True)


def main():
    undecided = []
    print("| Players | `--down` |", *(f"`{pickup}` |" for pickup in PICKUPS))
    print("|---" + "|--:" * (1 + len(PICKUPS)) + "|")
    for players in 2, 3, 4:
        for down in range(4):
            row(str(players), undecided, players=players, down=down)
    for down in 0, 3:
        row("2, with 51 cards", undecided, hands="26,25", down=down)
    print("\nUndecided:", *undecided or ["none"], sep="\n")


if __name__ == "__main__":
    main()
