import pytest

from cogs.ui.paging import page_of


@pytest.mark.parametrize(
    ("rows", "number", "shown", "title"),
    [
        ("", 1, "", "Gear"),
        ("abc", 1, "abc", "Gear"),
        ("abcd", 1, "abc", "Gear, page 1 of 2"),
        ("abcd", 2, "d", "Gear, page 2 of 2"),
        ("abcd", 9, "d", "Gear, page 2 of 2"),
    ],
)
def test_a_page_has_its_rows_and_a_number_past_the_end_gives_the_last(rows, number, shown, title):
    page = page_of(rows, number, 3)
    assert (page.rows, page.title("Gear")) == (shown, title)
