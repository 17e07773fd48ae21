import pytest


@pytest.fixture(autouse=True)
def store(request, ctx):
    """Everything here also runs on the example store, to prove the storage hook."""
    if request.param != "json":
        ctx.settings.set("storage.backend", request.param)
    return request.param


def pytest_generate_tests(metafunc):
    files_only = metafunc.definition.get_closest_marker("files_only")
    metafunc.parametrize("store", ["json"] if files_only else ["json", "sqlite"], indirect=True)
