import asyncio
import math
import os

import pytest

from rules.dice.notation import parse
from rules.refusal import Refusal
from services import compute as worker
from services.compute import compute, compute_upload


async def test_jobs_run_in_one_other_process_and_each_gets_its_own_answer():
    assert await asyncio.gather(*(compute(math.factorial, n) for n in range(6))) == [1, 1, 2, 6, 24, 120]
    assert await compute(os.getpid) == await compute(os.getpid) != os.getpid()


async def test_uploads_have_a_process_of_their_own():
    assert await compute_upload(os.getpid) not in (await compute(os.getpid), os.getpid())


async def test_a_refusal_comes_through_and_a_bug_keeps_its_traceback():
    with pytest.raises(Refusal, match="could never stop"):
        await compute(parse, "2d1!")
    with pytest.raises(RuntimeError, match="ValueError"):
        await compute(math.sqrt, -1)


async def test_a_job_that_runs_out_of_time_is_refused_and_the_next_one_works(monkeypatch):
    monkeypatch.setattr(worker._odds, "seconds", 0.1)
    with pytest.raises(Refusal, match="takes over"):
        await compute(sum, range(10**12))
    assert await compute(abs, -2) == 2


async def test_a_worker_that_dies_is_an_error_and_is_replaced():
    with pytest.raises(RuntimeError, match="status 3"):
        await compute(os._exit, 3)
    assert await compute(abs, -2) == 2


async def test_the_worker_is_replaced_after_so_many_jobs(monkeypatch):
    monkeypatch.setattr(worker, "JOBS_PER_WORKER", 1)
    assert await compute(os.getpid) != await compute(os.getpid)


async def test_jobs_past_the_length_of_the_queue_are_refused():
    jobs = (compute(abs, -1) for _ in range(worker._odds.most_waiting + 1))
    *answered, last = await asyncio.gather(*jobs, return_exceptions=True)
    assert set(answered) == {1}
    assert isinstance(last, Refusal)
