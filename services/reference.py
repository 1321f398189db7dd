"""What a campaign has made of a rule that depends on a setting."""

from rules.settings import SETTINGS
from services.actor import Actor
from services.app import App


async def setting_here(app: App, actor: Actor, name: str) -> str:
    """Anyone may know it, since each change of a setting is told to the table."""
    async with app.look(actor) as scope:
        return scope.settings.text(SETTINGS[name])
