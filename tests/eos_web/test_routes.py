"""The workbench's routes, in the cases that a browser test would be too slow for."""

import json
import subprocess
import time

import pytest

from eos_core import Experience, edits
from eos_web._workbench.jobs import Job
from tests.eos_web.samples import ledger, record

ARCHIVE = "/api/archive"


def finished(client, path):
    deadline = time.monotonic() + 60
    while (job := client.get(path).json())["state"] == "running":
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return job


def preview(client, source, **form):
    assert client.post(f"{ARCHIVE}/import", json={"source": source, **form}).is_success
    return finished(client, f"{ARCHIVE}/import")


def edit(client, *changes, revision=None):
    path = f"{ARCHIVE}/records/exp_ledger"
    revision = revision or client.get(path).json()["revision"]
    return client.patch(path, json={"revision": revision, "changes": changes})


def test_looking_at_an_empty_home_does_not_create_it(client, home):
    for path in [
        "overview",
        "records",
        "search?text=x",
        "history",
        "settings",
        "exports",
        "import",
        "import/connectors",
        "verify",
        "brief",
        "brief/runs",
        "insights/stats",
        "insights/profile",
        "insights/lint",
    ]:
        assert client.get(f"{ARCHIVE}/{path}").status_code == 200, path
    assert client.post(f"{ARCHIVE}/exports/markdown", json={}).is_success
    assert not home.exists()


def test_an_edit_keeps_what_the_form_does_not_know(client, ctx):
    ctx.archive.add(ledger(serial=2**70, tags=["a, b"]))
    assert edit(client, {"do": "set", "key": "role", "value": "Lead"}).is_success
    stored = json.loads(ctx.archive.stored("exp_ledger").data)
    assert (stored["role"], stored["serial"], stored["tags"]) == ("Lead", 2**70, ["a, b"])


def test_changes_are_saved_together_or_not_at_all(client, ctx):
    ctx.archive.add(ledger())
    before = ctx.archive.stored("exp_ledger")
    drop = {"do": "drop", "claim": "cl_batch"}
    reply = edit(client, drop, {"do": "set", "key": "end", "value": "2019"})
    assert (reply.status_code, "before the start" in reply.json()["detail"]) == (400, True)
    assert edit(client, drop, revision="stale").status_code == 409
    assert ctx.archive.stored("exp_ledger") == before


def test_a_merged_claim_is_reported_with_its_new_proof(client, ctx):
    plain = ctx.archive.add(ledger()).result[0].id
    reply = edit(client, {"do": "merge", "claim": plain, "other": "cl_batch"}).json()
    assert (reply["claims"][plain]["proof"], reply["claims"][plain]["evidence"]) == (
        "linked",
        ["ev_41"],
    )


def test_undo_takes_back_only_the_operation_that_it_names(client, ctx, eos):
    ctx.archive.add(ledger())
    assert edit(client).json()["operation"] is None
    deletion = client.delete(f"{ARCHIVE}/records/exp_ledger").json()
    eos("add", "--title", "From the terminal")

    assert client.post(f"{ARCHIVE}/undo", json=deletion).status_code == 409
    assert [each.title for each in ctx.archive.summaries()] == ["From the terminal"]
    eos("undo")
    assert client.post(f"{ARCHIVE}/undo", json=deletion).json() == {"summary": "delete"}
    history = client.get(f"{ARCHIVE}/history").json()
    assert [(each["summary"], each["undone"]) for each in history] == [
        ("add", True),
        ("delete", True),
        ("add", False),
    ]


def test_what_was_added_unseen_is_not_confirmed(client, ctx):
    ctx.archive.add(ledger(status="draft"))
    seen = {"exp_ledger": client.get(f"{ARCHIVE}/records/exp_ledger").json()["revision"]}
    ctx.archive.update("exp_ledger", lambda each: edits.add_claim(each, "result", "Unseen"))
    assert client.post(f"{ARCHIVE}/confirm", json={"revisions": seen}).status_code == 409
    assert ctx.archive.get("exp_ledger").status == "draft"


def test_an_unreadable_file_is_named_and_costs_only_itself(client, ctx, home):
    ctx.archive.add(ledger())
    (home / "experiences" / "torn.json").write_text("{")
    overview = client.get(f"{ARCHIVE}/overview").json()
    assert overview["total"] == 1
    assert "torn.json" in overview["problems"][0]
    assert "torn.json" in client.post(f"{ARCHIVE}/exports/titles", json={}).json()["problems"][0]


def test_a_preview_saves_nothing_and_can_be_saved_once(client, ctx):
    replaced = preview(client, "diary:Old")
    job = preview(client, "diary:New", visibility="private", type="research")
    assert ctx.archive.summaries() == []

    def save(job):
        return client.post(f"{ARCHIVE}/import/save", json={"job": job["id"], "only": [0]})

    assert [save(replaced).status_code, save(job).status_code, save(job).status_code] == [
        409,
        200,
        409,
    ]
    (saved,) = ctx.archive.summaries()
    assert (saved.title, saved.status, saved.visibility) == ("New", "draft", "private")
    assert saved.type == "research"


def test_a_stopped_import_keeps_what_it_read_and_blocks_a_second_meanwhile(client):
    form = {"source": "diary:Slow", "options": {"wait": True}}
    client.post(f"{ARCHIVE}/import", json=form)
    assert client.post(f"{ARCHIVE}/import", json=form).status_code == 409
    client.post(f"{ARCHIVE}/import/stop")
    plan = finished(client, f"{ARCHIVE}/import")["result"]
    assert [item["title"] for item in plan["items"]] == ["Slow"]
    assert "partial" in plan["notices"][0]["text"]


def test_a_failed_job_says_why(client):
    assert "the diary is torn" in preview(client, "diary:crash")["error"]["detail"]
    assert "entries" in preview(client, "diary:X", options={"entries": 0})["error"]["detail"]


@pytest.mark.parametrize(
    ("given", "kept"),
    [("../../cv.md", "cv.md"), ("C:\\me\\简历.md", "简历.md"), ("..", "upload"), ("a\0b", "a_b")],
)
def test_an_upload_stays_in_its_folder(client, given, kept):
    reply = client.post(f"{ARCHIVE}/import/upload", params={"name": given}, content=b"text")
    parts = reply.json()["path"].replace("\\", "/").split("/")
    assert (parts[-3], parts[-1]) == ("uploads", kept)


def test_the_folder_picker_lists_folders_only(client, tmp_path):
    for name in ("b", "A", ".hidden"):
        (tmp_path / "code" / name).mkdir(parents=True)
    (tmp_path / "code" / "file").touch()

    def browse(path):
        return client.get(f"{ARCHIVE}/import/folders", params={"path": str(path)})

    assert [each["name"] for each in browse(tmp_path / "code").json()["folders"]] == ["A", "b"]
    assert browse(tmp_path / "code" / "file").status_code == 400


def test_an_export_is_public_unless_widened_and_runs_in_a_sandbox(client, ctx):
    ctx.archive.add(ledger())
    ctx.archive.add(record("Secret", visibility="private"))
    made = client.post(f"{ARCHIVE}/exports/titles", json={}).json()
    file = client.get(made["url"])
    assert (file.text, made["name"]) == ("Ledger service\n", "experience-titles.txt")
    assert made["left_out"][0]["text"].endswith("1 private record.")
    assert file.headers["content-security-policy"].startswith("sandbox ")
    assert "allow-same-origin" not in file.headers["content-security-policy"]

    wider = client.post(f"{ARCHIVE}/exports/titles", json={"include": ["private"]}).json()
    assert "Secret" in client.get(wider["url"]).text
    assert client.get("/files/guess").status_code == 404


def test_an_offline_verify_asks_no_network_verifier(client, ctx):
    ctx.archive.add(ledger())
    client.post(f"{ARCHIVE}/verify", json={"offline": True})
    assert finished(client, f"{ARCHIVE}/verify")["result"] == {"skipped": {"needs the network": 1}}
    assert client.get(f"{ARCHIVE}/verify/verdicts").json()["counts"] == {"unchecked": 1}


def test_a_bad_setting_is_named_but_its_value_is_never_sent(client, ctx, home):
    ctx.archive.add(Experience(title="X"))
    (home / "config.toml").write_text('[ai]\napi_key_env = "sk-not-a-real-key"\n')
    reply = client.get(f"{ARCHIVE}/settings")
    assert "ai.api_key_env has a bad value" in reply.text
    assert "sk-not" not in reply.text
    assert client.put(f"{ARCHIVE}/settings/profile.email", json={"value": "x"}).status_code == 400


def test_the_demo_works_beside_a_home_that_cannot_be_read(client, ctx, home):
    ctx.archive.add(ledger())
    (home / "config.toml").write_text("[broken")
    records = client.get("/api/demo/contents").json()["records"]
    assert all(each["title"].startswith(("Sample", "示例")) for each in records)
    assert client.get("/api/demo/brief/sources/exp_ledger").status_code == 404
    assert client.get(f"{ARCHIVE}/records").status_code == 503


def test_a_job_shows_no_result_until_it_says_that_it_is_done(ctx):
    job = Job(ctx, lambda _: "plan")
    job.thread.join()
    assert job.to_json(str)["result"] == "plan"
    job.state = "running"  # As a request finds it when the work ends while it is being answered.
    assert job.to_json(str)["result"] is None


def test_a_list_is_repeated_on_the_command_line_but_not_in_a_form(client, eos):
    assert "login. Repeat it for each." in " ".join(eos("import", "--help").out.split())
    assert "Repeat it" not in client.get(f"{ARCHIVE}/import/connectors").text


def test_requests_and_jobs_are_answered_in_the_pages_language(client):
    client.headers["Accept-Language"] = "zh"
    assert "经历" in client.get(f"{ARCHIVE}/records/exp_none").json()["detail"]
    client.post(f"{ARCHIVE}/import", json={"source": "diary:Slow", "options": {"wait": True}})
    client.post(f"{ARCHIVE}/import/stop")
    assert "中断" in finished(client, f"{ARCHIVE}/import")["result"]["notices"][0]["text"]
    assert client.get("/messages/zh").json()["{n} claims"] == "{n} 个条目"


def test_a_deleted_record_comes_back_from_history_and_later_work_stays(client, ctx):
    ctx.archive.add(ledger())
    client.delete(f"{ARCHIVE}/records/exp_ledger")
    ctx.archive.add(record("Later"))
    deletion = client.get(f"{ARCHIVE}/history").json()[1]
    assert deletion["changes"][0]["restorable"]
    version = {"id": "exp_ledger", "number": deletion["number"]}
    assert client.post(f"{ARCHIVE}/history/restore", json=version).json()["operation"]
    assert {each.title for each in ctx.archive.summaries()} == {"Ledger service", "Later"}


def test_a_saved_import_suggests_its_job_as_a_step(client, ctx, tmp_path):
    ctx.archive.add(ledger(organization="Harbour Ltd"))
    git = ["git", "-C", tmp_path, "-c", "user.name=Sample", "-c", "user.email=s@harbour.example"]
    (tmp_path / "tides.py").write_text("x = 1\n")
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "add", "tides.py"], check=True)
    subprocess.run([*git, "commit", "-qm", "Add tides", "--date=2022-05-01T12:00"], check=True)
    asked = preview(client, str(tmp_path))["result"]["candidates"]
    client.post(f"{ARCHIVE}/import/identities", json={"asked": [*asked], "mine": [*asked]})

    choice = {"job": preview(client, str(tmp_path))["id"], "only": [0]}
    saved = client.post(f"{ARCHIVE}/import/save", json=choice).json()
    (step,) = saved["notices"][0]["steps"]
    assert (step["record"]["id"], step["command"][2]) == (saved["ids"][0], "parent")
    assert ctx.owner_view().get(saved["ids"][0]).claims[0].proof == "verified"
