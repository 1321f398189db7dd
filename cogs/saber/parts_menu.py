"""Choosing a saber's parts from menus that say what each does."""

from dataclasses import replace

from cogs.projects.cards import show_project
from cogs.ui.ask import Ask
from cogs.ui.cards import Card, Field
from cogs.ui.controls import PRIMARY, Pick, control
from cogs.ui.replies import Reply
from rules.saber.design import Design
from rules.saber.menu import Choice
from rules.saber.saber import Saber
from services.saber import building
from services.saber.building import PartsMenu


def bill_field(design: Design) -> Field:
    saber = Saber(design)
    figures = f"Damage {saber.damage.code}, difficulty {saber.difficulty.total} to wield"
    return Field(f"Parts: {design.cost:,} credits", [*(f"{name}: {price:,}" for name, price in design.bill), figures])


def _answer(choice: Choice) -> str:
    return ", ".join(option.label for option in choice.chosen) or "None"


def menu_card(menu: PartsMenu, key: str = "cut0") -> Card:
    """One menu picks what to change, and a second holds its options."""
    project = menu.project
    shown = next((choice for choice in menu.choices if choice.key == key), menu.choices[0])
    topics = [Pick(choice.key, choice.title, _answer(choice), choice is shown) for choice in menu.choices]
    options = [Pick(option.key, option.label, option.effect, option in shown.chosen) for option in shown.options]
    return Card(
        private=True,
        title=f"Parts for {project.name}",
        lines=["Pick what to change, then how. Each change is saved at once."],
        fields=[bill_field(project.state.design)],
        controls=[
            pick_topic(project.id).menu("What to change", topics),
            pick_part(project.id, shown.key).menu(shown.title, options, many=shown.many),
            show_project(project.id).button("Done", PRIMARY),
        ],
        replaces=True,
    )


@control("saber-parts")
async def open_menu(ask: Ask, project: int) -> Reply:
    return replace(menu_card(await building.parts_menu(ask.app, ask.actor, project)), replaces=False)


@control("saber-topic")
async def pick_topic(ask: Ask, project: int) -> Reply:
    return menu_card(await building.parts_menu(ask.app, ask.actor, project), ask.picked[0])


@control("saber-part")
async def pick_part(ask: Ask, project: int, key: str) -> Reply:
    return menu_card(await building.choose_part(ask.app, ask.actor, project, key, ask.picked), key)
