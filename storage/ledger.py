"""Reading the ledgers."""

from collections import defaultdict
from fractions import Fraction

from sqlalchemy import bindparam, select

from storage.store import Store
from storage.tables import ledger

_HELD = select(ledger.c.account, ledger.c.amount).where(ledger.c.campaign_id == bindparam("campaign"), ledger.c.held)


async def balances(store: Store, character_id: int | None) -> defaultdict[str, Fraction]:
    """What a character holds in each account or, with no character, what the campaign shares."""
    held: defaultdict[str, Fraction] = defaultdict(Fraction)
    for row in await store.rows(_HELD.where(ledger.c.character_id == character_id)):
        held[row.account] += Fraction(row.amount)
    return held
