from io import BytesIO

import pytest
from PIL import Image, ImageColor

from cogs.ui.charts import COLOURS, MISSED, Series, bar_chart, binned
from rules.dice.chances import chances
from rules.dice.expression import Target
from rules.dice.notation import parse
from rules.dice.weg import WildOne


def series(text):
    return Series(text, chances(parse(text), WildOne.ADDS)[0].of_total)


def area(png, colour):
    counts = {rgb: count for count, rgb in Image.open(BytesIO(png)).getcolors(100_000)}
    return counts.get(ImageColor.getrgb(colour), 0)


@pytest.mark.parametrize(("comparison", "share"), [(">=", 0.3), (">", 0.25), ("<=", 0.75), ("<", 0.7)])
def test_the_coloured_share_of_the_bars_is_the_chance_of_success(comparison, share):
    png = bar_chart("d20", [series("1d20")], target=Target(comparison, 15))
    met, missed = area(png, COLOURS[0]), area(png, MISSED)
    assert met / (met + missed) == pytest.approx(share, abs=0.01)


def test_wide_ranges_share_bars_that_meet_at_the_target():
    bars = binned([series("20d100")], 1003)
    assert len(bars.starts) <= 61
    assert 1003 in bars.starts
    assert sum(bars.chances[0]) == pytest.approx(1, abs=0.003)


def test_doubled_damage_beside_plain_damage_is_not_drawn_as_a_comb():
    assert binned([series("5d10x2"), series("10d10")]).step % 2 == 0


@pytest.mark.parametrize("texts", [["0"], ["-d4"], ["d2*100000000000"], ["d4", "1000+d4"], ["5", "5"], ["d20*d20"]])
def test_awkward_shapes_are_drawn(texts):
    png = bar_chart("A very long title " * 20, list(map(series, texts)))
    assert all(area(png, colour) for colour in COLOURS[: len(texts)])
