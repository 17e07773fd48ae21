"""Several homes around one bare remote."""

import subprocess

from eos_core.testing import Cli


def git(folder, *arguments):
    identity = ["-c", "user.name=Sample", "-c", "user.email=sample@example.com"]
    return subprocess.run(
        ["git", *identity, "-C", str(folder), *map(str, arguments)],
        check=True,
        capture_output=True,
        text=True,
    ).stdout


class Machine(Cli):
    def __init__(self, home, remote):
        super().__init__(home)
        self.remote = remote

    def sync(self, *flags, code=0):
        return self("sync", "--push", self.remote, *flags, code=code)

    def clone(self, name, *options):
        git(self.home.parent, "clone", *options, self.remote, name)
        return Machine(self.home.parent / name, self.remote)

    def record(self, reference="T"):
        return self("show", reference, "--json").json()

    def claims(self, field="result", reference="T"):
        return [c if isinstance(c, str) else c["text"] for c in self.record(reference)[field]]

    def records(self):
        return {path.name: path.read_bytes() for path in self.home.glob("experiences/*.json")}


def first_machine(folder, branch="trunk"):
    git(folder, "init", "--bare", f"--initial-branch={branch}", "remote.git")
    machine = Machine(folder / "a", folder / "remote.git")
    machine(
        "add",
        "--title",
        "T",
        "--role",
        "Cook",
        "--result",
        "one",
        "--result",
        "two",
        "--tag",
        "old",
    )
    machine.sync("--init")
    return machine
