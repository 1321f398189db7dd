"""`/saber show` and `ignite`, and `/mishap`."""

from discord import app_commands
from discord.ext import commands

from cogs.projects.cards import project_card
from cogs.saber.cards import saber_card
from cogs.saber.options import SABERS, WHICH, any_saber, own_saber
from cogs.ui.ask import Ask
from cogs.ui.cards import AMBER, Card
from cogs.ui.journal import entry_lines, rulings_of
from cogs.ui.replies import Reply
from cogs.ui.slash import Typed, choices, slash
from rules.saber.mishaps import Severity
from services.saber import using
from services.views import ProjectView


class SaberUse(commands.GroupCog, group_name="saber", group_description=SABERS):
    """A saber in the hand."""

    @slash()
    @app_commands.describe(saber=WHICH)
    @app_commands.autocomplete(saber=any_saber)
    async def show(self, ask: Ask, saber: Typed | None = None) -> Reply:
        """Post a saber's card."""
        view = await using.show(ask.app, ask.actor, saber)
        return project_card(view) if isinstance(view, ProjectView) else await saber_card(view)

    @slash()
    @app_commands.describe(saber=WHICH)
    @app_commands.autocomplete(saber=own_saber)
    async def ignite(self, ask: Ask, saber: Typed | None = None) -> Reply:
        """Light a saber. Any flaw that is left in it goes off."""
        report = await using.ignite(ask.app, ask.actor, saber)
        return await saber_card(report.subject, report.entries)


class Mishaps(commands.Cog):
    """The three mishap tables."""

    @slash()
    @app_commands.describe(severity="Which table", saber="The saber that suffers it; with none, it is only rolled")
    @app_commands.choices(severity=choices(Severity))
    @app_commands.autocomplete(saber=own_saber)
    async def mishap(self, ask: Ask, severity: str, saber: Typed | None = None) -> Reply:
        """Roll a lightsaber mishap, following its escalations."""
        report = await using.mishap(ask.app, ask.actor, Severity(severity), saber)
        if report.subject:
            return await saber_card(report.subject, report.entries)
        lines, rulings = entry_lines(report.entries), rulings_of(report.entries)
        return Card(private=False, title="Mishap", lines=lines, rulings=rulings, colour=AMBER)
