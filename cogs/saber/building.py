"""`/saber start`, `check` and `rebuild`, and `/gm upheaval`."""

from discord import app_commands
from discord.ext import commands

from cogs.gm import GM_SIDE
from cogs.options import AS_CHARACTER, own_character
from cogs.projects.cards import report_card
from cogs.saber.options import SABERS, WHICH, explained, open_build, task_to_check, task_to_rebuild
from cogs.ui.ask import Ask
from cogs.ui.cards import Card
from cogs.ui.journal import entry_lines
from cogs.ui.replies import Reply
from cogs.ui.slash import Name, Typed, choices, slash
from rules.saber import menu
from rules.saber.design import Crystal, Design
from rules.saber.parts import Belt, Cut, Emitter, Power, Source, Tuning
from services.saber import building


class SaberBuilding(commands.GroupCog, group_name="saber", group_description=SABERS):
    """From parts to a saber that is ready to light."""

    @slash()
    @app_commands.describe(
        name="The saber's name",
        skill="Your Lightsaber Repair, such as 7D+1. It is remembered",
        engineering="Your Lightsaber Engineering, if any",
        cut="The crystals' grade",
        crystal="Where the crystals come from",
        crystals="How many crystals",
        power="The power source",
        emitter="The emitter's design",
        belt="The belt fitting",
        handle="Handle length in cm: 24 to 30, or up to 60 for a staff",
        hasty="Faster, but not water-resistant",
        adjuster="Fit a length adjuster (default yes)",
        socket="Fit a recharge socket (default yes)",
        photoharmonics="What a fine tuning gains",
        check_all="Double-check every task, and rebuild any flaw found",
        character=AS_CHARACTER,
    )
    @app_commands.choices(
        cut=explained(menu.CUTS),
        crystal=explained(menu.SOURCES),
        power=explained(menu.POWERS),
        emitter=explained(menu.EMITTERS),
        belt=choices(Belt),
        photoharmonics=choices(Tuning),
    )
    @app_commands.autocomplete(character=own_character)
    async def start(
        self,
        ask: Ask,
        name: Name,
        skill: Typed | None = None,
        engineering: Typed | None = None,
        cut: str = Cut.KATHRACITE.value,
        crystal: str = Source.FURNACE.value,
        crystals: app_commands.Range[int, 1, 3] = 1,
        power: str = Power.CELL.value,
        emitter: str = Emitter.STANDARD.value,
        belt: str = Belt.RING.value,
        handle: int = Design.handle_cm,
        hasty: bool = False,
        adjuster: bool = True,
        socket: bool = True,
        photoharmonics: str = Tuning.BONUS.value,
        check_all: bool = False,
        character: Typed | None = None,
    ) -> Reply:
        """Begin a lightsaber. Its parts can be changed from menus until the first shift."""
        design = Design(
            (Crystal(Cut(cut), Source(crystal)),) * crystals,
            Power(power),
            Emitter(emitter),
            Belt(belt),
            handle_cm=handle,
            adjuster=adjuster,
            socket=socket,
            hasty=hasty,
            tuning=Tuning(photoharmonics),
        )
        report = await building.start(
            ask.app,
            ask.actor,
            name,
            design,
            skill=skill,
            engineering=engineering,
            check_all=check_all,
            character=character,
        )
        return report_card(report, detailed=True)

    @slash()
    @app_commands.describe(task="A finished task, or all, or none", saber=WHICH)
    @app_commands.autocomplete(task=task_to_check, saber=open_build)
    async def check(self, ask: Ask, task: Typed, saber: Typed | None = None) -> Reply:
        """Double-check a task for a flaw: 2D hours, against Difficult."""
        return report_card(await building.check(ask.app, ask.actor, saber, task))

    @slash()
    @app_commands.describe(
        task="A finished task",
        cut="For a bad cut: the grade to recut it as",
        new_crystal="For a bad cut: start a new crystal",
        saber=WHICH,
    )
    @app_commands.choices(cut=choices(Cut))
    @app_commands.autocomplete(task=task_to_rebuild, saber=open_build)
    async def rebuild(
        self, ask: Ask, task: Typed, cut: str | None = None, new_crystal: bool = False, saber: Typed | None = None
    ) -> Reply:
        """Do a task again, to remove a flaw."""
        grade = Cut(cut) if cut else None
        return report_card(await building.rebuild(ask.app, ask.actor, saber, task, cut=grade, new_crystal=new_crystal))


class SaberUpheaval(commands.GroupCog, group_name="gm", group_description=GM_SIDE):
    """The GM's say in a builder's colour."""

    @slash()
    @app_commands.describe(character="Whose bond with the Force has changed")
    @app_commands.autocomplete(character=own_character)
    async def upheaval(self, ask: Ask, character: Typed) -> Reply:
        """Clear a builder's blade colour and base length, so that their next saber rolls them afresh."""
        report = await building.clear_signature(ask.app, ask.actor, character)
        return Card(private=False, title=report.subject, lines=entry_lines(report.entries))
