"""Reports and SQL, in a process of their own: unlike a thread, it can be ended in the middle of a query.

That process runs this file as a script, which spares it importing Textual.
"""

import asyncio
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import campaign
from campaign import CampaignError


class Analyst:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(1)
        self._process: subprocess.Popen[bytes] | None = None

    async def ask(self, method: str, *arguments: object, **options: object) -> Any:
        """What this method of `Campaign` gives, or raises."""
        if self._process is None or self._process.poll() is not None:
            self._end_process()
            command = [sys.executable, "-P", __file__, str(self._path)]
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
        answer = await asyncio.wrap_future(self._thread.submit(_exchange, self._process, (method, arguments, options)))
        if isinstance(answer, CampaignError):
            raise answer
        return answer

    def close(self) -> None:
        self._end_process()
        self._thread.shutdown(cancel_futures=True)

    def _end_process(self) -> None:
        if self._process:
            with suppress(OSError), self._process:
                self._process.kill()


def _exchange(process: "subprocess.Popen[bytes]", question: object) -> Any:
    assert process.stdin
    assert process.stdout
    try:
        pickle.dump(question, process.stdin)
        process.stdin.flush()
        return pickle.load(process.stdout)
    except (EOFError, OSError, ValueError, pickle.UnpicklingError):
        process.kill()
        process.wait()
        return CampaignError("The statistics stopped without an answer; ask again, or ask for less.")


def _serve(path: str) -> None:
    """Until the dashboard has gone, which ends the input."""
    game = None
    while True:
        method, arguments, options = pickle.load(sys.stdin.buffer)
        try:
            game = game or campaign.open(path)
            answer = getattr(game, method)(*arguments, **options)
        except CampaignError as error:
            answer = error
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    with suppress(EOFError):
        _serve(sys.argv[1])
