"""Connecting to SQLite."""

import sqlite3
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite
from sqlalchemy import event, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from storage.faults import InUse


def path_of(url: str) -> Path:
    return Path(make_url(url).database or "")


def url_of(path: Path) -> str:
    return make_url("sqlite+aiosqlite://").set(database=str(path)).render_as_string()


def engine(url: str, *, begin: str, connections: int = 1, foreign_keys: bool = True) -> AsyncEngine:
    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(path_of(url), isolation_level=None, check_same_thread=False)
        try:
            connection.executescript(
                f"PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys={int(foreign_keys)};"
                # What a user has deleted must not linger in free pages.
                "PRAGMA secure_delete=ON"
            )
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    async def create() -> aiosqlite.Connection:
        connection = _Connection(connect, iter_chunk_size=64)
        # A connection that is still open must not keep the process from ending.
        connection._thread.daemon = True
        try:
            return await connection
        except sqlite3.Error:
            # Otherwise the thread can outlive the event loop, and print a traceback.
            connection._thread.join()
            raise

    made = create_async_engine(url, async_creator=create, pool_size=connections, max_overflow=0, hide_parameters=True)
    event.listen(made.sync_engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return made


def error_name(error: BaseException | None) -> str:
    """Such as `SQLITE_BUSY`, without the detail that follows it."""
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])


@contextmanager
def alone(path: Path) -> Iterator[sqlite3.Connection]:
    """The file, locked against everyone else. In WAL mode any open connection prevents this, even an idle one."""
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.Error as error:
            if error_name(error) == "SQLITE_BUSY":
                raise InUse(str(path)) from None
            raise
        yield connection


def copy_into(connection: sqlite3.Connection, copy: Path) -> None:
    """With what is still in the write-ahead log, which a plain copy of the file would miss."""
    # VACUUM would blame a damaged schema on the new file.
    connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
    connection.execute("VACUUM INTO ?", (str(copy),))


class _Connection(aiosqlite.Connection):
    def cursor(self) -> Any:
        return _Cursor(self, self._conn.cursor())


class _Cursor(aiosqlite.Cursor):
    """A statement in one trip to SQLite's thread. aiosqlite's takes four: to open, execute, fetch and close."""

    _rows: deque[Any]

    async def execute(self, sql: str, parameters: Any = None) -> Self:
        def whole() -> deque[Any]:
            return deque(self._cursor.execute(sql, parameters or ()))

        self._rows = await self._execute(whole)  # type: ignore[no-untyped-call]
        return self

    async def executemany(self, sql: str, parameters: Any) -> Self:
        # Left open, the cursor would hold its statement, and that would keep the file open after `close`.
        await self._execute(lambda: self._cursor.executemany(sql, parameters).close())  # type: ignore[no-untyped-call]
        return self

    async def fetchone(self) -> Any:
        return self._rows.popleft() if self._rows else None

    async def fetchmany(self, size: int | None = None) -> Iterable[Any]:
        return [self._rows.popleft() for _ in range(min(size or self.arraysize, len(self._rows)))]

    async def fetchall(self) -> Iterable[Any]:
        return await self.fetchmany(len(self._rows))

    async def close(self) -> None:
        """A cursor that has been read to its end holds nothing."""
