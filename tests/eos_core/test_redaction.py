"""What the public view replaces in text, and what it must leave alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eos_core import Experience
from eos_core._views.redaction import redact

OWN = "me@example.com"
# Joined here, so that no scanner takes this file for a leak.
FILLER = "A1b2C3d4" * 5
TOKENS = [
    *(
        prefix + FILLER
        for prefix in (
            *("ghp_", "ghs_", "github_pat_", "glpat-", "sk-", "sk-ant-api03-", "sk_live_", "LTAI"),
            *("AKID", "AIza", "ya29.", "xoxb-", "npm_", "hf_", "whsec_", "pypi-AgE", "dop_v1_"),
        )
    ),
    "AKIA" + "A1" * 8,
    f"eyJ{FILLER}.{FILLER}.{FILLER}",
    f"SG.{FILLER}.{FILLER}",
]
PATHS = [
    "/home/ann/work/plan.txt",
    "/home/ann",
    "/home/feed/.ssh/id_rsa",
    "/home/feeder/work",
    "/Users/ann/My Documents/client/plan.txt",
    "/Users/ann/Desktop/secret plan.docx",
    "/Users/ann/My\\ Documents",
    "/Users/Ann Lee",
    "/home/ann/(old)/client[2]/plan",
    "/home/ann/项目/方案（终稿）.docx",
    "/root/.ssh/config",
    "/var/home/ann/x",
    "/usr/home/ann/x",
    "/export/home/ann/x",
    "/System/Volumes/Data/Users/ann/x",
    "/Volumes/Client Disk/plan.txt",
    "/run/media/ann/disk",
    "/mnt/c/Users/ann/x",
    "/cygdrive/d/client/x",
    "/c/Users/ann/x",
    "~/client/plan.txt",
    "~ann/plan.txt",
    "~\\client",
    "C:\\Users\\ann\\plan.txt",
    "C:\\Users\\Ann Lee",
    "C:\\Users\\Ann O'Brien\\OneDrive - Client Corp\\plan v2.docx",
    "C:\\Documents and Settings\\ann\\x",
    "C:\\Program Files (x86)\\Client\\x.exe",
    "c:/users/ann/x",
    "D:\\\\client\\\\plan.txt",
    "\\\\?\\C:\\client\\x",
    "\\\\server\\share\\plan.txt",
    "\\\\wsl$\\Ubuntu\\home\\ann",
    "\\Users\\ann\\x",
    "\\/home\\/ann\\/x",
    "file:///srv/client/plan.txt",
    "FILE:///C:/Users/ann/x",
    "vscode://file/home/ann/x.py",
    "%2Fhome%2Fann%2Fx",
    "C%3A%5CUsers%5Cann",
]
ADDRESSES = [
    "ann@example.org",
    "Ann.Lee+tag@mail.example.co.uk",
    "o'brien@example.org",
    "jörg@münchen.example",
    "12345@163.com",
    "ann%40example.org",
    "ann＠example.org",
    "git@ann.example",
    "not.me@example.com",
    "me@example.com.example.org",
    "1+ann@users.noreply.example.org",
    "a" * 300 + "@example.org",
]
SETTINGS = [
    "{}",
    "See {} for more",
    "({})",
    "Kept in {}.",
    "见：{}，谢谢",
    '"{}"',
    "a\n{}\nb",
    "<{}>",
]


@pytest.mark.parametrize(
    ("samples", "mark"), [(TOKENS, "[credential]"), (PATHS, "[local path]"), (ADDRESSES, "[email]")]
)
@pytest.mark.parametrize("setting", SETTINGS)
def test_the_whole_secret_is_replaced_and_nothing_around_it(samples, mark, setting):
    results = {sample: redact(setting.format(sample), OWN) for sample in samples}
    assert results == dict.fromkeys(samples, setting.format(mark))


@pytest.mark.parametrize(
    "marked",
    [
        "https://«ann:hunter2»@example.com/a",
        "https://«opaque»@example.com/a",
        "https://«" + "x" * 900 + "»@example.com/a",
        "postgres://«ann:p/a#s?s@word»@db.example.com/app",
        "redis://«:hunter2»@localhost:6379",
        "root:«hunter!»@tcp(db:3306)/app",
        "ann:«hunter!»@10.0.0.1",
        "ann:«hunter!»@db.example.com:5432",
        "https://example.com/a?page=2&access_token=«abc»&x=1",
        "https://example.com/a#id_token=«abc»",
        "https://example.com/a?X-Amz-Signature=«abc»&sig=«def»",
        "https://example.com/a;jsessionid=«abc»",
        "见 https://example.com/a?key=«abc»，已上线",
        "https://example.com/?next=%2Fa%3Ftoken%3D«abc»%26page%3D2",
        "https://example.com/?q=a%20«ghp_" + FILLER + "»",
        "GITHUB_«ghp_" + FILLER + "»",
        "https://hooks.slack.com/services/«T0/B0/abc»",
        "https://open.feishu.cn/open-apis/bot/v2/hook/«abc-def»",
        "https://api.telegram.org/bot«123:abc/getMe»",
        "DB_PASSWORD=«hunter» make",
        "DB_PASS=«hunter»",
        "export STRIPE_KEY=«abcdefgh»",
        'MAPS_KEY_PROD = "«abcdefgh»"',
        "SECRET_KEY_BASE=«abcdef» DB_PW=«hunter»",
        "stripe_key: «abcd1234»",
        '{"mapsKey": "«abcd1234»"}',
        "Rotated -p«Hunter2024» out of the script",
        "mysqldump -u root -p«hunter» app",
        "mysql -uroot -p«'two words'» app",
        "sshpass -p «hunter» ssh host",
        "docker login -u ann -p «hunter» registry",
        "redis-cli -h db -a «hunter»",
        "keytool -storepass «hunter»",
        "CREATE USER ann IDENTIFIED BY «'hunter'»",
        "password: «hunter2»",
        "the password is «hunter2», sadly",
        "API key: «abcd1234»",
        '{"password": "«correct horse»"}',
        "SECRET_KEY = '«abcdef»'",
        "mysql --password «hunter2» app",
        "curl -s -u ann:«hunter» https://example.com",
        "Authorization: Bearer «abc.def.123»",
        "Authorization: Basic «YW5uOmh1bnRlcg==»",
        "Authorization: token «abcdef123456»",
        "数据库密码是«abc123»，已更换",
        "密钥：«abcd1234»",
        "a «-----BEGIN RSA PRIVATE" + " KEY-----\nabc\n-----END RSA PRIVATE KEY-----» b",
        "a «-----BEGIN PGP PRIVATE" + " KEY BLOCK-----\ncut short»",
    ],
)
def test_a_credential_is_known_by_what_stands_around_it(marked):
    pieces = marked.replace("»", "«").split("«")
    assert redact("".join(pieces)) == "[credential]".join(pieces[::2])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("gcc -I/home/ann/include", "gcc -I[local path]"),
        ("--out=/home/ann/x", "--out=[local path]"),
        ("sqlite:////home/ann/app.db", "sqlite://[local path]"),
        ("unix:///home/ann/app.sock", "unix://[local path]"),
        ("host:/home/ann/x", "host:[local path]"),
        ("_/home/ann/x", "_[local path]"),
        ("failed:\\n/home/ann/x", "failed:\\n[local path]"),
        ("位于/home/ann/x，已迁移", "位于[local path]，已迁移"),
        ("位于D:\\项目\\a.txt。", "位于[local path]。"),
        ('Open "/home/ann/plans for the client" now', 'Open "[local path]" now'),
        ("Move /home/ann/a to src/b", "Move [local path] to src/b"),
        ("Move /home/ann/a to /api/cart", "Move [local path] to /api/cart"),
        ("Ran /home/ann/a.sh under CI/CD", "Ran [local path] under CI/CD"),
        ("Copy C:\\a to D:\\b", "Copy [local path] to [local path]"),
        ("In /home/ann/x Redis is slow", "In [local path] Redis is slow"),
        ("联系ann@example.org了解", "联系[email]了解"),
        ("邮箱：张三@公司.cn", "邮箱：[email]"),
        ("见https://example.com，联系ann@example.org", "见https://example.com，联系[email]"),
        ("mailto:ann@example.org", "mailto:[email]"),
        ("red \x1b[31m", "red \ufffd[31m"),
    ],
)
def test_the_words_around_a_replacement_stay(text, expected):
    assert redact(text, OWN) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Cache /api/cart and /api/home/feed",
        "Add GET /users/{id} and /home",
        "Split src/home/index.vue and ./home/a.ts and ../Users/b.ts",
        "Cache /home/feed, /home/:id and /home/settings/privacy.",
        "Speed up GET /home/suggestions and the /home/picks page",
        "优化/home/tuijian接口",
        "Set SORT_KEY=name, primary_key=id and STRIPE_KEY=$KEY",
        "Run docker run -p8080:80, gcc -pthread -pedantic, mkdir -pv and tox -py311",
        "Run mysql -u root -p app, and add the login -p flag",
        "Read /etc/hosts and /usr/bin/env",
        "Serve /media/logo.png",
        "https://example.com/home/ann and https://example.com/~ann/paper.pdf",
        "https://example.com:8443/@ann/post",
        "https://medium.com/@ann/post?page=2&sort=asc#top",
        "Handled ~5/s, then ~10k/day and ~1.5ms/op",
        "Ran A/B tests on I/O, and plan B: / or a 3:1 ratio",
        "Update the Makefile:/docs target",
        "Match \\d+ and \\n",
        "git@github.com:ann/repo.git and ssh://git@git.example.com/repo and git@github.com",
        "Bump lodash@4.17.21, @types/node@20.x, vue@3.0.0-beta.rc and actions/checkout@v4",
        "Pin node:18@sha256:abc and npm:left-pad@1.3.0",
        "Add logo@2x.png and getty@tty1.service",
        "Use @pytest.mark.slow, thanks to @ann",
        "Write to me@example.com or ME@Example.com",
        "token: refresh early",
        "fix(token): handle 401s",
        "password: sha256 hashing, token: RFC6749, secret: 256-bit, token: OAuth2",
        "The token is invalid, and the password was forgotten",
        "Add the --token option and Bearer authentication",
        "Default to token=None and secret=false",
        "Read token=$TOKEN or password=<yours> or api_key={key}",
        "Set max_tokens=4096",
        "Wrote task-scheduler-version-2 and sk-learn-2-migration-notes",
        "修复密码为空时的报错，令牌是一次性的",
        "https://github.com/ann/repo/commit/" + "a" * 40,
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert redact(text, OWN) == text


@given(st.lists(st.sampled_from([*TOKENS, *PATHS, *ADDRESSES, "plain", "密码", OWN]), max_size=6))
def test_secrets_side_by_side_are_all_replaced_and_a_second_pass_changes_nothing(parts):
    once = redact(", ".join(parts), OWN)
    assert set(once.split(", ")) <= {
        "[credential]",
        "[local path]",
        "[email]",
        "plain",
        "密码",
        OWN,
        "",
    }
    assert redact(once, OWN) == once


@pytest.mark.parametrize("include", [(), ("private",)])
def test_evidence_with_a_credential_is_shown_but_never_linked(ctx, include):
    location = "https://ann:hunter2@example.com/report"
    ctx.archive.add(Experience(title="A", status="active", evidence=[{"location": location}]))
    (item,) = ctx.public_view(include=include).get("A").evidence
    assert (item.location, item.url) == ("https://[credential]@example.com/report", None)


@pytest.mark.parametrize(
    "location",
    ["/srv/plan.pdf", "notes/plan.md", "C:\\plan.pdf", "file:///plan", "javascript:alert(1)"],
)
def test_evidence_that_is_not_on_the_web_is_counted_and_keeps_its_claim_linked(ctx, location):
    ctx.archive.add(
        Experience(
            title="A",
            status="active",
            contribution=[{"text": "Planned it", "evidence": ["ev_1"]}],
            evidence=[{"id": "ev_1", "kind": "doc", "location": location}],
        )
    )
    (claim,) = ctx.public_view().get("A").claims
    assert (claim.evidence, claim.hidden, claim.proof) == ((), {"doc": 1}, "linked")
    assert ctx.public_view(include=["private"]).get("A").evidence[0].url is None
