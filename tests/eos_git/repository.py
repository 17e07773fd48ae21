"""Real git repositories for tests, written through `git fast-import` because it is quick."""

import subprocess
from datetime import datetime, timedelta, timezone

ME = "Ada Sample <ada@example.test>"
OTHER = "Bo Sample <bo@example.test>"


def code(lines, seed="line"):
    return "".join(f"{seed}_{number} = {number}\n" for number in range(lines))


def git(folder, *arguments, input=None):
    identity = ["-c", "user.name=Committer", "-c", "user.email=committer@example.test"]
    command = ["git", *identity, "-C", str(folder), *map(str, arguments)]
    return subprocess.run(command, input=input, check=True, capture_output=True).stdout.decode()


class Repository:
    """Commits queue up, and reach the disk when `path` is next asked for."""

    def __init__(self, folder, remote=None):
        self._folder = folder
        self._queue = []
        self._branches = set()
        self._time = datetime(2023, 1, 2, 9, tzinfo=timezone.utc)
        if not folder.exists():
            folder.mkdir(parents=True)
            git(folder, "init", "-q", "-b", "main", "--template=")
        else:
            self._time += timedelta(days=200)
        if remote:
            self.git("remote", "add", "origin", remote)

    @property
    def path(self):
        if self._queue:
            git(self._folder, "fast-import", "--quiet", input=b"".join(self._queue))
            git(self._folder, "reset", "-q", "--hard")
            self._queue, self._branches = [], set()
        return self._folder

    def git(self, *arguments):
        return git(self.path, *arguments).strip()

    def sha(self, revision="HEAD"):
        return self.git("rev-parse", revision)

    def clone(self, folder, *options):
        git(self.path, "clone", "-q", "--template=", *options, self.path.as_uri(), folder)
        return Repository(folder)

    def commit(self, message, files=None, *, by=ME, days=1, at=None, on="main", merge=None):
        """`files` maps each path to its text, a number of lines, or None to delete it."""
        self._time = datetime.fromisoformat(at) if at else self._time + timedelta(days=days)
        when = f"{int(self._time.timestamp())} {self._time:%z}"
        message = message if isinstance(message, bytes) else message.encode()
        lines = [f"commit refs/heads/{on}\nauthor {by} {when}\n".encode()]
        lines += [b"committer Committer <committer@example.test> %b\n" % when.encode()]
        lines += [b"data %d\n%b\n" % (len(message), message)]
        if on not in self._branches and (start := self._start(on)):
            lines += [f"from {start}\n".encode()]
        if merge:
            lines += [f"merge refs/heads/{merge}\n".encode()]
        if files is None:
            files = {} if merge else {f"src/part_{self._time:%Y%m%d%H%M}.py": 20}
        for path, content in files.items():
            if content is None:
                lines += [f"D {path}\n".encode()]
                continue
            data = code(content, path[-9:-3]) if isinstance(content, int) else content
            data = data if isinstance(data, bytes) else data.encode()
            lines += [b"M 100644 inline %b\ndata %d\n%b\n" % (path.encode(), len(data), data)]
        self._queue += lines
        self._branches.add(on)
        return self

    def _start(self, branch):
        stored = git(self._folder, "for-each-ref", "--format=%(refname)").split()
        if f"refs/heads/{branch}" in stored:
            return f"refs/heads/{branch}^0"
        if "main" in self._branches:
            return "refs/heads/main"
        return "refs/heads/main^0" if "refs/heads/main" in stored else None
