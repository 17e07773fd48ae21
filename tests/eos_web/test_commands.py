import os
import queue
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from eos_core import Notice


@pytest.mark.parametrize("command", ["web", "serve"])
def test_a_busy_port_gets_a_clear_message(eos, command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = eos(command, "--port", port, code=1)
    assert f"Port {port} is already in use" in result.err
    assert f"eos {command} --port 0" in result.err
    assert result.out == ""


def test_bad_arguments_are_wrong_usage(eos):
    eos("web", "--port", 70000, code=2)
    assert "is not an origin" in eos("serve", "--allow-origin", "*", code=2).err


def test_the_browser_gets_a_ticket_and_never_the_token(eos, monkeypatch):
    opened, bound = queue.Queue(), []
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("eos_web._serving.run", lambda _, port: bound.append(port.getsockname()))

    address, token = eos("web", "--port", 0).out.strip().split("/?token=")

    assert address == "http://{}:{}".format(*bound[0]) == f"http://127.0.0.1:{bound[0][1]}"
    link = opened.get(timeout=10)
    assert link.startswith(f"{address}/enter?ticket=")
    assert token not in link


def test_a_servers_terminal_shows_warnings_but_no_progress(eos, monkeypatch):
    def create_api(ctx, origins):
        ctx.progress("Checking", 1, 2)
        ctx.notify(Notice(f"Open to {origins}"))

    monkeypatch.setattr("eos_web._api.create_api", create_api)
    monkeypatch.setattr("eos_web._serving.run", lambda app, listener: None)
    told = eos("serve", "--port", 0, "--allow-origin", "http://LocalHost:3000/").err
    assert "Open to ['http://localhost:3000']" in told
    assert "Checking" not in told


@pytest.mark.skipif(os.name == "nt", reason="It sends SIGINT.")
def test_the_real_command_serves_and_leaves_nothing_behind(home, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "eos_core", "web", "--port", "0", "--no-open"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env={**os.environ, "TMPDIR": str(scratch)},
        # A background job inherits an ignored SIGINT, which a terminal's foreground job never has.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            address, token = process.stdout.readline().strip().split("/?token=")
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(headers=headers, timeout=60, trust_env=False) as client:
                assert len(client.get(f"{address}/api/demo/contents").json()["records"]) == 6
                assert client.get(f"{address}/api/archive/overview").json()["total"] == 0
            assert list(scratch.iterdir())
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert not home.exists()
    assert not list(scratch.iterdir())
