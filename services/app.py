"""The application without Discord: a database, dice, and the two ways into a campaign."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from rules.campaign import Table
from rules.dice.roller import Dice, RollDie, system_die
from rules.refusal import Refusal
from services.action import Action
from services.actor import Actor
from services.config import Config
from services.scope import Scope
from storage.database import Database, StorageError
from storage.migrate import migrate
from storage.rows import Campaign, Member
from storage.store import Store, add_campaign, find_campaign

log = logging.getLogger(__name__)


class App:
    """It keeps no game state: all of that is in the database."""

    def __init__(self, config: Config, roll_die: RollDie | None = None) -> None:
        self.config = config
        self._dice = Dice(roll_die or system_die)
        self._database = Database(config.database_url)

    async def open(self) -> None:
        await migrate(self.config.database_url)

    async def close(self) -> None:
        await self._database.close()

    @asynccontextmanager
    async def look(self, actor: Actor) -> AsyncIterator[Scope]:
        """Read. A campaign or member that has never acted reads as empty, and is not made."""
        async with _refusing_faults(), self._database.reading() as connection:
            campaign = await find_campaign(connection, actor.home, lock=False) or _new_campaign(actor)
            store = Store(connection, campaign.id)
            yield Scope(store, actor, campaign, await store.member(actor.user_id) or _new_member(actor))

    @asynccontextmanager
    async def action(self, actor: Actor) -> AsyncIterator[Action]:
        """Change something, in one transaction. An interaction is applied once."""
        async with _refusing_faults(), self._database.writing() as connection:
            campaign = await find_campaign(connection, actor.home, lock=True)
            campaign = campaign or await add_campaign(connection, _new_campaign(actor))
            store = Store(connection, campaign.id)
            if actor.interaction_id is not None and await store.applied(actor.interaction_id):
                raise Refusal("That was already done, and it is in the log.")
            member = await store.member(actor.user_id) or await store.add(_new_member(actor))
            await store.change(member, member := replace(member, name=actor.name))
            action_id = await store.add_action(member.id, actor.interaction_id, actor.at)
            action = Action(store, actor, campaign, member, action_id, self._dice)
            yield action
            await action.flush()


@asynccontextmanager
async def _refusing_faults() -> AsyncIterator[None]:
    try:
        yield
    except StorageError as error:
        log.warning("The database failed: %s", error)
        raise Refusal(f"The bot’s database failed ({error}), so nothing was changed. Tell its host.") from error


def _new_campaign(actor: Actor) -> Campaign:
    return Campaign(0, actor.home, actor.guild_id, Table())


def _new_member(actor: Actor) -> Member:
    return Member(0, actor.user_id, actor.name)
