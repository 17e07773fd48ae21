"""Views of a stored record that tests compare."""


def texts(record):
    return [claim["text"] for claim in record["contribution"]]


def commits(record):
    return [item for item in record["evidence"] if item["kind"] == "commit"]


def subjects(record):
    return [item["description"] for item in commits(record)]


def grouped(record):
    """The subjects of each claim's commits, by the claim's text."""
    subject = {item["id"]: item["description"] for item in record["evidence"]}
    return {c["text"]: sorted(subject[id] for id in c["evidence"]) for c in record["contribution"]}
