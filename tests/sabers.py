"""Builders and sabers for tests."""

from dataclasses import replace

from rules.dice.weg import DieCode
from rules.saber import changes
from rules.saber.attempts import Builder
from rules.saber.design import Design
from rules.saber.parts import Colour
from rules.saber.saber import Blade, Saber
from rules.saber.skills import REPAIR
from rules.settings import Settings
from rules.sheet import Sheet


def builder(skill, **others):
    sheet = Sheet().with_stat(REPAIR, skill if isinstance(skill, DieCode) else DieCode.parse(skill))
    for name, code in others.items():
        sheet = sheet.with_stat(name, DieCode.parse(code))
    return Builder(sheet, Settings())


def saber_with(modifications="", **parts):
    """A finished saber, lit, of the default design but for what is given."""
    fitted, steps = changes.read_list(modifications)
    design = replace(Design(**parts), mods=fitted)
    return Saber(design, Blade(Colour.BLUE, 120), ignitions=1, switched_on=True, steps=steps)


async def enter(seat, **options):
    return await seat("saber enter", **{"name": "Dawn", "colour": "blue"} | options)
