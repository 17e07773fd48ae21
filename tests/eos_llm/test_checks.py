import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eos_llm.checks import compare, same_words

LATENCY = "Cut latency from 1.5 s to 300 ms"


def words(spans):
    return [span.text for span in spans]


@pytest.mark.parametrize(
    ("source", "sentence", "numbers"),
    [
        (LATENCY, "Latency fell from 1,500 ms to 0.3 seconds", []),
        (LATENCY, "Cut latency by 300 ms", ["300 ms"]),
        (LATENCY, "Cut latency from 300 ms to 1.5 s", ["300 ms", "1.5 s"]),
        (LATENCY, "Cut latency by 80% for thousands", ["80%", "thousands"]),
        ("Cut builds from 50 minutes to 14", "Builds take fourteen minutes", []),
        ("Moved 40 services", "Moved 40% of the services", ["40%"]),
        ("Raised $4,200", "Raised $4.2k, or €4,200", ["€4,200"]),
        ("Made it 2x faster", "Doubled its speed, then tripled it", ["tripled"]),
        ("Placed third of 28", "Came 3rd of twenty-eight", []),
        ("Upgraded to 2.1.3", "Upgraded to 2.1.4", ["2.1.4"]),
        ("Shipped it", "Shipped it in 2022, not 2019", ["2019"]),
        ("Shipped it", "From Jan 2021, 2021.02 or 04/2021 to 2023年6月", ["Jan 2021", "2021.02"]),
        ("覆盖30万用户，错误率下降一半", "覆盖三十万用户，错误率下降百分之五十", []),
        ("耗时从40分钟缩短到6分钟", "耗时缩短到6秒", ["6秒"]),
        ("接入登录", "统一接入第三方登录，十分顺利", []),
        ("获得二等奖", "获得一等奖", ["一"]),
    ],
)
def test_a_figure_needs_the_sources_value_unit_and_part(source, sentence, numbers):
    assert words(compare(sentence, [source], context="2021-03 – 2023-06").numbers) == numbers


@pytest.mark.parametrize(
    ("source", "sentence", "names"),
    [
        ("Tuned PostgreSQL on k8s", "Tuned Postgres on Kubernetes at Globex", []),
        ("Tuned PostgreSQL", "Tuned mysql for Initech", ["mysql", "Initech"]),
        ("Wrote it in JavaScript", "Wrote it in Java", ["Java"]),
        ("Added right-to-left layout", "Added RTL layout to the UI in March", []),
        ("Wrote the parser", "Google adopted the parser", ["Google"]),
        ("整理公司文档", "在腾讯审阅公司文档", ["腾讯"]),
        ("整理文档", "在远方科技用Redis整理文档", ["远方科技", "Redis"]),
    ],
)
def test_a_name_must_be_in_the_source_or_its_context(source, sentence, names):
    assert words(compare(sentence, [source], context="Globex").names) == names


@pytest.mark.parametrize(
    ("sources", "sentence", "roles"),
    [
        (["Built the cache"], "Led the cache work single-handedly", ["Led", "single-handedly"]),
        (["Led the cache work"], "Spearheaded the cache work", []),
        (["Built the cache"], "Built a cache, which led to faster pages", []),
        (["Built the cache"], "Built the cache, supervised by a colleague", []),
        (["Helped migrate billing"], "I migrated billing", ["migrated"]),
        (["Helped migrate billing"], "Contributed to the billing migration", []),
        (["Helped migrate billing, and wrote the scripts"], "Wrote the scripts", []),
        (["Led the audit", "Built the cache"], "Led the cache work", ["Led"]),
        (["Built the cache"], "As a senior engineer, built the cache", ["senior"]),
        (["参与订单系统重构"], "主导订单系统重构", ["主导"]),
        (["参与订单系统重构"], "重构了订单系统", ["重构"]),
        (["参与订单系统重构"], "在导师带领下协助重构订单系统", []),
    ],
)
def test_a_role_is_no_stronger_than_its_source(sources, sentence, roles):
    assert words(compare(sentence, sources, context="Engineer").roles) == roles


@pytest.mark.parametrize(
    ("source", "sentence", "added", "dropped"),
    [
        ("Did not ship the cache", "Shipped a fast cache", ["fast"], ["Did not"]),
        ("We built two caches", "I built 2 caches", [], ["We"]),
        ("计划迁移日志系统", "顺利迁移了日志系统", ["顺利"], ["计划"]),
        ("订单系统重构", "重构了订单系统", [], []),
    ],
)
def test_added_and_dropped_words_are_found(source, sentence, added, dropped):
    comparison = compare(sentence, [source])
    assert (words(comparison.added), words(comparison.dropped)) == (added, dropped)


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("write the `parser`", "Wrote the parser.", True),
        ("Adds retries, and logs them", "Added retries and logs them", True),
        ("重构订单系统，编写文档", "重构了订单系统编写文档。", True),
        ("Moved the service", "Moved the services", False),
        ("Ported Go to Rust", "Ported Rust to Go", False),
        ("Took 1.5 s", "Took 1-5 s", False),
        ("Had <5 errors", "Had >5 errors", False),
        ("Wrote C", "Wrote C++", False),
    ],
)
def test_the_same_words_differ_only_in_case_punctuation_and_tense(first, second, same):
    assert same_words(first, second) is same


PARTS = """led helped to from by 1 2,000 3.5 % k ms twenty 十 万 两 成 百分之 主导 参与 腾讯
Go K8s é ＄ １ ½ ² İ ſ $ . ,"""
TEXTS = st.lists(st.sampled_from([" ", *PARTS.split()]), max_size=12).map("".join)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(TEXTS, TEXTS)
def test_a_copy_differs_in_nothing_and_highlights_never_overlap(sentence, source):
    copy = compare(sentence, [sentence])
    assert (copy.overstates, copy.added, copy.dropped) == (False, (), ())
    at = 0
    for span in compare(sentence, [source]).added:
        assert at <= span.start < span.end
        assert sentence[span.start : span.end] == span.text
        at = span.end
