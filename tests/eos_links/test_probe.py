import socket
import threading
import time
from itertools import pairwise

import httpx
import pytest

from eos_links import _probe
from eos_links._meaning import judge
from tests.eos_links.site import Site, check, check_all, knowing


def test_only_404_and_410_are_broken(site):
    expected = {200: "ok", 204: "ok", 404: "broken", 410: "broken"}
    expected |= dict.fromkeys([302, 400, 401, 403, 405, 429, 451, 500, 503, 999], "unknown")
    outcomes = dict(
        zip(expected, check_all([f"{site.url}/status/{n}" for n in expected]), strict=True)
    )
    assert {status: outcome.status for status, outcome in outcomes.items()} == expected
    assert outcomes[999].detail == "HTTP 999: the site refuses automated checks"


def test_a_404_may_be_a_private_repository(site):
    assert check(f"{site.url}/status/404", in_repository=True).status == "unknown"
    for host, expected in {"gitlab.com": "unknown", "notgitlab.com": "broken"}.items():
        url = httpx.URL(f"https://{host}/team/app")
        assert judge(url, url, 404, in_repository=False).status == expected


@pytest.mark.parametrize("to_head", [404, 405, 500, "hang", "drop"])
def test_a_failed_head_is_confirmed_by_a_get_whose_body_is_not_read(site, to_head):
    def page(request):
        if request.command == "GET":
            request.reply(200, Content_Length=10**12)
            site.closing.wait()
        elif to_head == "hang":
            site.closing.wait()
        elif to_head != "drop":
            request.reply(to_head)

    site.pages["/film"] = page
    assert check(f"{site.url}/film", timeout=1.5).status == "ok"
    assert [request.command for request in site.requests] == ["HEAD", "GET"]


def test_redirects_are_followed_to_the_end(site):
    for path, target in [("/a", "b"), ("/b", "/status/404"), ("/old", "/new?key=secret")]:
        site.redirect(path, target, 301)
    site.redirect("/loop", "/loop")
    site.redirect("/wiki", "/users/sign_in?next=wiki")
    site.redirect("/odd", "file:///notes.txt")
    gone, moved, loop, walled, odd = check_all(
        [f"{site.url}/{path}" for path in ("a", "old", "loop", "wiki", "odd")]
    )
    assert gone.status == "broken"
    assert moved.detail.startswith(f"the page exists, now at {site.url}/new;")
    assert (loop.status, loop.detail[:13]) == ("unknown", "redirect loop")
    assert (walled.status, odd.status) == ("unknown", "skipped")


def test_a_page_that_trickles_its_headers_times_out(site):
    def trickle(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        while not site.closing.wait(0.02):
            try:
                request.wfile.write(b"x")
            except OSError:
                return

    site.pages["/slow"] = trickle
    outcome = check(f"{site.url}/slow", timeout=0.2)
    assert (outcome.status, outcome.detail) == ("unknown", "timed out after 0.2 seconds")


def test_a_site_that_is_down_or_hangs_up_is_unknown(site):
    site.pages["/rude"] = lambda request: None
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        down = check(f"http://127.0.0.1:{unheard.getsockname()[1]}/", timeout=3)
    assert (down.status, check(f"{site.url}/rude").status) == ("unknown", "unknown")


@pytest.mark.parametrize(
    "link", ["http://", "http://[::1", "https://a.test:99999/", "http://a\0b/"]
)
def test_a_malformed_url_is_skipped(link):
    assert check(link).status == "skipped"


def test_a_missing_name_is_broken_only_while_the_network_works():
    def failing(name):
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure")

    online = knowing("example.com")
    assert check("http://gone.test/", resolver=online).status == "broken"
    assert check("http://wiki.internal/", resolver=online).status == "unknown"
    assert check("http://gone.test/", resolver=knowing()).detail.endswith("no network")
    assert check("http://gone.test/", resolver=failing).status == "unknown"


def test_a_private_host_gets_no_request(site):
    links = [site.url, f"http://blog.test:{site.port}/"]
    outcomes = check_all(links, allow_private_hosts=False, resolver=knowing("blog.test"))
    assert [outcome.status for outcome in outcomes] == ["skipped", "skipped"]
    assert "loopback address; set verify.allow_private_hosts" in outcomes[1].detail
    assert site.requests == []


def test_a_redirect_to_a_private_host_is_not_followed(site, monkeypatch):
    classes = iter(["public", "loopback"])
    monkeypatch.setattr(_probe, "address_class", lambda address: next(classes))
    site.redirect("/out", f"{site.url}/inside")
    link = f"http://blog.test:{site.port}/out"
    outcome = check(link, allow_private_hosts=False, resolver=knowing("blog.test"))
    assert outcome.status == "skipped"
    assert [request.path for request in site.requests] == ["/out"]


def test_the_checked_address_is_used_with_no_second_look_up(site):
    asked = []

    def resolver(name):
        asked.append(name)
        return ["127.0.0.1"]

    check(f"http://me:secret@博客.test:{site.port}/status/405#top", resolver=resolver)
    assert asked == ["xn--9krq6q.test"]
    assert [r.headers["Host"] for r in site.requests] == [f"xn--9krq6q.test:{site.port}"] * 2
    assert not any("Authorization" in request.headers for request in site.requests)


def test_the_certificate_is_checked_against_the_systems_authorities_and_the_name(authority):
    names = ["blog.test", "other.test"]
    with Site(authority.server("blog.test")) as site:
        unknown = check(f"https://blog.test:{site.port}/", resolver=knowing(*names))
        authority.install()
        good, bad = check_all(
            [f"https://{n}:{site.port}/" for n in names], resolver=knowing(*names)
        )
    assert good.status == "ok"
    assert unknown == bad
    assert (bad.status, bad.detail) == ("unknown", "the site's certificate is not valid")


def test_hosts_are_asked_in_parallel(site):
    names = ["a.test", "b.test", "c.test"]
    together = threading.Barrier(len(names), timeout=5)
    site.pages["/"] = lambda request: (together.wait(), request.reply(200))
    outcomes = check_all(
        [f"http://{name}:{site.port}/" for name in names], resolver=knowing(*names)
    )
    assert {outcome.status for outcome in outcomes} == {"ok"}


def test_one_host_gets_a_pause_between_requests_even_through_redirects(site):
    arrivals, names = [], ["a.test", "b.test", "c.test"]
    site.pages["/end"] = lambda request: (arrivals.append(time.monotonic()), request.reply(200))
    site.redirect("/", f"{site.url}/end")
    check_all([f"http://{n}:{site.port}/" for n in names], resolver=knowing(*names), pause=0.1)
    assert [later - earlier > 0.08 for earlier, later in pairwise(arrivals)] == [True, True]


def test_a_host_that_limits_requests_is_left_alone(site):
    site.pages["/later"] = lambda request: request.reply(429, Retry_After=3600)
    assert check(f"{site.url}/later").status == "unknown"
    assert len(site.requests) == 1
    outcomes = check_all([f"{site.url}/status/429/{n}" for n in range(20)])
    assert outcomes[-1].detail.startswith("not asked")
    assert len(site.requests) == 1 + 6


def test_stopping_early_does_not_wait_for_a_slow_site(site):
    site.pages["/slow"] = lambda request: site.closing.wait()
    links = dict.fromkeys([f"http://slow.test:{site.port}/slow", site.url], False)
    policy = _probe.Policy(allow_private_hosts=True, timeout=600, resolver=knowing("slow.test"))
    checking = _probe.check_links(links, policy)
    assert next(checking)[0] == site.url
    checking.close()
