"""A saber at the head of its project's exported page."""

from dataclasses import replace

from cogs.projects.cards import Portrait, portrait
from cogs.saber.figures import figure_lines
from cogs.saber.picture import GLOWS, draw_saber
from rules.saber.mods import Mod
from rules.saber.saber import Saber
from services.views import ItemView


@portrait.register
def _saber(saber: Saber, item: ItemView[Saber]) -> Portrait | None:
    """Its blade is unknown until it is first lit. After that it is drawn lit, unless it could not be."""
    if not saber.blade or saber.destroyed:
        return None
    blade, twin = replace(saber.blade, length_cm=saber.length.total), Mod.MULTI_DIRECTIONAL in saber.modes
    picture = draw_saber(blade, saber.design.handle_cm, lit=saber.condition.usable, twin=twin)
    caption = f"{item.name}, with its {blade.colour} blade of {blade.length_cm} cm"
    return Portrait(picture, caption, GLOWS[blade.colour], list(figure_lines(saber)))
