"""Bringing a database to this release's schema."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, make_url
from sqlalchemy.exc import DBAPIError

from storage.database import StorageError, sqlite_engine

SCRIPTS = Path(__file__).with_name("migrations")


async def migrate(url: str) -> None:
    """Create or upgrade the schema in one transaction, after a backup. A newer release's is refused untouched."""
    path = Path(make_url(url).database or "")
    scripts = ScriptDirectory(SCRIPTS)
    # With foreign keys on, rebuilding a table would delete the rows that point to it.
    engine = sqlite_engine(url, begin="BEGIN IMMEDIATE", foreign_keys=False)
    try:
        async with engine.begin() as connection:
            current = await connection.run_sync(lambda c: MigrationContext.configure(c).get_current_revision())
            if current and current not in {script.revision for script in scripts.walk_revisions()}:
                raise StorageError(f"{path} was written by a newer Hydrospanner. Upgrade, or restore a backup.")
            if current != scripts.get_current_head():
                if current:
                    await asyncio.to_thread(_back_up, path, path.with_name(f"{path.name}.{current}.bak"))
                await connection.run_sync(_upgrade)
            # SQLite opens a read-only file without complaint, and fails only on a write.
            await connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
    except (DBAPIError, sqlite3.Error, OSError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise StorageError(
            f"Cannot use the database {path}: {cause}. Check that its folder exists, that you may write to both, "
            "and that `database_url` names the right file."
        ) from error
    finally:
        await engine.dispose()


def _back_up(path: Path, copy: Path) -> None:
    copy.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("VACUUM INTO ?", (str(copy),))


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")
    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise StorageError("The upgrade would have left rows that point to nothing, so it was rolled back.")
