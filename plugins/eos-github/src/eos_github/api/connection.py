"""From the settings to a client: which GitHub, and with which token."""

import os
import re
import subprocess
from dataclasses import dataclass
from shutil import which

from eos_core import Context, EosError, Notice, Settings
from eos_github._messages import tr
from eos_github.api.client import Client
from eos_github.api.failures import Refused
from eos_github.api.replies import ReplyCache


@dataclass(frozen=True)
class Server:
    host: str
    api_url: str
    token_env: str

    @classmethod
    def configured(cls, settings: Settings) -> "Server":
        host, api_url = settings.get("github.host").lower(), settings.get("github.api_url")
        enterprise = re.fullmatch(r"https://([^/]+)/api/v3/?", api_url)
        if enterprise and not settings.raw("github.host"):
            host = enterprise[1].lower()
        if not api_url:
            hosted = host == "github.com" or host.endswith(".ghe.com")
            api_url = f"https://api.{host}" if hosted else f"https://{host}/api/v3"
        return cls(host, api_url.rstrip("/"), settings.get("github.token_env"))

    @property
    def is_github_com(self) -> bool:
        """On a company's own server, "public" means open to the company."""
        is_enterprise = re.search(r"\.ghe\.com\b|/api/v3$", self.api_url)
        return self.host == "github.com" and not is_enterprise

    def find_token(self) -> str | None:
        token = os.environ.get(self.token_env, "").strip() or _token_of_gh(self.host)
        if token and not re.fullmatch(r"[!-~]+", token):
            raise EosError(
                tr("The GitHub token holds spaces or other characters that no token has."),
                tr("Check the variable {name}.", name=self.token_env),
            )
        return token or None


def connect(ctx: Context, server: Server, *, patience: float) -> Client:
    def on_wait(seconds: float) -> None:
        text = tr("Waiting {seconds} seconds for GitHub's rate limit.", seconds=round(seconds))
        ctx.notify(Notice(text, "info"))

    cache = ReplyCache(ctx.folders.cache / "github")
    try:
        return Client(
            server.api_url, server.find_token(), cache, patience=patience, on_wait=on_wait
        )
    except (ImportError, ValueError):
        hint = tr("Give an http:// proxy in HTTPS_PROXY and ALL_PROXY, or unset them.")
        raise EosError(tr("The proxy that the environment names cannot be used."), hint) from None


def signed_in_account(client: Client) -> dict[str, str] | None:
    """The token's owner. The token of an app or a workflow has none."""
    try:
        return dict(client.get("/user").data) if client.has_token else None
    except Refused:
        return None


def _token_of_gh(host: str) -> str:
    gh = which("gh")
    if gh is None:
        return ""
    try:
        asked = subprocess.run(
            [gh, "auth", "token", "--hostname", host],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=15,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return asked.stdout.decode(errors="replace").strip()
