"""The dashboard on an empty campaign and on a long one: `python -m benchmarks.dashboard LONG.campaign`.

Start-up runs from a new process to the first drawn table. A line's answer runs from Enter until it is drawn. The
long campaign is copied, not changed. Each figure is a median, and the runs alternate so that both meet the same load.
"""

import asyncio
import json
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import time

from campaign_tui import Dashboard
from campaign_tui.parts.log import Log
from campaign_tui.parts.prompt import LineInput
from textual import events
from textual.pilot import Pilot

import campaign

RUNS = 5
LINES = 15
SIZE = (80, 24)


async def _drawn(app: Dashboard) -> None:
    done = asyncio.Event()
    app.screen.call_after_refresh(done.set)
    await done.wait()


def _play(path: str) -> None:
    """In a process of its own: print when the table was drawn, and how long each answer took."""

    async def drive(pilot: Pilot[object]) -> None:
        await _drawn(app)
        started, answers = time(), []
        prompt, log = app.screen.query_one(LineInput), app.screen.query_one(Log)
        for _ in range(LINES):
            prompt.put("roll 2d6")
            await pilot.pause(0.15)
            n, pressed = game.newest + 1, time()
            app.post_message(events.Key("enter", None))
            while not (log.entries and log.entries[0].n == n):
                await asyncio.sleep(0.001)
            await _drawn(app)
            answers.append(time() - pressed)
        figures.update(started=started, answer=median(answers), memory=_peak_megabytes())
        app.exit()

    figures: dict[str, float] = {}
    with campaign.open(path) as game:
        app = Dashboard(game)
        app.run(headless=True, size=SIZE, auto_pilot=drive)
        game.stats(game.reports[0])
    print(json.dumps(figures | {"with a report": _peak_megabytes()}))


def _peak_megabytes() -> float:
    import resource  # Unix only.

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def _measure(path: Path) -> dict[str, float]:
    with TemporaryDirectory() as folder:
        copy = shutil.copy(path, folder)
        begun = time()
        printed = subprocess.check_output([sys.executable, "-m", "benchmarks.dashboard", "--play", copy])
    figures = json.loads(printed)
    return {
        "start-up, ms": (figures["started"] - begun) * 1000,
        "a line's answer, ms": figures["answer"] * 1000,
        "memory, MB": figures["memory"],
        "with a report, MB": figures["with a report"],
    }


def main(long: Path) -> None:
    with TemporaryDirectory() as folder:
        empty, long = Path(folder, "empty.campaign"), Path(shutil.copy(long, Path(folder, "long.campaign")))
        with campaign.open(long) as game:
            length = game.newest
            game.do("note Warming up.")  # A file from another release has its snapshots made afresh, once.
        campaign.create(empty, game.rules).close()
        runs = [(_measure(empty), _measure(long)) for _ in range(RUNS)]
    print(f"{'':20}{'empty':>10}{f'{length:,} events':>18}{'ratio':>8}")
    for name in runs[0][0]:
        short, full = (median(run[place][name] for run in runs) for place in (0, 1))
        print(f"{name:20}{short:10.0f}{full:18.0f}{full / short:7.2f}×")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--play", path]:
            _play(path)
        case [path]:
            main(Path(path))
        case _:
            sys.exit(__doc__)
