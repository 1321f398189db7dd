"""Slow, pure work in another process, where it holds up nobody's commands."""

import asyncio
import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple, cast

from rules.refusal import Refusal
from services.worker import CPU_TIMER

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

JOBS_PER_WORKER = 200
"""icepool's caches only grow, so the process is replaced."""

_STUCK = 60
"""A job that is this many seconds over its allowance by the clock is ended, whatever processor time it has used."""


async def compute(function: Callable[[*Ts], T], *arguments: *Ts) -> T:
    """Call a pure module-level function in the worker process, one job at a time. Never call it inside an action.

    The arguments and the result are pickled. A `Refusal` comes through, and a job that takes over two
    seconds of processor time is refused. The worker imports the function's module, so one that imports discord or
    SQLAlchemy makes its first job slow.
    """
    return await _odds.call(function, *arguments)


async def compute_upload(function: Callable[[*Ts], T], *arguments: *Ts) -> T:
    """As `compute`, for reading a user's file: with longer to run, in a process where no odds wait behind it."""
    return await _uploads.call(function, *arguments)


class _Worker:
    """It is started as a module of its own, since multiprocessing would run the host's main script in it again."""

    def __init__(self, seconds: float, most_waiting: int) -> None:
        self.seconds = seconds
        self.most_waiting = most_waiting
        self._places = threading.Semaphore(most_waiting)
        self._thread = ThreadPoolExecutor(1, "compute")
        self._process: subprocess.Popen[bytes] | None = None
        self._jobs = 0
        atexit.register(self.stop)

    async def call(self, function: Callable[[*Ts], T], *arguments: *Ts) -> T:
        if not self._places.acquire(blocking=False):
            raise Refusal("The bot is too busy with other requests just now. Try again in a minute.")
        try:
            job = pickle.dumps((function, arguments))
            return cast(T, await asyncio.get_running_loop().run_in_executor(self._thread, self._run, job))
        finally:
            self._places.release()

    def _run(self, job: bytes) -> Any:
        process = self._running()
        assert process.stdin
        assert process.stdout
        patience = self.seconds + _STUCK if CPU_TIMER else self.seconds + 1
        deadline, watchdog = time.monotonic() + patience, threading.Timer(patience, process.kill)
        watchdog.start()
        try:
            pickle.dump((self.seconds, job), process.stdin)
            process.stdin.flush()
            result, error = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as broken:
            self.stop()
            if time.monotonic() >= deadline or (CPU_TIMER and process.returncode == -signal.SIGPROF):
                raise Refusal(f"That takes over {self.seconds:g} seconds to work out. Try something smaller.") from None
            raise RuntimeError(f"The worker ended with status {process.returncode}") from broken
        finally:
            watchdog.cancel()
        self._jobs += 1
        if self._jobs >= JOBS_PER_WORKER:
            self.stop()
        if error:
            raise error
        return result

    def _running(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "services.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
        return self._process

    def stop(self) -> None:
        process, self._process, self._jobs = self._process, None, 0
        if process:
            # Leaving the block closes the pipes, which may have broken, and waits for the process.
            with suppress(OSError), process:
                process.kill()


_odds = _Worker(seconds=2, most_waiting=32)
_uploads = _Worker(seconds=20, most_waiting=8)
