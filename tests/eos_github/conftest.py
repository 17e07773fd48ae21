from tests.eos_github.fixtures import hub, sleeps, user, way  # noqa: F401
