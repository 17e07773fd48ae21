"""Tell which technology a package, an import or a tool's file stands for."""

import re
from functools import lru_cache

from eos_core.technologies import canonical

_TOOLS = {
    "Docker": r"(?:.*/)?(?i:dockerfile[^/]*|(?:docker-)?compose[\w.-]*\.ya?ml)",
    "GitHub Actions": r"\.github/workflows/.*",
    "GitLab CI": r"\.gitlab-ci\.yml",
    "Jenkins": r"(?:.*/)?Jenkinsfile",
    "Kubernetes": r"(?:.*/)?(?:(?:k8s|kubernetes)/.*|kustomization)\.ya?ml",
    "Helm": r"(?:.*/)?Chart\.yaml",
    "Maven": r"(?:.*/)?pom\.xml",
    "Gradle": r"(?:.*/)?build\.gradle(?:\.kts)?",
    "Android": r"(?:.*/)?AndroidManifest\.xml",
}
# Packages and imports that are not called what they are for.
_PACKAGES = {
    "PostgreSQL": r"psycopg.*|asyncpg|.*/(?:pgx|pq)(?:/.*)?|npgsql.*",
    "MySQL": r"pymysql|mysql(?:2|db|client|-connector.*)",
    "SQLite": r"aiosqlite|rusqlite|.*-sqlite3",
    "MongoDB": r"pymongo|mongoose|.*mongo-driver.*|.*-mongodb|com\.mongodb\..*",
    "Redis": r"ioredis|jedis|redis\.clients\..*|(?:org\.)?redisson.*|.*[-.]redis(?:\..*)?",
    "Kafka": r"kafkajs|.*[-/._]kafka(?:[-.].*)?|kafka-.*|.*/sarama",
    "RabbitMQ": r"pika|amqplib|.*-starter-amqp|com\.rabbitmq\..*",
    "Elasticsearch": r".*-elasticsearch",
    "Spring Boot": r"spring-boot-.*|org\.springframework\.boot\..*",
    "Spring Cloud": r"spring-cloud-.*|org\.springframework\.cloud\..*",
    "MyBatis": r"mybatis-.*|org\.apache\.ibatis\..*|com\.baomidou\.mybatisplus\..*",
    "Android": r"androidx?\..*",
    "Angular": r"@angular/core",
    "NestJS": r"@nestjs/(?:core|common)",
    "Next.js": r"next",
    "Laravel": r"laravel/framework|illuminate",
    "Symfony": r"symfony/framework-bundle",
    "gRPC": r"grpcio|@grpc/.*|tonic",
    "AWS": r"boto3|@?aws-sdk.*",
    "OpenCV": r"opencv(?:2|-.*)|cv2",
    "Actix": r"actix[-_]web",
    "Jinja": r"jinja2",
    "Qt": r"pyqt\d|pyside\d|q(?:t\w+|widget|object|application)",
    "Unity": r"unityengine.*",
    "ASP.NET": r"microsoft\.(?:aspnetcore\..*|net\.sdk\.web)",
    "Entity Framework": r"microsoft\.entityframeworkcore.*",
}
_TOOL = re.compile("|".join(f"({pattern})" for pattern in _TOOLS.values()))
_PACKAGE = re.compile("|".join(f"({pattern})" for pattern in _PACKAGES.values()))
# These bear a well-known name, and do another job.
_NAMESAKES = re.compile(r"org\.hibernate\.validator\b")
# Nearly every project has these, and they say nothing about anyone's work.
_COMMONPLACE = {"ESLint", "Prettier", "Ruff", "mypy", "npm", "pnpm", "Yarn", "Git", "Babel"}
_COMMONPLACE |= {"JSON", "YAML", "XML", "Markdown", "Windows", "Nix", "Python", "Node.js"}
# A module called `html` or `unix` is no sign of work in either.
_COMMONPLACE |= {"HTML", "CSS", "SQL", "Shell", "C", "R", "Go", "Java", "Kotlin", "Scala", "Unix"}
_COMMONPLACE |= {"JavaScript", "REST", "GitHub", "GitLab"}

TOOLS = frozenset(_TOOLS)
FRAMEWORKS = frozenset(
    {"Django", "Ruby on Rails", "Laravel", "Symfony", "Spring Boot", "ASP.NET", "NestJS"}
    | {"React", "React Native", "Vue", "Angular", "Svelte", "Next.js", "Nuxt", "Flutter"}
)
"""A project's code is written inside one of these, often with no import to show it."""


def tool_of(path: str) -> str | None:
    """The tool that a file sets up."""
    found = _TOOL.fullmatch(path)
    return list(_TOOLS)[found.lastindex - 1] if found and found.lastindex else None


@lru_cache(maxsize=1 << 14)
def technology_of(package: str) -> str | None:
    """The technology of a package, as a manifest or an import names it, if it is well known."""
    package = re.sub(r"/v\d+$", "", package.lower())
    if _NAMESAKES.match(package):
        return None
    if (known := _PACKAGE.fullmatch(package)) and known.lastindex:
        return list(_PACKAGES)[known.lastindex - 1]
    # `@types/react` is not React.
    name = None if package.startswith("@") else canonical(short_name(package))
    return None if name in _COMMONPLACE else name


def short_name(package: str) -> str:
    """A Go module goes by its last part, and a Java package by what follows its domain."""
    if "/" in package:
        return package.rpartition("/")[2]
    java = re.match(r"(?:org\.apache|com\.google|org|io)\.(\w+)\.", package)
    return java[1] if java else package
