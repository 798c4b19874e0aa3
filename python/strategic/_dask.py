"""Carries the engine's jobs over Dask, which finds the workers and runs a dead one's job again."""

from __future__ import annotations

import logging
import queue
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from typing import Any

from . import _native
from ._errors import Error

#: How long one wait for a reply is, and how long the list of workers is kept, in seconds.
_MOMENT, _FRESH = 0.1, 0.5
_SECONDS_TO_CONNECT = 30


def _distributed() -> Any:
    try:
        import distributed
    except ImportError as error:
        raise Error("a cluster needs Dask: install this package with its extra `cluster`") from error
    return distributed


def share() -> tuple[int | None, int]:
    """Give the bytes and the threads that a job may use on this worker, unless the user says otherwise."""
    worker = _distributed().get_worker()
    # Dask pauses a worker that nears its limit, so a search gets half, as it does of a whole machine.
    return (worker.memory_manager.memory_limit or 0) // 2 or None, worker.state.nthreads


def work(job: bytes) -> tuple[str, bytes]:
    """Do a job on a worker, and give the worker's address with the reply."""
    return _distributed().get_worker().address, _native.work(job, *share())


class Farm:
    """The engine's way to a client's workers."""

    def __init__(self, client: Any, jobs: Callable[[int, int, int], object] = lambda *_: None) -> None:
        self._client, self.jobs, self.owned = client, jobs, ExitStack()
        self._running: dict[int, Future[tuple[str, bytes]]] = {}
        self._ended: queue.SimpleQueue[int] = queue.SimpleQueue()
        self._workers: tuple[float, list[str]] = -_FRESH, []

    def workers(self) -> list[str]:
        if time.monotonic() - self._workers[0] > _FRESH:
            self._workers = time.monotonic(), sorted(self._client.nthreads())
        return self._workers[1]

    def submit(self, ticket: int, worker: str, job: bytes) -> None:
        executor = self._client.get_executor(workers=[worker], allow_other_workers=True, pure=False)
        self._running[ticket] = executor.submit(work, job)
        self._running[ticket].add_done_callback(lambda _: self._ended.put(ticket))

    def next(self) -> tuple[int, str, bytes] | None:
        try:
            ticket = self._ended.get(timeout=_MOMENT)
        except queue.Empty:
            return None
        try:
            return ticket, *self._running.pop(ticket).result()
        except Exception as error:
            raise Error(f"Dask could not run a job: {type(error).__name__}: {error}") from error

    def note(self, text: str) -> None:
        logging.getLogger("strategic.cluster").warning(text)

    def close(self) -> None:
        for future in self._running.values():
            future.cancel()
        self.owned.close()


def connect(scheduler: str | None, workers: int | None, has_memory: bool) -> Farm:
    """Join a cluster, or start one that listens only on this machine."""
    distributed = _distributed()
    # A lemma goes to its checker as an argument, and may be large.
    warnings.filterwarnings("ignore", "Sending large graph")
    with ExitStack() as owned:
        if scheduler is None:
            cluster = distributed.LocalCluster(
                n_workers=workers or distributed.deploy.local.CPU_COUNT,
                threads_per_worker=1,
                memory_limit=0 if has_memory else "auto",
                processes=True,
                host="127.0.0.1",
                protocol="tcp://",
                dashboard_address="127.0.0.1:0",
                worker_dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
                silence_logs=logging.CRITICAL,
            )
            scheduler = owned.enter_context(cluster)
        farm = Farm(owned.enter_context(distributed.Client(scheduler, timeout=_SECONDS_TO_CONNECT)))
        farm.owned = owned.pop_all()
    return farm
