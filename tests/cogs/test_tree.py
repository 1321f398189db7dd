"""What must hold for every command and every kind of record."""

from cogs.projects.cards import panel
from cogs.ui.tree import breaches, definitions
from rules.project import Job
from rules.record import KINDS
from services.work import work_shift


async def test_every_command_is_within_discords_limits(table):
    assert breaches(definitions(table.env.bot.tree)) == []


async def test_every_kind_of_job_can_be_worked_and_drawn(table):
    for job in (kind for kind in KINDS.values() if issubclass(kind, Job)):
        assert work_shift.dispatch(job) is not work_shift.dispatch(object), job
        assert panel.dispatch(job) is not panel.dispatch(object), job
