"""Keeping Saga gear: adding, showing, enlarging and parting with it."""

from rules.journal import Entry
from rules.saga.gear import Added, Gear
from rules.saga.stock import Stock
from services import naming
from services.action import Action
from services.scope import audience_of
from storage.rows import Item, Owner


async def add_stock(action: Action, stock: Stock, owner: Owner | None = None, name: str | None = None) -> Item[Gear]:
    """Give a character, the actor's own by default, an item with its own copy of these figures, and journal it.

    With no `name` it takes the model's, with a number if the character already has one.
    """
    owner = owner or await action.character_of()
    if name is None:
        owned = await action.store.items(Gear, character_id=owner.id)
        name = naming.unused(stock.name, (item.name for item in owned))
    item = await action.add_item(owner, name, Gear(stock), audience_of(owner))
    action.record(item, Entry(Added(item.name, stock), item.audience))
    return item
