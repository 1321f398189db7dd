"""Two servers differ in one secret, and players make the same calls in both. Every reply must be the same."""

import random
import re

import pytest

from tests.sabers import enter
from tests.table import Server, components_of, text_of

TASKS = ["cut", "polish", "emitter", "lens", "handle", "fitting", "amplitude", "photoharmonics"]
CALLS = [
    *[("work", {"shifts": shifts}) for shifts in (1, 1, 1, 2, 3)],
    ("project list", {}),
    ("project show", {"project": "Dawn"}),
    ("project abandon", {"project": "Dawn"}),
    *[("project log", {"project": "Dawn", "page": page, "public": page == 2}) for page in (1, 2, 3)],
    ("saber show", {"saber": "Dawn"}),
    *[("saber rebuild", {"task": task}) for task in TASKS],
    ("saber rebuild", {"task": "cut", "new_crystal": True}),
    ("mishap", {"severity": "minor", "saber": "Dawn"}),
    ("gm reveal", {"project": "Dawn"}),
    ("saber forecast", {"saber": "Dawn", "skill": "7D"}),
]
SUGGESTIONS = [("saber check", "task"), ("saber rebuild", "task"), ("work", "project"), ("saber ignite", "saber")]
TELLING = {"Ignite", "Check every task", "Abandon"}
FORMS = {"Add a note", "Build from it"}

LIFE_CALLS = [
    *[("work", {"shifts": shifts}) for shifts in (1, 2)],
    ("project list", {}),
    ("saber repair", {"saber": "Dawn"}),
    ("saber modify", {"saber": "Dawn"}),
    ("saber modify", {"saber": "Dawn", "change": "length"}),
    ("saber replace", {"saber": "Dawn", "part": "socket"}),
    ("saber rebuild", {"saber": "Dawn", "task": "photoharmonics"}),
    *[("saber power", {"saber": "Dawn", "event": e}) for e in ("endurance", "fade", "recharge", "immerse")],
    ("mishap", {"severity": "minor", "saber": "Dawn"}),
    ("saber blueprint", {}),
    ("saber share", {"character": "Other"}),
    ("saber give", {"saber": "Dawn", "character": "Other"}),
]
LOOKS = [
    ("saber show", {"saber": "Dawn"}),
    ("saber blueprint", {"name": "Mercy"}),
    ("saber forecast", {"saber": "Dawn"}),
    ("saber forecast", {"blueprint": "Mercy"}),
    ("gm reveal", {"project": "Dawn"}),
    *[(f"project {look}", {"project": name}) for look in ("show", "log") for name in ("Dawn", "Mercy")],
]
LIFE_SUGGESTIONS = [("saber modify", "change"), ("saber start", "blueprint"), ("saber check", "task")]


def shape(answer):
    """All of a reply but the row ids, which differ between campaigns."""
    return [
        (
            message.flags.ephemeral,
            re.sub(r"<t:\d+", "", text_of(message)),
            [embed.colour for embed in message.embeds],
            [re.sub(r"(custom_id': '[\w-]+):\d+", r"\1", str(part.to_dict())) for part in components_of(message)],
            [(attachment.filename, attachment.size) for attachment in message.attachments],
        )
        for message in answer.messages
    ]


async def transcript(server, skill, seed):
    """The Forecast button names the skill, which differs, so the forecast is asked for with one to suppose."""
    chooser = random.Random(seed)
    await server.player("saber start", name="Practice", skill=skill)
    await server.player.press(await server.player("project abandon"), "Abandon")
    answer = await server.player("saber start", name="Dawn")
    seen = [shape(answer)]
    for _ in range(25):
        seat = chooser.choice([server.player, server.player, server.other])
        command, options = chooser.choice(CALLS)
        answer = await seat(command, **options)
        seen += [shape(answer), await seat.suggestions(*chooser.choice(SUGGESTIONS))]
        if buttons := [label for label in answer.buttons if label not in {*TELLING, *FORMS, "Forecast"}]:
            seen.append(shape(await seat.press(answer, chooser.choice(buttons))))
    await server.player("work", shifts=50)
    return seen


@pytest.mark.parametrize("seed", range(2))
async def test_a_flawed_saber_looks_like_a_sound_one_until_it_is_lit(table, seed):
    """At 8D every task of the default saber succeeds on threes, and at 7D+1 seven fail in the same hours."""
    elsewhere = Server(table.env)
    assert await transcript(table, "8D", seed) == await transcript(elsewhere, "7D+1", seed)
    assert "It is flawless" in await table.player("saber ignite")
    assert "flaws go off" in await elsewhere.player("saber ignite")


async def blueprint_verdict(server, dice, spoiled):
    await server.gm("gm set", setting="blind_rolls", value="off")
    await server.player("saber blueprint", name="Mercy")
    dice.then(3, 3, *[1 if spoiled else 5] * 5)
    return [await server.player("work"), await server.player("saber start", name="Dawn", blueprint="Mercy")]


async def failed_redesign(server, dice, spoiled):
    await enter(server.player)
    await server.player("saber modify", change="light shift")
    dice.then(3, 3, *[1 if spoiled else 5] * 5)
    return [await server.player("work", shifts=3)]


async def retuning_bonus(server, dice, spoiled):
    await enter(server.player, bonus=2)
    await server.player("saber replace", part="lens", ready_made=True)
    dice.then(3, 3, *[4 if spoiled else 3] * 10)
    return [await server.player("work")]


async def secret_mishap(server, dice, spoiled):
    await enter(server.player)
    lit = await server.player("saber ignite")
    if spoiled:
        assert (await server.gm("mishap", severity="heavy damage", saber="Dawn", parts="as well", secret=True)).private
        assert (await server.gm("mishap", severity="minor", secret=True)).private
    return [await server.player.press(lit, label) for label in ("Roll damage", "History", "Switch off")]


async def life_transcript(server, dice, stage, spoiled):
    chooser = random.Random(stage.__name__)
    for seat in (server.player, server.other):
        await seat("saber blueprint", name="Practice", skill="5D", engineering="5D")
        await seat.press(await seat("project abandon"), "Abandon")
    seen = list(map(shape, await stage(server, dice, spoiled)))
    for command, options in LOOKS:
        seen.append(shape(await server.player(command, **options)))
    truth = await server.gm("gm reveal", project="Mercy" if stage is blueprint_verdict else "Dawn")
    for command, options in chooser.sample(LIFE_CALLS, 10) + LOOKS[:1]:
        seat = chooser.choice([server.player] * 5 + [server.other])
        answer = await seat(command, **options)
        seen += [shape(answer), await seat.suggestions(*chooser.choice(LIFE_SUGGESTIONS))]
        if buttons := [label for label in answer.buttons if label not in TELLING | FORMS]:
            seen.append(shape(await seat.press(answer, chooser.choice(buttons))))
    return seen, truth


@pytest.mark.parametrize(
    ("stage", "secret"),
    [
        (blueprint_verdict, "Verdict: a Moderate flaw"),
        (failed_redesign, "Fit light shift: **Minor flaw**"),
        (retuning_bonus, "The new tuning shows: damage +1"),
        (secret_mishap, "It takes Heavy damage"),
    ],
)
async def test_a_secret_moves_nothing_that_a_player_sees_and_the_gm_can_reveal_it(table, stage, secret):
    sound, sound_truth = await life_transcript(table, table.dice, stage, spoiled=False)
    spoiled, truth = await life_transcript(Server(table.env), table.dice, stage, spoiled=True)
    assert sound == spoiled
    assert truth.private
    assert secret in truth
    assert secret not in sound_truth


async def test_a_secret_mishap_waits_in_a_build_for_its_first_ignition(table):
    card = await table.player("saber start", name="Dawn", skill="8D")
    assert "never been lit" in await table.gm("mishap", severity="moderate", saber="Dawn")
    await table.gm("mishap", severity="moderate", saber="Dawn", secret=True)
    assert shape(await table.player("saber show"))[0][3] == shape(card)[0][3]
    await table.player.pick(await table.player.press(card, "Change parts"), "relacite", menu=1)
    await table.player("work", shifts=12)
    assert "mishap" not in table.player.sees() + (await table.player("project log")).text
    assert "−1D skill and −1D damage until repaired" in await table.player("saber ignite")


async def test_an_npcs_skill_stays_off_the_table_in_work_that_a_player_rolls_openly(table):
    gm = table.gm
    await gm("gm set", setting="blind_rolls", value="off")
    await gm("character create", name="Odan", npc=True)
    await gm("saber start", name="Dawn", skill="9D+1", character="Odan")
    await gm("work", shifts=12)
    await gm("saber ignite")
    await gm("mishap", severity="light damage", saber="Dawn")
    for command, options in (("saber repair", {}), ("saber modify", {"change": "damage"})):
        await gm(command, **options)
        await gm("work", shifts=3)
    assert "Finished: Damage step 1" in table.player.sees()
    assert not re.search(r"9D|28\b(?! (cm|SP))", table.player.sees())
