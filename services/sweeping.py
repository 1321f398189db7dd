"""Deleting a campaign. It is out of reach at once, and its rows go a few thousand at a time."""

from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncConnection

from rules.keeping import Sweep
from services.action import Action
from services.timers import on_due
from storage import whole
from storage.rows import Timer
from storage.store import Store


async def discard(connection: AsyncConnection, campaign_id: int, at: datetime) -> None:
    await whole.detach(connection, campaign_id)
    await sweep_at(connection, campaign_id, at)


async def sweep_at(connection: AsyncConnection, campaign_id: int, at: datetime) -> None:
    await Store(connection, campaign_id).add(Timer(0, int(at.timestamp()), Sweep()))


@on_due.register
async def _sweep(event: Sweep, action: Action) -> None:
    if not await whole.sweep(action.store.connection, action.campaign.id):
        await sweep_at(action.store.connection, action.campaign.id, action.actor.at)
