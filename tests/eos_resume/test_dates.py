import pytest
from hypothesis import given
from hypothesis import strategies as st

from eos_core import Period
from eos_resume.language.dates import When, find_period


@pytest.mark.parametrize(
    ("text", "start", "end", "ongoing"),
    [
        ("Jan 2020 – Present", "2020-01", None, True),
        ("Sept. 2018 to May, 2023", "2018-09", "2023-05", False),
        ("2019.09-2023.06", "2019-09", "2023-06", False),
        ("2019/9 ~ 2023/6", "2019-09", "2023-06", False),
        ("03/2021", "2021-03", "2021-03", False),
        ("03/2021-11/2022", "2021-03", "2022-11", False),
        ("09/19 - 06/21", "2019-09", "2021-06", False),
        ("Summer 2022", "2022", "2022", False),
        ("Summer 2012 and 2013", "2012", "2013", False),
        ("Fall 2019 - Spring 2020", "2019", "2020", False),
        ("2021年3月至今", "2021-03", None, True),
        ("2021 年 03 月 – 2022 年 12 月", "2021-03", "2022-12", False),
        ("2013.10月-至今", "2013-10", None, True),
        ("2013.8一2014.6", "2013-08", "2014-06", False),
        ("11.09-15.06", "2011-09", "2015-06", False),
        ("2021年9-10月", "2021-09", "2021-10", False),
        ("２０２１．０３—至今", "2021-03", None, True),
        ("2011 -- 2014", "2011", "2014", False),
        ("2011-2014", "2011", "2014", False),
        ("2019–21", "2019", "2021", False),
        ("2019-21", "2019", "2021", False),
        ("2014-09", "2014-09", "2014-09", False),
        ("2013-09 — 2014-01-15", "2013-09", "2014-01-15", False),
        ("Jun – Aug 2019", "2019-06", "2019-08", False),
        ("Nov – Feb 2020", "2019-11", "2020-02", False),
        ("Jan '20 - Mar ’21", "2020-01", "2021-03", False),
        ("March 5, 2020 - 7 June 2021", "2020-03-05", "2021-06-07", False),
        ("25/12/2020", "2020-12-25", "2020-12-25", False),
        ("01/02/2024", "2024", "2024", False),
        ("2014-01-05", "2014-01-05", "2014-01-05", False),
        ("2023-02-30", "2023-02", "2023-02", False),
        ("2020 –", "2020", None, False),
        ("Jan 2020 ➔ Mar 2021", "2020-01", "2021-03", False),
        ("Jan 2020 Mar 2021", "2020-01", "2021-03", False),
        ("2019\t2021", "2019", "2021", False),
        ("2020.03 > Present", "2020-03", None, True),
        ("2018.9-Right now", "2018-09", None, True),
        ("Since 2020", "2020", None, True),
        ("??? — Present", None, None, True),
        ("May 20XX - June 20XX", None, None, False),
        ("Sep 2022 - Expected May 2026", "2022-09", "2026-05", False),
    ],
)
def test_a_period_keeps_the_precision_it_was_written_with(text, start, end, ongoing):
    found = find_period(text)
    assert found.when == When(start, end, ongoing)
    assert (found.begin, found.stop) == (0, len(text))


@pytest.mark.parametrize(
    "text", ["$2000 raised", "2000+ users", "GPA 3.97", "01.05-03.06", "tel 13820195555"]
)
def test_other_numbers_are_not_dates(text):
    assert find_period(text) is None


@pytest.mark.parametrize("text", ["Won at Example Hacks 2016", "A member since 2013-06."])
def test_a_date_in_a_phrase_does_not_stand_apart(text):
    assert not find_period(text).stands_apart


PIECES = (
    "2020|1999|20XX|13|02|31|0|'07|Feb|sept.|Summer|Q3|年|月|至今|-|–|/|.| | to |now|(|?|٣|²|ſ|İ"
)


@given(st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=2), max_size=12).map("".join))
def test_whatever_is_found_is_a_valid_period_inside_the_text(text):
    if found := find_period(text):
        Period(start=found.when.start, end=found.when.end)
        assert 0 <= found.begin < found.stop <= len(text)


@pytest.mark.parametrize(
    "text", ["Hack Week 2016\t2019", "2016, 2019", "2019 / 2016", "May 2019 Present at a fair"]
)
def test_dates_that_only_stand_together_are_no_range(text):
    assert not find_period(text).is_range
