"""The resume that we print is one that we can read."""

import pytest

from eos_core import Context, build_experience
from eos_resume.resume import Entry
from tests.browser import browser, page  # noqa: F401

# ruff: noqa: F811
_CAREERS = {
    "en": [
        ("work", "", "Example Ltd", "Backend Engineer", "2022-01", None, "Ran the on-call rota"),
        ("other", "Payout service", "", "", "2022-03", "2023-01", "Built the payout queue"),
        ("work", "", "Sample Inc", "Developer", "2021-07", "2021-12", "Wrote the billing API"),
        ("personal", "Library system", "", "", "2020-03", "2020-06", "Built the loans module"),
        ("education", "", "Sample University", "BSc", "2017-09", "2021-06", ""),
        ("award", "National Scholarship", "", "", "2020-10", "2020-10", ""),
        ("award", "Best Paper Award", "Example Society", "", "2019-05", "2019-05", ""),
        ("certificate", "Kubernetes Administrator", "CNCF", "", "2022-03", "2022-03", ""),
        ("publication", "Fast ledgers on slow disks", "", "", "2021-08", "2021-08", ""),
    ],
    "zh": [
        ("work", "", "示例科技有限公司", "后端工程师", "2022-01", None, "负责支付系统的对账服务"),
        ("other", "支付网关", "", "", "2022-03", "2023-01", "实现退款队列"),
        ("work", "", "样本网络有限公司", "开发工程师", "2021-07", "2021-12", "编写计费接口"),
        ("personal", "图书管理系统", "", "", "2020-03", "2020-06", "实现借阅模块"),
        ("education", "", "示例大学", "本科", "2017-09", "2021-06", ""),
        ("award", "国家奖学金", "教育部", "", "2020-10", "2020-10", ""),
        ("award", "蓝桥杯省赛一等奖", "", "", "2019-05", "2019-05", ""),
        ("certificate", "软件设计师", "", "", "2022-03", "2022-03", ""),
        ("publication", "面向慢速磁盘的快速账本", "", "", "2021-08", "2021-08", ""),
    ],
}


def entries(home):
    return {
        each.title: (
            each.type,
            each.organization,
            each.role,
            each.period,
            [c.text for c in each.claims],
        )
        for each in Context(home).owner_view()
    }


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_printed_page_and_the_word_file_give_the_same_entries(
    eos, ctx, page, tmp_path, language
):
    eos("config", "set", "profile.name", "Sample Person")
    job = None
    for type, title, organization, role, start, end, claim in _CAREERS[language]:
        record = {
            "type": type,
            "title": Entry(type, title, organization, role).title,
            "organization": organization,
            "role": role,
            "period": {"start": start, "end": end, "ongoing": not end},
            "contribution": [claim] if claim else [],
            "status": "active",
            "parent": job if type == "other" else None,
        }
        ctx.archive.add(built := build_experience(record))
        job = job or built.id
    written = entries(eos.home)
    eos("export", "docx", "--lang", language, "--out", tmp_path / "page.docx")
    eos("export", "html", "--one-page", "--lang", language, "--out", tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    page.pdf(path=tmp_path / "page.pdf", format="A4")
    for file in ("page.docx", "page.pdf"):
        eos.home = tmp_path / f"from-{file}"
        eos("import", tmp_path / file, "-y")
        assert entries(eos.home) == written, file
