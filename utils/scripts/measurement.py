"""Measures the time and the peak memory of a program, or of a job of TensorFlow's.

A process starts out with the peak memory of its parent, so this one never imports TensorFlow. The
jobs are forked from a server that has, which also keeps the import out of their times.
"""

import dataclasses
import importlib
import multiprocessing
import os
import resource
import subprocess
import time

JOBS = "tensorflow_jobs"


@dataclasses.dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    mebibytes: int
    was_stopped: bool = False


def run_program(*command: object) -> tuple[Cost, str]:
    """The cost, and what the program wrote to its standard error."""
    start = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        errors = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(errors)
    return Cost(time.perf_counter() - start, usage.ru_maxrss // 1024), errors


def _run_job_here(name: str, arguments: tuple[object, ...]) -> Cost:
    # TensorFlow logs from C++, whatever it is told.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    job = getattr(importlib.import_module(JOBS), name)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    start = time.perf_counter()
    try:
        result = job(*arguments)
    except Exception as error:
        # The parent could only unpickle one of TensorFlow's by importing it.
        raise RuntimeError(str(error)) from None
    seconds = result if isinstance(result, float) else time.perf_counter() - start
    return Cost(seconds, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) // 1024)


def run_job(name: str, *arguments: object, limit: float | None = None) -> Cost:
    """Calls a function of tensorflow_jobs.py, which is timed whole unless it returns its seconds.

    Its memory is what it adds to TensorFlow's own.
    """
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([JOBS])
    with context.Pool(1) as pool:
        try:
            return pool.apply_async(_run_job_here, (name, arguments)).get(limit)
        except multiprocessing.TimeoutError:
            return Cost(limit or 0, 0, was_stopped=True)
