import json
import subprocess

from tests.reliability.trials import EOS, size


def test_processes_that_add_to_one_record_keep_every_item(eos):
    writers, readers = size(32, 64), size(4, 16)
    eos("add", "--title", "Shared")
    commands = [["add-item", "Shared", "result", f"item {n}"] for n in range(writers)]
    for number in range(readers):
        reading = ["search", "Shared"] if number % 2 else ["list"]
        commands.insert(number * writers // readers, [*reading, "--json"])
    running = [
        subprocess.Popen([*EOS, *command], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        for command in commands
    ]
    for command, process in zip(commands, running, strict=True):
        out, err = process.communicate(timeout=280)
        assert process.returncode == 0, err
        if "--json" in command:
            assert [row["title"] for row in json.loads(out)] == ["Shared"]
    kept = eos("show", "Shared", "--json").json()["result"]
    print(f"\n{len(kept)} of {writers} items kept, beside {readers} readers")
    assert sorted(kept) == sorted(f"item {n}" for n in range(writers))
