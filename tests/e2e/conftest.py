import pytest


@pytest.fixture(autouse=True, params=["json", "sqlite"])
def store(request, ctx):
    """Everything here also runs on the example store, to prove the storage hook."""
    if request.param != "json":
        if request.node.get_closest_marker("files_only"):
            pytest.skip("makes sense only for files")
        ctx.settings.set("storage.backend", request.param)
    return request.param
