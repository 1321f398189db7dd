"""A throw-away PostgreSQL server, which listens only on a socket in its own folder."""

import asyncio
import os
import shutil
import subprocess
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

# PostgreSQL will not run as root.
_OWNER = "postgres" if os.getuid() == 0 else None


def programs() -> Path | None:
    found = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None) or shutil.which("initdb")
    return Path(found).parent if found else None


class Server:
    """Unlike the test suite's, it has `fsync` on."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.url = f"postgresql+asyncpg://postgres@/postgres?host={folder}"

    async def run(self, program: str, *arguments: str) -> None:
        command = [f"{programs()}/{program}", "-D", f"{self.folder}/data", *arguments]
        await asyncio.to_thread(
            subprocess.run, command, cwd=self.folder, user=_OWNER, stdout=subprocess.DEVNULL, check=True, timeout=120
        )

    async def start(self) -> None:
        await self.run("pg_ctl", "start", "-l", f"{self.folder}/log", "-o", f"-k {self.folder} -c listen_addresses=")

    async def stop(self, mode: str) -> None:
        await self.run("pg_ctl", "stop", "-m", mode)


@asynccontextmanager
async def scratch_server() -> AsyncIterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        if _OWNER:
            shutil.chown(folder, _OWNER)
        server = Server(folder)
        await server.run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-locale", "--no-sync")
        try:
            await server.start()
            yield server
        finally:
            with suppress(subprocess.CalledProcessError):
                await server.stop("immediate")
