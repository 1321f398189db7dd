"""Who is asking, from where, and when."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Actor:
    """What the services need to know of one interaction. With no `guild_id` it is a direct message."""

    user_id: int
    name: str
    guild_id: int | None
    at: datetime
    manages_server: bool = False
    interaction_id: int | None = None

    @property
    def home(self) -> str:
        return f"dm:{self.user_id}" if self.guild_id is None else f"guild:{self.guild_id}"

    @property
    def is_gm(self) -> bool:
        return self.manages_server or self.guild_id is None


@dataclass(frozen=True)
class User:
    """Another user, named in a command."""

    id: int
    name: str
