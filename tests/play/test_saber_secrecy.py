"""At 8D every task of the default saber succeeds on threes, and at 7D+1 seven fail in the same hours."""

import random
import re

import pytest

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
]
SUGGESTIONS = [("saber check", "task"), ("saber rebuild", "task"), ("work", "project"), ("saber ignite", "saber")]
TELLING = {"Ignite", "Check every task", "Abandon"}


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
        if buttons := [label for label in answer.buttons if label not in {*TELLING, "Add a note"}]:
            seen.append(shape(await seat.press(answer, chooser.choice(buttons))))
    await server.player("work", shifts=50)
    return seen


@pytest.mark.parametrize("seed", range(3))
async def test_a_flawed_saber_looks_like_a_sound_one_until_it_is_lit(table, seed):
    elsewhere = Server(table.env)
    assert await transcript(table, "8D", seed) == await transcript(elsewhere, "7D+1", seed)
    assert "It is flawless" in await table.player("saber ignite")
    assert "flaws go off" in await elsewhere.player("saber ignite")
