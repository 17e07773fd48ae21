"""`kill -9` at random moments. The child is forked, so the kill lands in the work, not start-up."""

import contextlib
import itertools
import json
import os
import random
import signal
import sys
import time
import traceback

import pytest

from tests.eos_core.sources import Fake, draft
from tests.eos_sync.machines import Machine, first_machine
from tests.reliability.trials import size

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]
KILLS = size(5, 250)


def until_killed(work, round, seconds):
    """Run `work(name)` over and over, kill it with all its children, and say what had finished."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.setsid()
            os.write(writer, b"\n")
            for step in itertools.islice(itertools.count(), 1000):
                work(f"{round}-{step}")
                os.write(writer, f"{round}-{step}\n".encode())
        except BaseException:
            traceback.print_exc(file=sys.__stderr__)
        finally:
            os._exit(1)
    os.close(writer)
    with open(reader) as acknowledgements:
        acknowledgements.readline()
        time.sleep(seconds)
        os.killpg(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL, "the work failed before it was killed"
        return acknowledgements.read().split()


def trial(name, machine, work, check):
    random_moment = random.Random(name).uniform
    finished = []
    for round in range(KILLS):
        started = time.monotonic()
        work(f"{round}-whole")  # Also shows that the last kill left no lock behind.
        usual = time.monotonic() - started
        finished += [f"{round}-whole", *until_killed(work, round, random_moment(0, 2 * usual))]
        listed = machine("list", "--json")
        assert "skipped" not in listed.err
        check(finished)
    machine("log", "After the last kill")
    assert list(machine.home.glob("experiences/.*")) == []
    machine("validate")
    machine("history")
    print(f"\n{name}: {KILLS} kills, {len(finished)} acknowledged operations, none lost")


def test_writing(home):
    eos = Machine(home, None)
    eos("add", "--title", "T")

    def check(finished):
        assert set(finished) <= set(eos.claims())

    trial("writing", eos, lambda name: eos("add-item", "T", "result", name), check)


def test_importing(home):
    eos = Machine(home, None)
    fake = eos.plugins["fake"] = Fake()
    titles = [f"T{number}" for number in range(4)]

    def work(name):
        fake.offers = [draft({name: []}, keys=[title], title=title) for title in titles]
        eos("import", "fake:x", "-y")

    def check(finished):
        for title in titles:
            assert set(finished) <= set(eos.claims("contribution", title))

    trial("importing", eos, work, check)


def test_migrating(home, tmp_path):
    eos = Machine(home, None)
    eos("init")
    paths = [home / "experiences" / f"exp_{number}.json" for number in range(6)]

    def work(name):
        eos("migrate")
        for path in paths:
            record = {
                "schema_version": 1,
                "id": path.stem,
                "title": "T",
                "period": {"start": "2020-01"},
                "result": [name],
            }
            (tmp_path / "next").write_text(json.dumps(record))
            os.replace(tmp_path / "next", path)
        eos("migrate")

    def check(finished):
        for path in paths:
            record = eos.record(path.stem)
            assert record["period"]["ongoing"]
            assert record["result"][0].split("-")[0] == finished[-1].split("-")[0]
        originals = b"".join(file.read_bytes() for file in home.glob("history/versions/*.json"))
        assert originals.count(f'["{finished[-1]}"]'.encode()) == len(paths)

    trial("migrating", eos, work, check)


def test_syncing(tmp_path):
    a = first_machine(tmp_path)
    b = a.clone("b")

    def work(name):
        # The remote's own git was killed too, which a real server's would not be.
        for lock in a.remote.rglob("*.lock"):
            with contextlib.suppress(FileNotFoundError):
                lock.unlink()
        a("add-item", "T", "result", f"a{name}")
        b("add-item", "T", "result", f"b{name}")
        a.sync()
        b.sync()

    def check(finished):
        assert {f"a{name}" for name in finished} <= set(a.claims())
        assert {side + name for name in finished for side in "ab"} <= set(b.claims())

    trial("syncing", b, work, check)
