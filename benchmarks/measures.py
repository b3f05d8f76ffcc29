"""What the benchmark times, on a copy of one campaign. Each figure is a median, in seconds."""

import os
import random
import shutil
import subprocess
import sys
from collections.abc import Callable
from itertools import count, cycle
from pathlib import Path
from statistics import median
from time import perf_counter

import campaign
from benchmarks import baselines
from benchmarks.campaigns import PLAYBOOKS

Figures = dict[str, float]


def timed(work: Callable[[], object], times: int, between: Callable[[], object] = lambda: None) -> float:
    seconds = []
    for _ in range(times):
        between()
        start = perf_counter()
        work()
        seconds.append(perf_counter() - start)
    return median(seconds)


def measure(path: Path) -> Figures:
    cache = path.parent / "cache"
    os.environ["XDG_CACHE_HOME"] = str(cache)
    with campaign.open(path) as game:
        figures = {"bytes": path.stat().st_size / game.newest}
        figures["dead"] = sum(each["status"] == "dead" for each in game.show()["characters"].values())
        figures |= _looking(game) | _correcting(game) | _playing(game) | _asking(game, cache)
        report = game.reports[0]
    program = [sys.executable, "-m", "campaign"]
    figures["do"] = _process([*program, "do", path, "roll 2d6"])
    figures["stats"] = _process([*program, "stats", path, report])
    figures["bare process"] = _process([sys.executable, baselines.__file__, path.with_name("bare.sqlite")])
    return figures


def _looking(game: campaign.Campaign) -> Figures:
    def opened(look: Callable[[campaign.Campaign], object]) -> None:
        with campaign.open(game.path) as fresh:
            look(fresh)

    def table_at_some_action() -> None:
        try:
            game.table(at=chance.randint(1, game.newest))
        except campaign.Refused:
            table_at_some_action()

    chance = random.Random(1)
    return {
        "plain replay": timed(lambda: baselines.plain_replay(game.path), 3),
        "open": timed(lambda: opened(campaign.Campaign.table), 9),
        "open all": timed(lambda: opened(campaign.Campaign.show), 1),
        "at": timed(table_at_some_action, 41),
    }


def _correcting(game: campaign.Campaign) -> Figures:
    def correct(back: int) -> float:
        line = f"insert {game.log(last=back)[0].n}: note Forgotten."
        game.do(line)
        return timed(lambda: game.do(line), 1500 // back + 2, lambda: game.do("undo"))

    return {"correction": correct(100), "deep correction": correct(900 if game.newest < 2_000 else 1_000)}


def _playing(game: campaign.Campaign) -> Figures:
    book, names = PLAYBOOKS[game.rules], count()
    game.run("\n".join(line.format(pc="Shooter") for line in book.recruit))
    target = [""]

    def new_target() -> None:
        game.run(f"remove {target[0]}" * bool(target[0]))
        target[0] = f"Target-{next(names)}"
        game.do(f"npc {target[0]}")

    def attack() -> str:
        return book.attack.format(pc="Shooter", foe=target[0])

    figures = {"line": timed(lambda: game.do(attack()), 300, new_target)}
    moves = cycle(("undo", "redo"))
    figures["undo"] = timed(lambda: game.do(next(moves)), 300)
    new_target()
    figures["odds"] = timed(lambda: game.do(f"odds {attack()}"), 31)
    with baselines.BareLog(game.path.with_name("bare.sqlite")) as bare:
        figures["bare append"] = timed(bare.append, 300)
    return figures


def _asking(game: campaign.Campaign, cache: Path) -> Figures:
    def rebuild() -> None:
        with campaign.open(game.path) as fresh:
            fresh.stats(report)

    report = game.reports[0]
    figures = {
        "rebuild": timed(rebuild, 3 if game.newest < 500_000 else 1, lambda: shutil.rmtree(cache, ignore_errors=True))
    }
    game.stats(report)
    return figures | {"report": timed(lambda: game.stats(report), 9, lambda: game.do("roll 2d6"))}


def _process(command: list[str | Path]) -> float:
    def run() -> None:
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    run()
    return timed(run, 7)
