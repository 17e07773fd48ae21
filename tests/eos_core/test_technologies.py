import pytest

from eos_core.technologies import aliases, canonical, mentioned


@pytest.mark.parametrize(
    ("name", "usual"),
    [
        ("js", "JavaScript"),
        ("Mongo", "MongoDB"),
        ("K8S", "Kubernetes"),
        (" postgres ", "PostgreSQL"),
        ("golang", "Go"),
        ("go", "Go"),
        ("spring-boot", "Spring Boot"),
        ("c#", "C#"),
        ("阿里云", "Alibaba Cloud"),
        ("knitting", None),
        ("", None),
    ],
)
def test_any_spelling_leads_to_the_usual_one(name, usual):
    assert canonical(name) == usual


def test_aliases_start_with_the_usual_spelling_and_all_lead_back_to_it():
    spellings = aliases("pg")
    assert spellings[0] == "PostgreSQL"
    assert "postgres" in spellings
    assert {canonical(spelling) for spelling in spellings} == {"PostgreSQL"}
    assert aliases("knitting") == ()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Wrote C, C++ and C# on .NET, then R.", ["C", "C++", "C#", ".NET", "R"]),
        ("A Node.js API on k8s and Kubernetes.", ["Node.js", "Kubernetes"]),
        ("React Native, Spring Boot and React", ["React Native", "Spring Boot", "React"]),
        ("用go和Redis重写，部署在阿里云的K8s上", ["Go", "Redis", "Alibaba Cloud", "Kubernetes"]),
        ("Go services behind a REST API", ["Go", "REST"]),
        ("A Kafka-based queue, Java8/MySQL", ["Kafka", "Java", "MySQL"]),
        ("Ｐｙｔｈｏｎ 与 scikit-learn", ["Python", "scikit-learn"]),
        ("Rust", ["Rust"]),
    ],
)
def test_prose_gives_its_technologies_in_order(text, names):
    assert mentioned(text) == names


@pytest.mark.parametrize(
    "text",
    [
        "We go for a swift rest in spring and react to the spark.",
        "Go to the office. Swift action followed. Excel at sales.",
        "Raised a Series C for R&D in Spring 2021, with C-level Go-to-market plans.",
        "负责C端产品，完成C轮融资",
        "See example.net for the setup.py file",
        "Reached 2,000 GitHub stars and 40k npm downloads",
        "Published on GitLab",
        "开源在 GitHub，GitHub 3k+ star",
    ],
)
def test_ordinary_words_are_not_technologies(text):
    assert mentioned(text) == []


def test_a_site_counts_where_it_was_worked_with():
    text = "Moved the builds from GitLab to run on GitHub Actions"
    assert mentioned(text) == ["GitLab", "GitHub Actions"]
