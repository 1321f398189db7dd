"""The options that saber commands share."""

from collections.abc import Iterable

from discord import app_commands

from cogs.ui.ask import Ask
from cogs.ui.slash import Suggestions, choices, suggester
from rules.names import slug
from rules.saber.attempts import Work
from rules.saber.menu import Option
from services.saber import building, using

SABERS = "Build, light and look after a lightsaber (Star Wars D6)"
WHICH = "Which saber, if you have more than one"

any_saber = suggester(lambda ask, typed: using.suggest(ask.app, ask.actor, typed, control=False))
own_saber = suggester(lambda ask, typed: using.suggest(ask.app, ask.actor, typed, control=True))
open_build = suggester(lambda ask, typed: building.suggest_builds(ask.app, ask.actor, typed))


def explained(options: Iterable[Option]) -> list[app_commands.Choice[str]]:
    """Choices whose labels say what they do."""
    return choices({f"{option.label}: {option.effect}": option.key for option in options})


async def _task_names(ask: Ask, typed: str, work: Work, others: dict[str, str]) -> Suggestions:
    tasks = await building.tasks_for(ask.app, ask.actor, ask.option("saber"), work)
    names = others | {task.name: task.name for task in tasks}
    return {label: value for label, value in names.items() if slug(typed) in slug(label)}


_HABITS = {"All: check every task, now and from now on": "all", "None: stop checking every task": "none"}

task_to_check = suggester(lambda ask, typed: _task_names(ask, typed, Work.CHECK, _HABITS))
task_to_rebuild = suggester(lambda ask, typed: _task_names(ask, typed, Work.REBUILD, {}))
