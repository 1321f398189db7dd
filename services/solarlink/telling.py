"""Who is told what. An NPC's figures are the GM's secret, and the table learns only what came of them."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.dice.evaluate import Result
from rules.journal import Audience, Entry
from rules.record import Record
from rules.solarlink.rolls import Checked
from services.action import Action
from services.scope import Scope, audience_of
from services.views import TABLE, EntryView, Viewer
from storage.rows import Character, Owner

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Told(Generic[T_co]):
    """What an action did, and its subject afterwards. If that is `private`, the table is shown only `public`."""

    subject: T_co
    entries: tuple[EntryView, ...] = ()
    private: bool = False
    public: tuple[EntryView, ...] = ()


def viewer_for(scope: Scope, owner: Owner | None) -> Viewer:
    """The widest audience that may see a character's figures."""
    if owner and owner.npc:
        scope.require_control(owner, owner.name)
        return scope.viewer
    return TABLE


async def tell(action: Action, subject: T, *concerned: Owner | None) -> Told[T]:
    """A GM whose action concerns an NPC is answered in private."""
    public = (await action.report(None)).entries
    if action.is_gm and any(owner and owner.npc for owner in concerned):
        return Told(subject, (await action.report(None, action.viewer)).entries, True, public)
    return Told(subject, public)


def about(owner: Owner | None, event: Record, *rulings: str) -> Entry:
    """An entry that holds a character's figures."""
    return Entry(event, audience_of(owner), rulings)


def working(purpose: str, roll: Result, *owners: Owner | None, rulings: tuple[str, ...] = ("L1",)) -> Entry:
    """A roll is a secret if any NPC's figure went into it."""
    secret = any(owner and owner.npc for owner in owners)
    return Entry(Checked(purpose, roll), Audience.GM if secret else Audience.TABLE, rulings)


async def looked_at(scope: Scope, name: str | int | None) -> Character | None:
    """Any named character, or else the actor's active one if they have any."""
    return await scope.character(name, control=False) if name else await scope.active_character()
