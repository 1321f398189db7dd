"""Running the bot on Discord."""

import base64

import aiohttp
import discord

from bot import create_bot
from host.config import ConfigError
from services.config import Config

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)

HOW_TO_GET_A_TOKEN = """To get one:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token. No privileged intent is needed.
  3. Put it in config.toml as token = "…", or in the environment as DISCORD_TOKEN.
To play without a token, run `make demo` or `hydrospanner demo`."""


def invite_link(token: str) -> str:
    """A token begins with the bot's id, in base 64."""
    try:
        bot_id = int(base64.urlsafe_b64decode(token.partition(".")[0] + "=="))
    except ValueError:
        raise ConfigError(f"That token is not a Discord bot token. {HOW_TO_GET_A_TOKEN}") from None
    return discord.utils.oauth_url(bot_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))


async def run(config: Config) -> None:
    """Everything that can be checked is checked before connecting, since Discord limits how often a bot may."""
    token = config.token.get_secret_value()
    if not token:
        raise ConfigError(f"There is no Discord token. {HOW_TO_GET_A_TOKEN}")
    link = invite_link(token)
    async with create_bot(config) as bot:
        await bot.app.open()
        print(f"Invite the bot to a server: {link}", flush=True)
        try:
            await bot.start(token)
        except discord.LoginFailure:
            raise ConfigError(f"Discord refused the token. {HOW_TO_GET_A_TOKEN}") from None
        except (aiohttp.ClientError, discord.HTTPException) as error:
            raise ConfigError(f"Cannot reach Discord: {error}") from None
