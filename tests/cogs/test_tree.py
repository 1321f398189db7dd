"""What must hold for every command and every kind of record."""

from cogs.projects.cards import panel
from rules.project import Job
from rules.record import KINDS
from services.work import work_shift


def size(node):
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(map(size, [*node.get("options", ()), *node.get("choices", ())]))


async def test_every_command_is_within_discords_limits(table):
    tree = table.env.bot.tree
    assert {c.name: n for c in tree.get_commands() if (n := size(c.to_dict(tree))) > 8000} == {}
    for command in tree.walk_commands():
        for part in (command, *getattr(command, "parameters", ())):
            assert not part.description.endswith("…"), f"{command.qualified_name}: {part.name} is undescribed or cut"


async def test_every_kind_of_job_can_be_worked_and_drawn(table):
    for job in (kind for kind in KINDS.values() if issubclass(kind, Job)):
        assert work_shift.dispatch(job) is not work_shift.dispatch(object), job
        assert panel.dispatch(job) is not panel.dispatch(object), job
