"""`uv run nox` runs every check. The sessions use the workspace's own environment."""

import os
import shutil
import sys
from pathlib import Path

import nox

nox.options.default_venv_backend = "none"
nox.options.sessions = ["lint", "types", "layers", "javascript", "tests"]

# The tests start many processes, and each starts twice as slowly without bytecode.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@nox.session
def lint(session: nox.Session) -> None:
    """ruff, on all code."""
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")


@nox.session
def types(session: nox.Session) -> None:
    """mypy in strict mode, on the source."""
    session.run("mypy")


@nox.session
def layers(session: nox.Session) -> None:
    """import-linter: who may import whom."""
    session.run("lint-imports")


@nox.session
def javascript(session: nox.Session) -> None:
    """ESLint and `tsc --checkJs`, on the workbench's files that tsconfig.json doesn't exclude."""
    if not shutil.which("npm"):
        stop = session.error if os.environ.get("CI") else session.skip
        stop("The JavaScript checks need Node.js 18.18 or later, with npm.")
    with session.chdir("plugins/eos-web"):
        session.run("npm", "ci", "--prefer-offline", "--loglevel", "error")
        session.run("npm", "run", "--silent", "check")


@nox.session
def tests(session: nox.Session) -> None:
    """pytest with coverage. Arguments after `--` replace the default ones."""
    session.run(sys.executable, "scripts/fetch_test_assets.py")
    default = [
        "-n",
        "auto",
        "--dist",
        "worksteal",
        "--cov",
        "--cov-report=term",
        "--cov-report=xml",
    ]
    session.run("pytest", "-q", "-rs", *(session.posargs or default))


@nox.session
def bench(session: nox.Session) -> None:
    """The benchmarks: all of them, or `-- NAME [ARGUMENTS]`."""
    every = sorted(path.stem for path in Path("benchmarks").glob("[a-z]*.py"))
    for name in session.posargs[:1] or every:
        session.run(sys.executable, f"benchmarks/{name}.py", *session.posargs[1:])


@nox.session
def installs(session: nox.Session) -> None:
    """Install in clean environments outside the checkout, in each way, and use the result."""
    session.run("pytest", "-q", "tests/installs", *session.posargs)


@nox.session
def lowest(session: nox.Session) -> None:
    """The tests, on the lowest versions that the packages declare."""
    folder = Path(".nox", "lowest")
    python = str(folder / ("Scripts" if os.name == "nt" else "bin") / "python")
    packages = ["experienceos-core", *map(str, [*Path().glob("libs/*"), *Path().glob("plugins/*")])]
    editable = [word for package in packages for word in ("-e", package)]
    session.run(sys.executable, "scripts/fetch_test_assets.py")
    session.run("uv", "venv", "--quiet", "--clear", "--python", "3.10", str(folder))
    install = ("uv", "pip", "install", "--quiet", "--python", python)
    session.run(*install, "--resolution", "lowest-direct", *editable, "--group", "dev")
    session.run(
        python,
        "-m",
        "pytest",
        "-q",
        "-m",
        "not locked_versions",
        *(session.posargs or ["-n", "auto"]),
    )


@nox.session
def docs(session: nox.Session) -> None:
    """Write the generated pages again. A test fails while they are out of date."""
    session.run(sys.executable, "scripts/generate_docs.py")


@nox.session
def messages(session: nox.Session) -> None:
    """Add new messages to the catalogues. A test fails while one has no Chinese."""
    session.run(sys.executable, "scripts/update_catalogues.py", *session.posargs)


@nox.session
def reliability(session: nox.Session) -> None:
    """The reliability trials at full size. `tests` runs them small."""
    session.run(
        "pytest", "-q", "-s", "tests/reliability", *session.posargs, env={"EOS_TRIALS": "full"}
    )
