"""What a campaign knows apart from its people and things."""

from dataclasses import dataclass, field
from enum import StrEnum

from rules.record import Announcement, Final, MemberId, Record, Words
from rules.settings import Settings


class Game(StrEnum):
    """Each value is the name of the game's package in every layer."""

    D6 = "saber"
    SAGA = "saga"
    SOLARLINK = "solarlink"


GAME_TITLES = {Game.D6: "Star Wars D6", Game.SAGA: "Saga Edition", Game.SOLARLINK: "SolarLink"}


@dataclass(frozen=True)
class Table(Record, kind="campaign"):
    """The settings, and the game clock in minutes, which moves only when someone advances it."""

    settings: Settings = field(default_factory=Settings)
    clock: int = 0
    name: Words = "Main campaign"
    games: tuple[Game, ...] = tuple(Game)
    held: bool = False


@dataclass(frozen=True)
class GmChanged(Announcement, kind="campaign.gm_changed"):
    """A user or, with no `member`, a role was named as GM or ceased to be. `any_named` is how that left things."""

    name: Words
    member: MemberId | None
    named: bool
    any_named: bool


@dataclass(frozen=True)
class GamesChosen(Announcement, kind="campaign.games_chosen"):
    """The games in play changed."""

    games: tuple[Game, ...]


@dataclass(frozen=True)
class LogMoved(Announcement, kind="campaign.log_moved"):
    """The log channel was chosen or, with no name, given up."""

    channel: Words | None


@dataclass(frozen=True)
class Renamed(Announcement, kind="campaign.renamed"):
    """The campaign has a new name."""

    before: Words
    after: Words


@dataclass(frozen=True)
class PlaceMoved(Announcement, Final, kind="campaign.place_moved"):
    """A channel or a category passed from one campaign to another. It is in the journal of both."""

    INSTEAD = "Move it back with `/gm setup campaign`."

    place: Words
    category: bool
    before: Words
    after: Words
