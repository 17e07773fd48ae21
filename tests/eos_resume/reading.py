"""Read a synthetic resume, and boil the result down to what a test compares."""

from textwrap import dedent

from eos_resume.reading import read_resume


def read(folder, content, name="resume.txt"):
    path = folder / name
    path.write_bytes(dedent(content).encode() if isinstance(content, str) else content)
    return read_resume(path)


def facts(resume):
    """For each entry: its title, its period as `start..end`, and the text of its bullets."""
    return [
        (
            entry.title,
            f"{entry.when.start or ''}..{'now' if entry.when.ongoing else entry.when.end or ''}",
            *(bullet.text for bullet in entry.bullets),
        )
        for entry in resume.entries
    ]
