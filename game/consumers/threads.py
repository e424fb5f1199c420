"""The threads in which sockets use the database."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync

P = ParamSpec("P")
R = TypeVar("R")

# Channels' default is one shared thread, where one slow query would stall every table.
_executor = ThreadPoolExecutor(max_workers=4, thread_name_prefix="tables")
_vital_executor = ThreadPoolExecutor(max_workers=2, thread_name_prefix="vital")


async def in_thread(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    hop = DatabaseSyncToAsync(function, thread_sensitive=False, executor=_executor)
    return await hop(*args, **kwargs)


async def ahead_of_the_queue(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """For signs of life. Behind a queue of moves, they would make everyone seem to have gone."""
    hop = DatabaseSyncToAsync(function, thread_sensitive=False, executor=_vital_executor)
    return await hop(*args, **kwargs)
