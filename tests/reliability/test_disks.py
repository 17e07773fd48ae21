import errno
import itertools
import os
import shutil
import subprocess

import pytest

from tests.reliability.trials import EOS, FULL


def records(home):
    return {path.name: path.read_bytes() for path in (home / "experiences").iterdir()}


def test_a_disk_that_fills_at_any_write_keeps_the_old_data(eos, home, monkeypatch):
    for title in "ab":
        eos("add", "--title", title, "--status", "draft")
    before, fsync = records(home), os.fsync
    for failing in itertools.count():
        calls = itertools.count()

        def full_once(descriptor, calls=calls, failing=failing):
            if os.path.isfile(descriptor) and next(calls) == failing:
                raise OSError(errno.ENOSPC, "No space left on device")
            fsync(descriptor)

        monkeypatch.setattr(os, "fsync", full_once)
        result = eos("confirm", "--all", code=None)
        if result.code == 0:
            break
        assert "No space left on device" in result.err
        assert records(home) == before
    assert failing >= 3


@pytest.mark.skipif(not FULL, reason="mounts a file system, so only under `nox -s reliability`")
def test_a_real_full_disk(tmp_path):
    script = """
        mount -t tmpfs -o size=256k tmpfs "$0" || exit 77
        export EXPERIENCEOS_HOME="$0/home"
        "$@" add --title T --role Cook
        cat /dev/zero > "$0/filler"
        "$@" set T role Chef; echo "exit $?"
        "$@" show T; "$@" search cook
        rm "$0/filler"; "$@" set T role Baker; "$@" show T
    """
    done = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script, tmp_path, *EOS], capture_output=True, text=True
    )
    if "Added" not in done.stdout:
        pytest.skip(f"cannot mount here: {done.stderr}")
    assert "error: The change was not saved: No space left on device" in done.stderr
    assert "exit 1" in done.stdout
    assert (done.stdout.count("Cook"), done.stdout.count("Baker"), done.stdout.count("Chef")) == (
        2,
        1,
        0,
    )


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
def test_a_read_only_home_reads_and_refuses_clearly(eos, home):
    # root ignores permissions unless it gives up that capability.
    unprivileged = (
        ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        if os.geteuid() == 0
        else []
    )
    if unprivileged and not shutil.which("setpriv"):
        pytest.skip("needs setpriv when run as root")
    eos("add", "--title", "T")
    before = records(home)
    subprocess.run(["chmod", "-R", "a-w", home], check=True)
    try:
        found, refused = (
            subprocess.run([*unprivileged, *EOS, *command], capture_output=True, text=True)
            for command in (["search", "T"], ["set", "T", "role", "x"])
        )
    finally:
        subprocess.run(["chmod", "-R", "u+w", home], check=True)
    assert (found.returncode, "T" in found.stdout) == (0, True)
    assert (refused.returncode, "Permission denied" in refused.stderr) == (1, True)
    assert records(home) == before
