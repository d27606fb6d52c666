"""The workers of a Dask cluster."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

from engines.arena.workers import Pool
from engines.errors import InputError, quoted

SECONDS_TO_ANSWER = 5  # for a scheduler, and then for its first worker


@contextmanager
def cluster_pool(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a cluster needs Dask: pip install 'plyscope[cluster]'") from None
    unreadable = InputError(f"{quoted(address)} is not a scheduler's address, like tcp://host:8786")
    parts = re.fullmatch(r"((?:tcp://|tls://)?[^\s/]+:(\d{1,5}))/?", address.strip().lower())
    if not parts or int(parts[2]) >= 2**16:
        raise unreadable
    for log in ("distributed", "distributed.client"):
        logging.getLogger(log).setLevel(logging.CRITICAL)  # its failures are raised as well
    try:
        client = Client(parts[1], timeout=SECONDS_TO_ANSWER, set_as_default=False)
    except OSError:
        raise InputError(f"no Dask scheduler answers at {quoted(address)}") from None
    except (ValueError, RuntimeError, TypeError):
        raise unreadable from None
    with client:
        try:
            client.wait_for_workers(1, timeout=SECONDS_TO_ANSWER)
        except TimeoutError:
            raise InputError(f"the Dask scheduler at {quoted(address)} has no workers") from None
        yield Pool(client.get_executor(pure=False).submit, max(1, sum(client.nthreads().values())))
