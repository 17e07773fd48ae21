import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eos_core import UsageError, format_period, parse_date


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("2024", "2024"),
        ("2024/3", "2024-03"),
        ("Mar 2024", "2024-03"),
        ("Sept. 2024", "2024-09"),
        ("2024年3月", "2024-03"),
        ("２０２４年３月５日", "2024-03-05"),
        ("03/2024", "2024-03"),
        ("2024.10", "2024-10"),
        ("March 5th, 2024", "2024-03-05"),
        ("5 March 2024", "2024-03-05"),
        ("25/12/2024", "2024-12-25"),
        ("12/25/2024", "2024-12-25"),
        ("04/04/2024", "2024-04-04"),
        ("20240305", "2024-03-05"),
        ("2024-03-05T10:00:00Z", "2024-03-05"),
    ],
)
def test_dates_keep_their_precision(text, date):
    assert parse_date(text) == date


@pytest.mark.parametrize(
    "text",
    ["", "soon", "2024-13", "2023-02-29", "24-03", "2021-2022", "-2024", "Ma 2024", "2024-0"],
)
def test_what_is_no_date_is_refused(text):
    with pytest.raises(UsageError, match="not a date"):
        parse_date(text)


def test_an_ambiguous_date_offers_both_readings():
    with pytest.raises(UsageError, match="ambiguous") as error:
        parse_date("03/04/2022")
    assert error.value.hint == "Write 2022-03-04 or 2022-04-03."


@given(st.text(alphabet="0123456789-/. 年月marMar²", max_size=14))
def test_a_parsed_date_parses_as_itself(text):
    with contextlib.suppress(UsageError):
        date = parse_date(text)
        assert parse_date(date) == date


def test_periods_show_only_what_is_known():
    assert format_period(None, None, False) == ""
    assert format_period("2020-01-05", None, False) == "2020-01"
    assert format_period("2020", None, True) == "2020 – present"
    assert format_period("2020-01-05", "2020-01-20", False) == "2020-01"
