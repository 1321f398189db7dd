"""Logging, with the config's secrets blanked wherever they turn up, tracebacks included."""

import logging
from collections.abc import Sequence

_NOISE = {
    "discord.client": "voice will NOT be supported",
    "discord.ext.commands.bot": "message content intent",
    "discord.state": "Guilds intent seems to be disabled",
}
"""Warnings at every start: of two things that the bot has no use for, and from the demo page's own client."""


class Blanking(logging.Formatter):
    """Nothing of ours logs a secret. This is for a library that might."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self.secrets: Sequence[str] = ()

    def format(self, record: logging.LogRecord) -> str:
        return self.blank(super().format(record))

    def blank(self, text: str) -> str:
        for secret in self.secrets:
            text = text.replace(secret, "***")
        return text


def begin() -> Blanking:
    """Warnings and errors go to standard error."""
    handler, formatter = logging.StreamHandler(), Blanking()
    handler.setFormatter(formatter)
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for name in _NOISE:
        logging.getLogger(name).addFilter(_matters)
    return formatter


def include_news() -> None:
    """Such as a connection, a sync or a backup."""
    for name in ("bot", "host"):
        logging.getLogger(name).setLevel(logging.INFO)


def _matters(record: logging.LogRecord) -> bool:
    return _NOISE[record.name] not in str(record.msg)
