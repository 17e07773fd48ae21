"""What a query finds, and what it doesn't."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from eos_text import spans, tokens

SHA = "3f9a1c20b7d4e8f1a2b3c4d5e6f708192a3b4c5d"


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("migrating", "Migrated the database"),
        ("optimise", "Query optimization"),
        ("build", "Built a crawler"),
        ("crawling", "Built a crawler"),
        ("wrote", "Writing docs"),
        ("indices", "Added an index"),
        ("retries", "Retry failed jobs"),
        ("colour", "Color themes"),
        ("use", "Using queues"),
        ("test", "Testing tools"),
        ("gpu", "Trained on eight GPUs"),
        ("security", "Closed an XSS hole"),
        ("死锁", "Fixed a deadlock"),
        ("maxRetryCount", "Raise max_retry_count"),
        ("apis", "Public API"),
        ("docker", "Dockerized the app"),
        ("dockerised", "Ran it in Docker"),
        ("js", "Wrote JavaScript"),
        ("JavaScript", "Plain JS widgets"),
        ("mongo", "Sharded MongoDB"),
        ("MongoDB", "Sharded mongo"),
        ("golang", "Rewrote it in Go"),
        ("node", "A Node.js server"),
        ("nodejs", "Upgraded Node and npm"),
        ("p5js", "Sketches in p5.js"),
        ("p5", "Sketches in p5.js"),
        ("java", "使用Java8开发"),
        ("vue3", "Moved to Vue 3"),
        ("dotnet", "使用.NET开发"),
        (".net", "An ASP.NET site"),
        ("c++", "Modern C++17"),
        ("c", "C/C++ tooling"),
        ("aws", "On Amazon Web Services"),
        ("amazon web services", "On AWS"),
        ("elasticsearch", "日志存入ES"),
        ("aliyun", "部署在阿里云"),
        ("machine learning", "An ML platform"),
        ("llm", "Large language models"),
        ("realtime", "Real-time chat"),
        ("e-commerce", "An ecommerce site"),
        ("rate-limiting", "Limit the request rate"),
        ("payment gateway", "Refactor PaymentGateway"),
        ("user id", "Rename user_id"),
        ("cafe", "Café site"),
        ("café", "Cafe\u0301 site"),
        ("lodz strasse", "Łódź Straße"),
        ("ＲＥＤＩＳ", "redis"),
        ("c#", "Ｃ＃"),
        ("kafka", "Kaf\u200bka™"),
        ("1200", "Used by 1,200 students"),
        ("200 ms", "Down to 200ms"),
        ("user's cache", "Cache per user"),
        ("migration of the ledger", "Ledger migration"),
        ("кэш", "Новый КЭШ"),
        ("锁", "用分布式锁防止重复预约"),
        ("预约", "用分布式锁防止重复预约"),
        ("支付网关", "为支付业务设计了统一网关"),
        ("分布式锁", "分布式系统里的锁"),
        ("缓存层", "缓存分为两层"),
        ("订单的迁移", "迁移历史订单"),
        ("用Redis做缓存", "缓存放在 Redis 里"),
        ("限流，熔断", "熔断与限流"),
        ("倒排索引", "实现倒排\n索引"),
        ('"zero downtime"', "With zero-downtime deploys"),
        ("“消息队列”", "通过消息队列削峰"),
        (SHA[:7], f"Reverts {SHA}"),
        ('"unclosed quote', "A quote, unclosed"),
        ("OR", "This or that"),
        ("title:ledger", "The ledger title"),
    ],
)
def test_finds_without_correcting(ctx, write, query, text):
    write("a", text)
    result = ctx.owner_view().search(query)
    assert [hit.snippet for hit in result.hits] == [text]
    assert result.corrected is None


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("R", "React and Rust for R&D"),
        ("java", "JavaScript"),
        ("react", "A chain reaction"),
        ("rust", "A REST API"),
        ("docking", "Docker"),
        ("golang", "Wrote the go to market plan"),
        ("node.js", "Drained each node"),
        (".net", "Net income at example.net"),
        ("3.12", "Took 3 people 12 days"),
        ("2021", "In 2022"),
        ("cat", "Cut costs"),
        ("支付", "支持分期付款"),
        ("支付", "分支，付款"),
        ('"downtime zero"', "Zero downtime"),
        ('"migrate"', "Migrated"),
        ('"支付网关"', "支付的网关"),
        ("*", "Ledger"),
        ("", "Ledger"),
    ],
)
def test_does_not_find(write, find, query, text):
    write("a", text)
    assert find(query) == []


def test_names_stay_whole(write, find):
    names = {"c": "C", "cpp": "C++", "cs": "C#", "net": ".NET", "node": "Node.js", "r": "R"}
    for name, written in names.items():
        write(name, f"Wrote it in {written}.")
    write("react", "Wrote it in React.")
    assert {name: find(written) for name, written in names.items()} == {n: [n] for n in names}


def test_a_word_of_three_characters_is_split_only_as_a_last_resort(write, find):
    write("whole", "优化数据库")
    write("other", "数据仓库")
    assert find("数据库") == ["whole"]


@pytest.mark.parametrize(
    ("typed", "corrected"),
    [
        ("kuberentes", "kubernetes"),
        ("setlement", "settlement"),
        ("settlememt batch", "settlement batch"),
        ("Batch xsettlement", "Batch settlement"),
        ("migartion", "migration"),
        ("reconc", "reconciler"),
        ("slq", "sql"),
    ],
)
def test_a_slip_is_corrected_and_says_so(ctx, write, typed, corrected):
    write("a", "Batch settlement on k8s", "Migrated the SQL reconciler")
    result = ctx.owner_view().search(typed)
    assert (len(result.hits), result.corrected) == (1, corrected)


@pytest.mark.parametrize(
    ("query", "text", "missing"),
    [
        ("cut settlement time", "Settlement time is 4 minutes", ("cut",)),
        ("ledger zebra", "Ledger", ("zebra",)),
        ("电影推荐系统", "图书推荐系统", ("电影",)),
        ("布龙过滤器", "布隆过滤器", ("布龙",)),
        ("ledger 2019", "Ledger", ("2019",)),
    ],
)
def test_a_partial_match_says_what_it_lacks(ctx, write, query, text, missing):
    write("a", text)
    (hit,) = ctx.owner_view().search(query).hits
    assert (hit.snippet, hit.partial, hit.missing) == (text, True, missing)


def test_an_identifier_matches_whole_first(write, find):
    write("apart", title="Count each retry, up to a max")
    write("whole", "Lowered max_retry_count for the importer of old invoices")
    assert find("max_retry_count") == ["whole", "apart"]


def test_the_correction_suits_the_other_words(ctx, write):
    write("a", "Shard the orders")
    write("b", "Share the notes")
    write("c", "Share the keys")
    assert ctx.owner_view().search("sharx orders").corrected == "shard orders"
    assert ctx.owner_view().search("sharx").corrected == "share"


def test_operators(write, find):
    write("a", "Redis cache in Java")
    write("b", "Redis queue in JavaScript")
    write("c", "Kafka queue, no cache")
    assert find("redis queue") == ["b"]
    assert sorted(find("java OR kafka")) == ["a", "c"]
    assert find("redis java OR kafka") == ["a"]
    assert find("redis -java") == ["b"]
    assert find("redis -js") == ["a"]
    assert find('queue -"redis queue"') == ["c"]
    assert find("-redis") == ["c"]
    assert find("OR kafka OR") == ["c"]


@pytest.mark.parametrize("typed", [SHA[:5], SHA[:7].upper(), SHA[:12], SHA])
def test_a_sha_shows_the_claim_that_cites_it(ctx, write, typed):
    evidence = [{"id": "e", "location": f"https://example.org/a/b/commit/{SHA}"}]
    write("a", "Other work", {"text": "Batch writes", "evidence": ["e"]}, evidence=evidence)
    write("b", evidence=[{"location": f"git:{SHA[:3]}{'0' * 37}"}])
    (hit,) = ctx.owner_view().search(typed).hits
    assert (hit.snippet, hit.proof) == ("Batch writes (3f9a1c2)", "linked")
    assert hit.highlights == ((14, 21),)


def test_a_commit_that_no_claim_cites_is_found(ctx, write):
    write("a", evidence=[{"location": f"git:{SHA}"}])
    assert [hit.field for hit in ctx.owner_view().search(SHA[:7]).hits] == ["evidence"]


PIECES = [
    *'"“”-:*?()[]\\^@~,，. \n\0\ud800',
    "OR",
    "c++",
    "ledger",
    "账",
    "本",
    "的",
    "ﬁ",
    "e\u0301",
]
TEXT = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=12).map("".join)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None)
@given(query=TEXT)
def test_no_query_is_an_error(ctx, home, write, query):
    if not home.exists():
        write("a", "A ledger in C++，账本的 ﬁle")
    for hit in ctx.owner_view().search(query).hits:
        assert all(0 <= start < end <= len(hit.snippet) for start, end in hit.highlights)


@given(TEXT)
def test_every_token_has_its_place(text):
    assert len(spans(text)) == len(tokens(text))
    assert all(0 <= start < end <= len(text) for start, end in spans(text))
