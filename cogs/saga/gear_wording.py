"""What happens to gear, in words."""

from cogs.ui.journal import describe
from cogs.ui.text import escape
from rules.saga.gear import Added


@describe.register
def _added(event: Added) -> str:
    return f"Added {escape(event.name)}, base cost {event.stock.cost:,} credits."
