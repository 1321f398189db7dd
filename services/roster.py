"""Who is in a campaign."""

from rules.names import fold
from services.actor import Actor
from services.app import App


async def suggest(app: App, actor: Actor, typed: str) -> list[str]:
    """The names of the characters that the actor controls, their own first."""
    async with app.look(actor) as scope:
        characters = [c for c in await scope.store.characters() if scope.controls(c) and fold(typed) in fold(c.name)]
        return [character.name for character in sorted(characters, key=lambda c: not scope.plays(c))]
