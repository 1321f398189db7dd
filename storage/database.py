"""Connections and transactions.

SQLite's defaults lose concurrent updates, so there is one writing connection, and it takes the lock as it begins.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import event
from sqlalchemy.exc import OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine


class StorageError(Exception):
    """The database cannot be used. The message names the cause, for the host."""


def sqlite_engine(url: str, *, begin: str, connections: int = 1, foreign_keys: bool = True) -> AsyncEngine:
    engine = create_async_engine(url, pool_size=connections, max_overflow=0)

    @event.listens_for(engine.sync_engine, "connect")
    def prepare(connection: Any, _record: object) -> None:
        connection.isolation_level = None
        for pragma in ("journal_mode=WAL", "synchronous=FULL", f"foreign_keys={int(foreign_keys)}"):
            connection.execute(f"PRAGMA {pragma}")

    event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


class Database:
    """One writer and a few readers. Never nest write transactions, or wait for Discord inside one."""

    def __init__(self, url: str) -> None:
        self._writer = sqlite_engine(url, begin="BEGIN IMMEDIATE")
        self._reader = sqlite_engine(url, begin="BEGIN", connections=4)

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncConnection]:
        """A transaction that commits at the end of the block, or not at all."""
        try:
            async with self._writer.begin() as connection:
                yield connection
        except OperationalError as error:
            raise StorageError(str(error.orig)) from error

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        """A consistent snapshot that never waits for the writer."""
        try:
            async with self._reader.connect() as connection:
                yield connection
        except OperationalError as error:
            raise StorageError(str(error.orig)) from error

    async def close(self) -> None:
        await self._writer.dispose()
        await self._reader.dispose()
