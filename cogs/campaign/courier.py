"""The one loop that carries out timers and sends the outbox. It sleeps until the next of either is due."""

import asyncio
import logging
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

import aiohttp
import discord
from discord.utils import utcnow

from cogs.ui.ask import AppBot
from cogs.ui.cards import message_of
from cogs.ui.channels import lacking_in, place_of
from cogs.ui.letters import word
from services import outbox, timers
from services.outbox import MOST_TRIES, Envelope, Failure
from services.timers import Due, Shards

log = logging.getLogger(__name__)

_LONGEST_SLEEP = 3600.0
"""Seconds. It bounds the delay of a row that another process stored, or that the host's suspension made late."""
_SLEEP_AFTER_FAULT = 60.0


class Courier:
    """Any number of processes may each run one on the same database."""

    def __init__(self, bot: AppBot) -> None:
        self.bot = bot
        self.app = bot.app

    @property
    def shards(self) -> Shards:
        count = self.bot.shard_count or 1
        one = None if self.bot.shard_id is None else [self.bot.shard_id]
        return Shards(getattr(self.bot, "shard_ids", one) or range(count), count)

    async def run(self) -> None:
        while True:
            self.app.stirred = False
            try:
                sleep = await self._round()
            except Exception:
                log.exception("Timed work failed, and will be tried again")
                self.app.stirred, sleep = False, _SLEEP_AFTER_FAULT
            if sleep > 0 and not self.app.stirred:
                # Waking after the reply, and not at the commit, keeps a digest below the command that caused it.
                with suppress(TimeoutError):
                    await self.bot.wait_for("answered", check=lambda _: self.app.stirred, timeout=sleep)

    async def _round(self) -> float:
        """Do a batch of what is due, and return the seconds until there is more."""
        due = await timers.next_due(self.app, self.shards)
        if due is None or due > utcnow():
            return min((due - utcnow()).total_seconds(), _LONGEST_SLEEP) if due else _LONGEST_SLEEP
        await timers.run_due(self.app, utcnow(), self.shards)
        by_campaign = defaultdict(list)
        for letter in await outbox.due(self.app, utcnow(), self.shards):
            by_campaign[letter.campaign_id].append(letter)
        for result in await asyncio.gather(*map(self._send_in_order, by_campaign.values()), return_exceptions=True):
            if isinstance(result, BaseException):
                raise result
        return 0

    async def _send_in_order(self, letters: list[Due]) -> None:
        for letter in letters:
            if not await outbox.take(self.app, letter, utcnow()):
                continue
            try:
                envelope = await outbox.read(self.app, letter, utcnow())
                failure = await self._send(envelope) if envelope else None
            except Exception as error:
                outage = isinstance(error, discord.DiscordServerError | aiohttp.ClientError | OSError)
                level = logging.WARNING if outage else logging.ERROR
                log.log(level, "Letter %d of campaign %d was not sent", letter.id, letter.campaign_id, exc_info=True)
                if letter.tries + 1 < MOST_TRIES:
                    continue
                failure = Failure.REFUSED
            await (outbox.bounce(self.app, letter, failure) if failure else outbox.delivered(self.app, letter))

    async def _send(self, envelope: Envelope) -> Failure | None:
        """Raises if a later try might fare better."""
        try:
            if envelope.guild_id is not None and (failure := await self._obstacle(envelope)):
                return failure
            if card := await word(envelope.content, self.app, envelope):
                assert not card.private, "a letter is the table's view"
                # Discord drops a repeated nonce for some minutes, which covers a crash just after sending.
                await self.bot.get_partial_messageable(envelope.channel_id).send(
                    nonce=f"letter {envelope.id}", **message_of(replace(card, pings=envelope.pings))
                )
        except discord.Forbidden:
            return Failure.FORBIDDEN
        except discord.NotFound:
            return Failure.GONE
        except discord.HTTPException as error:
            if isinstance(error, discord.DiscordServerError) or error.status == 429:
                raise
            log.warning("Discord refused letter %d: %s", envelope.id, error)
            return Failure.REFUSED
        return None

    async def _obstacle(self, envelope: Envelope) -> Failure | None:
        """Discord blocks a host that it often has to refuse, so permissions are checked first."""
        channel = self.bot.get_channel(envelope.channel_id) or await self.bot.fetch_channel(envelope.channel_id)
        if not await outbox.belongs(self.app, envelope, place_of(channel)):
            return Failure.ELSEWHERE
        assert isinstance(channel, discord.abc.GuildChannel | discord.Thread)
        return Failure.FORBIDDEN if lacking_in(channel) else None
