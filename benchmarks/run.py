"""The benchmark: `python -m benchmarks.run [--events N ...] [--rules NAME ...]`.

Every figure stands beside its baseline from the same run. Campaigns are kept in the folder, and reused.
"""

import argparse
import compileall
import platform
import shutil
import sys
import tempfile
from pathlib import Path

import campaign
from benchmarks.campaigns import make_campaign
from benchmarks.measures import Figures, measure
from campaign.rules import GAMES

SMALL = 1_000


def rows(large: Figures, small: Figures) -> list[tuple[str, float, str, float, str]]:
    """The work, its seconds, the baseline, its seconds, and the bar: `<1.2` times as long, or `>50` times as fast."""
    same = f"the same at {SMALL:,}"
    return [
        ("A line", large["line"], same, small["line"], "<1.2"),
        ("A line", large["line"], "bare append and checkpoint", large["bare append"], "<3"),
        ("Undo, redo", large["undo"], "a line", large["line"], "<2"),
        ("Open and see the table", large["open"], "plain replay", large["plain replay"], ">50"),
        ("Open and `show()`, with all the dead", large["open all"], "plain replay", large["plain replay"], ">50"),
        ("The table at any action", large["at"], "plain replay", large["plain replay"], ">50"),
        ("A correction 100 actions back", large["correction"], same, small["correction"], "<1.2"),
        ("`campaign do`", large["do"], "bare process", large["bare process"], "<1.5"),
        ("`campaign stats`, second run", large["stats"], same, small["stats"], "<1.5"),
        ("A report after one more line", large["report"], "rebuilding", large["rebuild"], ">20"),
        ("Odds, once cached", large["odds"], "a line", large["line"], "<10"),
    ]


def print_table(title: str, large: Figures, small: Figures) -> None:
    print(f"\n### {title}\n\n| Work | Time | Baseline | Its time | Ratio | Bar | Met |\n|---|--:|---|--:|--:|--:|---|")
    for work, seconds, baseline, base, bar in rows(large, small):
        ratio, limit = seconds / base if bar[0] == "<" else base / seconds, float(bar[1:])
        met, sense = (ratio <= limit, "≤") if bar[0] == "<" else (ratio >= limit, "≥")
        how = "×" if bar[0] == "<" else "× faster"
        cells = [work, _time(seconds), baseline, _time(base), f"{ratio:.1f}{how}", f"{sense} {limit:g}×"]
        print(f"| {' | '.join(cells)} | {'yes' if met else '**no**'} |")
    print(f"\nA correction 1,000 actions back takes {_time(large['deep correction'])}.", end=" ")
    print(f"The file takes {large['bytes']:,.0f} bytes an event, and {large['dead']:,.0f} NPCs are dead.", flush=True)


def _time(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"


def measured(folder: Path, rules: str, events: int) -> Figures:
    kept = folder / f"{rules}-{events}.campaign"
    if not kept.exists():
        print(f"Playing {events:,} lines of {rules}…", file=sys.stderr)
        make_campaign(kept.with_suffix(".part"), rules, events).rename(kept)
    with campaign.open(kept) as game:
        # Other code wrote its snapshots, perhaps. The first line makes them anew.
        game.run("note Ready.\nundo")
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        return measure(Path(shutil.copy(kept, scratch)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--rules", nargs="+", default=GAMES)
    parser.add_argument("--folder", type=Path, default=Path("benchmarks/played"))
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    compileall.compile_dir(Path(campaign.__file__).parent, quiet=1)  # As an installer does.
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for rules in options.rules:
        small = measured(options.folder, rules, SMALL)
        for events in options.events:
            print_table(f"{rules}, {events:,} events", measured(options.folder, rules, events), small)


if __name__ == "__main__":
    main()
