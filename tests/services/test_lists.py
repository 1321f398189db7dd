import asyncio

import pytest

from rules.refusal import Refusal
from rules.solarlink.catalogue import SAMPLES, Catalogue, Row
from services import lists
from tests.actors import GM, PLAYER

LIST = b"Name,Price,Score\nRope,8,9B\n"


async def test_a_double_tap_imports_once(app):
    draft = (await lists.preview(app, GM, LIST)).draft
    results = await asyncio.gather(*(lists.confirm(app, GM, draft) for _ in range(2)), return_exceptions=True)
    assert sorted(type(result).__name__ for result in results) == ["ListImported", "Refusal"]


async def test_only_a_gm_confirms(app):
    draft = (await lists.preview(app, GM, LIST)).draft
    with pytest.raises(Refusal, match="Only the GM"):
        await lists.confirm(app, PLAYER, draft)


async def test_a_preview_of_a_list_that_has_since_changed_is_not_imported(app):
    draft = (await lists.preview(app, GM, LIST)).draft
    async with app.action(GM) as action:
        await action.keep(None, Catalogue((Row.of(SAMPLES[0]),)))
    with pytest.raises(Refusal, match="has changed since"):
        await lists.confirm(app, GM, draft)


async def test_a_list_holds_five_thousand_items_and_no_more(app):
    full = b"Name,Score\n" + b"".join(b"Item %d,3\n" % number for number in range(5000))
    assert (await lists.confirm(app, GM, (await lists.preview(app, GM, full)).draft)).added == 5000
    with pytest.raises(Refusal, match="5,001"):
        await lists.preview(app, GM, LIST)
