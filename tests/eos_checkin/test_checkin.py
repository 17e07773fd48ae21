import datetime
import os
import subprocess
import sys

import pytest

from eos_core import ConflictError, UsageError, build_experience
from evals.checkin.replay import replay
from tests.eos_git.repository import ME, Repository

DAY = ("--date", "2023-03-10")
NEW = {"Add refund approvals": 300, "Export invoices to PDF": 120, "Show a currency picker": 20}


@pytest.fixture
def week(eos, tmp_path):
    """A public, confirmed project, and three new pieces of work that wait."""
    repo = Repository(tmp_path / "ledger").commit("Add the account register", {"register.py": 30})
    eos("import", repo.path, "--author", ME, "--visibility", "public", "--yes")
    eos("confirm", "ledger")
    for day, (subject, size) in enumerate(NEW.items(), 6):
        repo.commit(subject, {f"part{day}/code.py": size}, at=f"2023-03-0{day}T09:00+00:00")
    repo.git("tag", "v1.0")
    eos("update", "--offline")


def claims(view):
    return {claim.text: claim for record in view for claim in record.claims}


def waiting(eos, date=DAY[1]):
    return eos("checkin", "--json", "--date", date).json()


def shown(agenda):
    return [p["text"] for w in agenda["work"] for theme in w["themes"] for p in theme["pieces"]]


def test_a_whole_check_in(eos, ctx, week):
    first, second, third = shown(waiting(eos))
    pieces = ["p", "r", "My words", "d", "k"]
    answers = ["Support stopped doing it by hand", "", "Finance uses it", "y", "Mentored an intern"]
    assert "is done" in eos("checkin", *DAY, answers=pieces + answers).out
    mine, public = claims(ctx.owner_view()), claims(ctx.public_view())
    assert mine[first].pinned
    assert not {second, third} & set(mine)
    assert mine[answers[0]].about == mine[first].id
    assert set(mine) - set(public) == {answers[0], answers[4]}
    assert {"My words", "Finance uses it"} < set(public)
    assert "Nothing waits" in eos("checkin", *DAY, answers=[""]).out


def test_with_no_terminal_it_only_lists(eos, ctx, week):
    before = list(ctx.archive.history())
    result = eos("checkin", *DAY)
    assert all(subject in result.out for subject in NEW)
    assert "nothing was changed" in result.err
    assert list(ctx.archive.history()) == before


def test_a_script_that_is_out_of_step_stops(eos, week):
    assert "'Done by hand' is not" in eos("checkin", answers=["k", "Done by hand", "d"], code=2).err
    assert len(shown(waiting(eos))) == 2


def test_a_slip_can_be_undone_and_a_piece_kept_hidden(eos, ctx, week):
    first = shown(waiting(eos))[0]
    eos("checkin", *DAY, answers=["d", "u", "h", "q"])
    assert not claims(ctx.owner_view())[first].pending
    assert first not in claims(ctx.public_view())


def test_answers_piped_in_gbk(home, ctx, eos, week):
    script = "r\r\n新增退款审批流程，客服不再手工处理退款\r\n".encode("gbk")
    command = [sys.executable, "-m", "eos_core", "--home", home, "checkin"]
    subprocess.run(command, input=script, check=True, capture_output=True)
    assert "新增退款审批流程，客服不再手工处理退款" in claims(ctx.public_view())


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_one_key_decides_and_ctrl_c_keeps_it(home, eos, week):
    import termios

    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "eos_core", "--home", home, "checkin"]
    with subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE) as process:
        for key, left in ((b"k", 2), (b"\x03", 2)):
            while termios.tcgetattr(theirs)[3] & termios.ICANON and process.poll() is None:
                os.sched_yield()
            os.write(ours, key)
            while len(shown(waiting(eos))) > left and process.poll() is None:
                pass
        assert b"is saved" in process.communicate(timeout=30)[0]
    os.close(ours)
    os.close(theirs)
    assert (process.returncode, len(shown(waiting(eos)))) == (130, 2)


def test_a_large_release_with_no_result_is_asked_about_once_more(eos, week):
    eos("checkin", *DAY, answers=["k"] * 4 + ["I don't know", "", ""])

    def asked(date):
        return [(q["kind"], q["piece"]) for q in waiting(eos, date)["questions"] if q["piece"]]

    assert asked("2023-03-17") == []
    assert asked("2023-04-07") == [("follow-up", "Add refund approvals")]
    eos("checkin", "--date", "2023-04-07", answers=["", ""])
    assert asked("2023-05-05") == []


def test_a_large_first_import_stays_short(eos, ctx):
    pieces = [
        {"text": f"Piece {n}", "weight": n / 3000, "theme": f"T{n % 20}"} for n in range(3000)
    ]
    ctx.archive.add(build_experience({"title": "big", "status": "draft", "contribution": pieces}))
    before = waiting(eos)
    assert (len(shown(before)), before["work"][0]["rest"]["pieces"]) == (8, 2992)
    eos("checkin", answers=[""] * 10)
    assert ctx.archive.get("big").status == "draft"  # Enter publishes nothing unseen.
    assert not set(shown(before)) & set(shown(waiting(eos)))


def test_the_actions_guard_the_archive(eos, ctx, week):
    with pytest.raises(UsageError, match="owner"):
        ctx.run("checkin")
    (work,) = ctx.run("checkin", view=ctx.owner_view())["work"]
    eos("set", "ledger", "role", "Author")
    stale = {"decision": "confirm", "experience": work["experience"], "revision": work["revision"]}
    with pytest.raises(ConflictError):
        ctx.run("checkin-decide", stale, view=ctx.owner_view())
    with pytest.raises(UsageError, match="needs 'claim'"):
        ctx.run("checkin-decide", {"decision": "drop"}, view=ctx.owner_view())


def test_weeks_of_check_ins_add_up_to_one_import(tmp_path):
    repo = Repository(tmp_path / "source" / "shop")
    features = "filters sorting paging caching search import export history sharing undo labels"
    for feature in features.split():
        for area in ("invoice", "catalog", "shipping"):
            repo.commit(f"feat({area}): add {area} {feature}", {f"{area}/{feature}.py": 60})
        repo.commit("Fix typo", {"README.md": f"# Shop\n\n{feature}\n"}, days=0.5)
    report = replay(repo.path, ME, datetime.date(2023, 1, 6), 7, tmp_path)
    assert (report.faults, report.commits) == ({}, 44)
    assert report.themed[0] > 0
    assert report.questions["unrecorded"] == 7
