"""The modifiers that rolls need: typed once, then remembered on the sheet."""

from rules.refusal import Refusal
from rules.solarlink.condition import Condition
from rules.solarlink.rolls import Bonus
from services.action import Action
from services.scope import Scope
from storage.rows import Character, Owner


class Unknown(Refusal):
    """A modifier is neither typed nor on the sheet. A button answers this with a form that asks for it."""

    def __init__(self, character: Owner, stat: str, option: str) -> None:
        super().__init__(f"This needs {character.name}’s {stat} modifier. Add it to the command, like `{option}:2`.")
        self.stat = stat


def _sheet_name(character: Character, name: str) -> str:
    """A sheet may list a Trade as `Hacker` or as `Trade (Hacker)`."""
    return long if character.state.find(long := f"Trade ({name})") else name


def known(character: Character, name: str) -> int | None:
    return character.state.modifier(_sheet_name(character, name))


async def remember(action: Action, character: Character, name: str, typed: int | None) -> Character:
    return await action.set_stats(character, {_sheet_name(character, name): typed})


def needed(character: Character, name: str, option: str) -> Bonus:
    if (value := known(character, name)) is None:
        raise Unknown(character, name, option)
    return Bonus(name, value)


async def condition_of(scope: Scope, character: Owner) -> Condition:
    kept = await scope.kept(Condition, character)
    return kept.state if kept else Condition()


async def attribute(scope: Scope, character: Character, name: str, option: str) -> tuple[Bonus, ...]:
    """An attribute's modifier, with any penalty from surgery (L13)."""
    return (await condition_of(scope, character)).attribute(name, needed(character, name, option).value)
