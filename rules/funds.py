"""Money and materials."""

from dataclasses import dataclass
from fractions import Fraction

from rules.record import Record

CREDITS = "credits"
KDO = "kDo"


def amount_text(amount: Fraction | int) -> str:
    """Amounts are exact, and are shown to two decimals at most."""
    whole, cents = divmod(abs(round(amount * 100)), 100)
    return f"{'−' if amount < 0 else ''}{whole:,}{f'.{cents:02}' if cents else ''}"


@dataclass(frozen=True)
class Paid(Record, kind="funds.paid"):
    """Credits were spent. `left` is what the purse then held, in a campaign that tracks funds."""

    credits: int
    purpose: str
    left: Fraction | None
