"""Finding an action from a button. Row ids count hidden entries too, so a button holds an interaction's id instead."""

from sqlalchemy import bindparam, select

from storage.store import Store
from storage.tables import actions

_ACTION = select(actions.c.id, actions.c.member_id).where(
    actions.c.campaign_id == bindparam("campaign"), actions.c.interaction_id == bindparam("interaction")
)


async def action_of(store: Store, interaction_id: int) -> tuple[int, int] | None:
    """The ids of the action that an interaction made in this campaign, and of the member who made it."""
    return next(((row.id, row.member_id) for row in await store.rows(_ACTION, interaction=interaction_id)), None)
