"""Which words ask for evidence."""

import pytest

from eos_insights.wording.confidential import holds_random_key, internal_hosts
from eos_insights.wording.quantities import quantities
from eos_insights.wording.superlatives import superlatives


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Cut p99 latency by 12%", ["12%"]),
        ("From 900 ms to 210ms", ["900 ms", "210ms"]),
        ("Made Redis 3x faster", ["3x"]),
        ("Moved to Python 3.12, saving $1.2M", ["$1.2M"]),
        ("Mentored 5 interns", ["5"]),
        ("Led a team of 8", ["8"]),
        ("Migrated 40 services to Java 17", ["40"]),
        ("Served 2000 students in 2021", ["2000"]),
        ("Reached 10,000+ installs", ["10,000+"]),
        ("Handled 5K requests", ["5K"]),
        ("Raised uptime to 99.95", ["99.95"]),
        ("GPA 3.9", ["3.9"]),
        ("Took 2nd place", ["2nd"]),
        ("Fixed 404 bugs", ["404"]),
        ("Gave Acme 12 new clients", ["12 new clients"]),
        ("Upgraded the cluster, raising the score to 4.8", ["4.8"]),
        ("Grew revenue from 1500-2000 orders", ["1500", "2000"]),
        ("Doubled revenue for millions of users", ["Doubled", "millions"]),
        ("Hired three engineers", ["three"]),
        ("延迟降低４０％", ["40%"]),
        ("QPS达到2000，峰值5万", ["2000", "5万"]),
        ("用Redis支撑3000并发", ["3000"]),
        ("带领五人团队，效率提升三倍", ["五人", "三倍"]),
        ("支撑百万用户，成本降低四成", ["百万", "四成"]),
    ],
)
def test_measures(text, found):
    assert quantities(text) == found


@pytest.mark.parametrize(
    "text",
    [
        "Python 3.12 on S3 and EC2 with k8s",
        "Migrated from Python 2 to 3",
        "Upgraded Django from 3.2 to 4.2",
        "Supports Node 18, 20 and 22, and Python 3.10+",
        "Bump left-pad from 1.1 to 1.3",
        "Released v2.0 and 2.1.3",
        "Ported to .NET 8, C++17, Vue 3 and Ubuntu 22.04",
        "Added OAuth 2.0, HTTP/2, TLS 1.3, 2FA and SHA-256",
        "Passed ISO 27001 and SOC 2",
        "Fine-tuned GPT-4, Llama 3 and ResNet-50",
        "Rolled out Office 365 on Windows 11",
        "A 3D viewer in Three.js for 64-bit phones on 5G",
        "Streamed 4K video in 1080p",
        "Closed #41 and PAY-1234 in phase 2",
        "Fixed the 404 page and 500 errors",
        "Launched in 2021, on 2023-04-05, on March 3 and in Q3 2022",
        "Ran the 2019-2020 season",
        "Reverted 3f9a1c2",
        "See https://example.org/issues/12 and `retries = 3`",
        "Two-factor login with 24/7 support",
        "2021年3月将MySQL 5.7升级到8.0",
        "从0到1搭建第三方支付，十分稳定",
        "使用Java8和Spring Boot 3开发",
        "基于 Vue 3 个人博客",
        "Spring Boot 3 项目",
    ],
)
def test_names_dates_and_versions_are_no_numbers(text):
    assert quantities(text) == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Built the fastest, world-class parser", ["fastest", "world-class"]),
        ("The company's first mobile app", ["first"]),
        ("The most reliable service", ["The most reliable"]),
        ("打造业界领先、性能最好的引擎", ["业界领先", "最好"]),
        ("Followed best practices with the latest tools, at least", []),
        ("Shortest path search with best-effort delivery", []),
        ("Shows the most recent orders first", []),
        ("遵循最佳实践，调整最大连接数，添加唯一索引，最终一致", []),
    ],
)
def test_superlatives(text, found):
    assert superlatives(text) == found


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("See http://jira/browse/PAY-1 and 192.168.4.20:8080", ["jira", "192.168.4.20"]),
        ("迁移到git.corp.example上", ["git.corp.example"]),
        (
            "Proxy wiki.internal.example.com via nas-2.local.",
            ["wiki.internal.example.com", "nas-2.local"],
        ),
        ("Use threading.local, .env.local, config.local.json and org.gradle.internal", []),
        ("http://localhost:8001, http://127.0.0.1, host.docker.internal and 8.8.8.8", []),
        ("Bump to 10.15.7 at https://example.org/internal.corp.html", []),
    ],
)
def test_internal_hosts(text, found):
    assert internal_hosts(text) == found


def test_hashes_and_identifiers_are_no_keys():
    assert not holds_random_key("3f9a1c2d" * 5 + " Base64ToUtf8StreamConverter")
