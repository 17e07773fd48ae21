"""Name the technologies that some files show: their languages, and their manifests' packages."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping

from eos_core.technologies import canonical
from eos_git._files import FileKinds, Kind, is_beside_the_product, language
from eos_git._manifests import manifest_at
from eos_git._text import Read, read_text

_MOST = 16
_MOST_MANIFESTS = 200
# One stray script doesn't make a language part of the work.
_SMALLEST_SHARE = 0.01
_TOOLS = {
    "Docker": re.compile(r"(?i)(?:^|/)(?:dockerfile[^/]*|(?:docker-)?compose[\w.-]*\.ya?ml)$"),
    "GitHub Actions": re.compile(r"^\.github/workflows/"),
    "GitLab CI": re.compile(r"^\.gitlab-ci\.yml$"),
    "Jenkins": re.compile(r"(?:^|/)Jenkinsfile$"),
    "Kubernetes": re.compile(r"(?:^|/)(?:k8s|kubernetes)/.*\.ya?ml$|(?:^|/)kustomization\.ya?ml$"),
    "Helm": re.compile(r"(?:^|/)Chart\.yaml$"),
    "Maven": re.compile(r"(?:^|/)pom\.xml$"),
    "Gradle": re.compile(r"(?:^|/)build\.gradle(?:\.kts)?$"),
    "Android": re.compile(r"(?:^|/)AndroidManifest\.xml$"),
}
# Packages that are not called what they are for.
_PACKAGES = {
    "PostgreSQL": r"psycopg.*|asyncpg|.*/(?:pgx|pq)|npgsql.*",
    "MySQL": r"pymysql|mysql(?:2|client|-connector.*)",
    "MongoDB": r"pymongo|mongoose|.*mongo-driver|.*-mongodb",
    "Redis": r"ioredis|jedis|redisson.*|.*[-.]redis",
    "Kafka": r"kafkajs|.*[-/]kafka(?:-.*)?|kafka-.*|.*/sarama",
    "RabbitMQ": r"pika|amqplib|.*-starter-amqp",
    "Elasticsearch": r".*-elasticsearch",
    "Spring Boot": r"spring-boot-.*",
    "Spring Cloud": r"spring-cloud-.*",
    "MyBatis": r"mybatis-.*",
    "Angular": r"@angular/core",
    "NestJS": r"@nestjs/core",
    "Next.js": r"next",
    "Laravel": r"laravel/framework",
    "Symfony": r"symfony/framework-bundle",
    "gRPC": r"grpcio|@grpc/.*|tonic",
    "AWS": r"boto3|@?aws-sdk.*",
    "OpenCV": r"opencv-.*",
    "Actix": r"actix-web",
    "Jinja": r"jinja2",
    "ASP.NET": r"microsoft\.(?:aspnetcore\..*|net\.sdk\.web)",
}
_PACKAGE = re.compile("|".join(f"({pattern})" for pattern in _PACKAGES.values()))
# Nearly every project has these, and they say nothing about anyone's work.
_COMMONPLACE = {"ESLint", "Prettier", "Ruff", "mypy", "npm", "pnpm", "Yarn", "Git", "Babel"}
_COMMONPLACE |= {"JSON", "YAML", "XML", "Markdown", "Windows", "Nix", "Python", "Node.js"}


def technologies(
    touched: Mapping[str, int],
    present: Iterable[str],
    read: Read,
    kinds: FileKinds,
    warn: Callable[[str], None],
) -> list[str]:
    """Languages by how much was written in them, then packages, then tools.

    `touched` gives the amount of work in each file; `present` lists the project's files today.
    """
    touched = {path: size for path, size in touched.items() if kinds[path] is not Kind.NOT_WRITTEN}
    languages: Counter[str] = Counter()
    for path, size in touched.items():
        if name := language(path):
            languages[name] += size
    least = _SMALLEST_SHARE * sum(languages.values())
    names = [name for name, size in languages.most_common() if size >= least]
    tools = [name for name, pattern in _TOOLS.items() if any(map(pattern.search, touched))]

    packages: Counter[str] = Counter()
    manifests = _manifests_of(touched, [p for p in present if manifest_at(p)], kinds)
    for path, content in read(p for p, _ in manifests.most_common(_MOST_MANIFESTS)).items():
        manifest = manifest_at(path)
        assert manifest is not None
        try:
            dependencies = manifest.dependencies(read_text(content))
        except (ValueError, RecursionError) as error:
            warn(f"{path} is malformed, so its packages are left out: {error}")
            continue
        for name in dict.fromkeys(map(_technology_of, dependencies)):
            if name and name not in _COMMONPLACE:
                packages[name] += manifests[path]
    names += [name for name, _ in packages.most_common()]
    return list(dict.fromkeys([*list(dict.fromkeys(names))[: _MOST - len(tools)], *tools]))


def _manifests_of(touched: Mapping[str, int], present: list[str], kinds: FileKinds) -> Counter[str]:
    """The manifests that were touched, and the nearest ones above each file in its language."""
    speaking_for: dict[tuple[str, str | None], list[str]] = defaultdict(list)
    found: Counter[str] = Counter()
    for path in present:
        manifest = manifest_at(path)
        # The packages of an example or of the documentation's site aren't the project's.
        if manifest and kinds[path] is not Kind.NOT_WRITTEN and not is_beside_the_product(path):
            for name in manifest.languages:
                speaking_for[path.rpartition("/")[0], name].append(path)
            if path in touched:
                found[path] += touched[path]
    for path, size in touched.items():
        folder, written_in = path, language(path)
        while written_in and folder:
            folder = folder.rpartition("/")[0]
            if nearest := speaking_for.get((folder, written_in)):
                found.update(dict.fromkeys(nearest, size))
                break
    return found


def _technology_of(package: str) -> str | None:
    package = re.sub(r"/v\d+$", "", package.lower())
    if known := _PACKAGE.fullmatch(package):
        assert known.lastindex is not None
        return list(_PACKAGES)[known.lastindex - 1]
    # A Go module goes by its last part; `@types/react` is not React.
    return None if package.startswith("@") else canonical(package.rpartition("/")[2])
