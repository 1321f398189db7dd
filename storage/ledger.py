"""Reading the ledgers."""

from collections import defaultdict
from fractions import Fraction

from sqlalchemy import Integer, bindparam, cast, func, select

from storage.store import Store
from storage.tables import ledger

WORK_TIME = "work minutes"

_FUNDS = select(ledger.c.account, ledger.c.amount).where(
    ledger.c.campaign_id == bindparam("campaign"), ledger.c.account != WORK_TIME
)
_WORK_TIME = select(func.sum(cast(ledger.c.amount, Integer))).where(
    ledger.c.campaign_id == bindparam("campaign"), ledger.c.member_id == bindparam("member")
)


async def balances(store: Store, character_id: int | None, *, held: bool = True) -> defaultdict[str, Fraction]:
    """What a character holds in each account or, with no character, what the campaign shares.

    With `held` false, the costs that were only totalled, as negative amounts.
    """
    sums: defaultdict[str, Fraction] = defaultdict(Fraction)
    for row in await store.rows(_FUNDS.where(ledger.c.character_id == character_id, ledger.c.held == held)):
        sums[row.account] += Fraction(row.amount)
    return sums


async def work_time(store: Store, member_id: int) -> int:
    """A player's minutes."""
    return int((await store.rows(_WORK_TIME, member=member_id))[0][0] or 0)
