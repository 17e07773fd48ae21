from tests.eos_llm.model_server import calls, fails, says


def test_a_good_model_passes_all_three(eos, server):
    server.replies = [
        says("ready"),
        calls("search_experiences", query="x"),
        says("Nothing."),
        says({"statements": []}),
    ]
    report = eos("ai", "check", "--json").json()
    assert [(check["check"], check["ok"]) for check in report["checks"]] == [
        ("connection", True),
        ("tool call", True),
        ("structured output", True),
    ]


def test_a_failed_connection_ends_the_check_and_names_the_setting(eos, server):
    server.replies = [fails(401)]
    assert "ai.api_key_env" in eos("ai", "check", code=1).out
    assert len(server.requests) == 1


def test_a_model_that_only_chats_fails_on_structured_output(eos, server):
    server.replies = [says("Hello!")] * 4
    out = eos("ai", "check", code=1).out
    assert (out.count("failed  "), out.count("ai.model")) == (1, 1)
    assert "A brief will do the reading" in out


def test_with_no_model_it_says_how_to_set_one(eos):
    assert "eos config set ai.base_url" in eos("ai", "check", code=1).err
