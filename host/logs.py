"""Logging, with the config's secrets blanked wherever they turn up, tracebacks included."""

import logging
from collections.abc import Sequence

_OURS = ("bot", "host")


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
    """Everything's warnings, and our own news, go to standard error."""
    handler, formatter = logging.StreamHandler(), Blanking()
    handler.setFormatter(formatter)
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for name in _OURS:
        logging.getLogger(name).setLevel(logging.INFO)
    # The bot has no use for voice or for the text of messages, and discord.py warns of both at every start.
    for name in ("discord.client", "discord.ext.commands.bot"):
        logging.getLogger(name).addFilter(_matters)
    return formatter


def _matters(record: logging.LogRecord) -> bool:
    return not any(words in str(record.msg) for words in ("voice will NOT be supported", "message content intent"))
