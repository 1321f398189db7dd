"""The standard library's `sqlite3` as an asyncio driver for SQLAlchemy.

Handing a statement to another thread costs several times what an indexed query does, and an action makes a dozen
while it holds the only writer. So queries run on the event loop, which has a turn before each. Whatever can wait for
a lock, for the disk to sync or for a search of the whole file runs in a thread.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from sqlalchemy.dialects import registry
from sqlalchemy.dialects.sqlite.base import SQLiteExecutionContext
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite
from sqlalchemy.engine.cursor import FullyBufferedCursorFetchStrategy
from sqlalchemy.util import await_

T = TypeVar("T")

URL = "sqlite+hydrospanner://"

_QUICK = ("SELECT", "INSERT", "UPDATE", "SAVEPOINT", "RELEASE")
"""In WAL mode none of these waits for a lock, provided that a writer has begun with `BEGIN IMMEDIATE`."""

# Apart from asyncio's own, so that a commit never queues behind a backup.
_threads = ThreadPoolExecutor(8, "sqlite")


class _Context(SQLiteExecutionContext):
    def create_server_side_cursor(self) -> Any:
        """Any of SQLite's cursors finds its rows as they are fetched."""
        return self.create_default_cursor()

    def post_exec(self) -> None:
        """Unless it is streamed, a result is read at once. A half-read one would hold on to its snapshot."""
        if self.cursor.description and not self.execution_options.get("stream_results"):
            self.cursor_fetch_strategy = FullyBufferedCursorFetchStrategy(self.cursor)


class Dialect(SQLiteDialect_pysqlite):
    """Its connections come from the engine's `creator`, and must be of the class below."""

    is_async = True
    supports_statement_cache = True
    supports_server_side_cursors = True
    execution_ctx_cls = _Context

    def do_begin(self, dbapi_connection: Any) -> None:
        dbapi_connection.begin()


registry.register("sqlite.hydrospanner", __name__, Dialect.__name__)


class Connection(sqlite3.Connection):
    """For use inside SQLAlchemy's greenlets, where `await_` stands for `await`."""

    def __init__(self, path: Path, *, writing: bool) -> None:
        super().__init__(path, isolation_level=None, check_same_thread=False)
        self.writing = writing

    def cursor(self) -> "_Cursor":  # type: ignore[override]
        return super().cursor(_Cursor)

    def begin(self) -> None:
        if self.writing:
            in_thread(partial(self.execute, "BEGIN IMMEDIATE"))
        else:
            self.execute("BEGIN")

    def commit(self) -> None:
        in_thread(super().commit)


class _Cursor(sqlite3.Cursor):
    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        return _run(super().execute, sql, parameters)

    def executemany(self, sql: str, parameters: Any, /) -> Self:
        return _run(super().executemany, sql, parameters)

    def fetchmany(self, size: int | None = 1) -> list[Any]:
        await_(asyncio.sleep(0))
        return super().fetchmany(size or self.arraysize)

    async def _async_soft_close(self) -> None:
        """SQLAlchemy calls this on every asyncio driver's cursor. This one needs no waiting for."""


def _run(execute: Callable[[str, Any], T], sql: str, parameters: Any) -> T:
    if not sql.startswith(_QUICK):
        return in_thread(partial(execute, sql, parameters))
    await_(asyncio.sleep(0))
    return execute(sql, parameters)


def in_thread(call: Callable[[], T]) -> T:
    """A cancelled task waits for the call too, or it would close the connection under the thread."""
    running = _threads.submit(call)
    try:
        return await_(asyncio.wrap_future(running))
    finally:
        while not running.done():
            with suppress(asyncio.CancelledError):
                await_(asyncio.sleep(0.001))
