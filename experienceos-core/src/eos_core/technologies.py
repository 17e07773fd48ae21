"""Technologies and their usual spellings, so that every plugin agrees that k8s is Kubernetes.

The table is parsed on first use and `re` is imported late, because search imports this module
on its way to a first result.
"""

from __future__ import annotations

from functools import cache

from eos_core._base.text import HAN

__all__ = ["aliases", "canonical", "mentioned"]

# Entries end at ";" or a line end, and "|" parts the spellings, canonical first. In prose,
# "?" marks a spelling that is also an ordinary word, and "!" one that never counts by itself.
_TABLE = """
Python|python3|!py; JavaScript|js|ecmascript|es6; TypeScript|?TS; Java; Kotlin; Scala; ?Groovy
?Go|golang; ?Rust; ?C; C++|cpp; C#|csharp; F#|fsharp; Objective-C|objc; ?Swift; ?Ruby; PHP; Perl
?R; ?Julia; MATLAB; ?Dart; ?Elixir; Erlang; Haskell; OCaml; Clojure; Lua; Zig; Nim; Fortran; COBOL
?Lisp; ?Elm; ?Solidity; Verilog; VHDL; Visual Basic|vb.net; VBA; ?Bash; ?Shell|shell script; Zsh
PowerShell; SQL; PL/SQL; T-SQL; HTML|html5; CSS|css3; ?Sass|scss; WebAssembly|wasm; CUDA; OpenCL
LaTeX; Markdown; YAML; JSON; XML; Cython; Delphi; Prolog; ABAP; ?SAS; SPSS; Stata
?React|react.js|reactjs; React Native; Vue|vue.js|vuejs|vue2|vue3; ?Angular|angularjs; ?Svelte
SvelteKit; Next.js|nextjs; Nuxt|nuxt.js|nuxtjs; ?Gatsby; ?Astro; Ember.js|emberjs; jQuery; Redux
Backbone.js; MobX; Vuex; Pinia; RxJS; Tailwind CSS|?Tailwind|tailwindcss; ?Bootstrap; htmx
Material UI|mui; Ant Design|antd; Element UI|element plus; webpack; Vite; ?Rollup; esbuild; ?Babel
ESLint; ?Prettier; ?Storybook; D3.js|?D3; Three.js|threejs; ECharts; Chart.js; WebGL; OpenGL; Vulkan
?Electron; Tauri; ?Flutter; SwiftUI; UIKit; Jetpack Compose; Android|安卓; iOS; HarmonyOS|鸿蒙; Qt
Xamarin; uni-app; WeChat Mini Program|微信小程序; ?Unity|unity3d; Unreal Engine|ue4|ue5; Godot
Node.js|nodejs|?Node; Deno; ?Bun; ?Express|express.js|expressjs; NestJS|nest.js; Koa; Fastify
Django; ?Flask; FastAPI; ?Tornado; aiohttp; asyncio; ?Celery; SQLAlchemy; Pydantic; Scrapy; Jinja
Ruby on Rails|?Rails|ror; Sidekiq; Laravel; Symfony; WordPress; Drupal; ?Spring|spring framework
Spring Boot|springboot; Spring Cloud|springcloud; Spring MVC|springmvc; ?Hibernate; MyBatis; Netty
Dubbo; Nacos; Tomcat; Quarkus; Akka; .NET|dotnet|.net core; ASP.NET|asp.net core; Blazor; ?Gin
Entity Framework; Actix; Tokio; Axum; Prisma; Sequelize; TypeORM; JVM; LLVM
GraphQL; ?REST|restful; gRPC; Protocol Buffers|protobuf; ?Thrift; WebSocket|websockets; WebRTC
OpenAPI|?Swagger; ?SOAP; MQTT; OAuth|oauth2; OpenID Connect|oidc; JWT; SAML; LDAP; Keycloak
PostgreSQL|postgres|pgsql|psql|!pg; MySQL; MariaDB; SQLite|sqlite3; ?Oracle; SQL Server|mssql
MongoDB|mongo; Redis; Memcached; ?Cassandra; DynamoDB; CouchDB; Couchbase; Neo4j; HBase; TiDB
CockroachDB; OceanBase; ClickHouse; DuckDB; InfluxDB; TimescaleDB; RocksDB; LevelDB; etcd; PostGIS
Elasticsearch|elastic search|!es; OpenSearch; Solr; Lucene; Milvus; FAISS; pgvector; PgBouncer
Firebase; Supabase; ?Snowflake; BigQuery; ?Redshift; Databricks; Flyway; Liquibase; ?Alembic
Kafka|apache kafka; RabbitMQ; RocketMQ; ActiveMQ; ZeroMQ|zmq; ?Pulsar; NATS; ZooKeeper; Debezium
?Spark|apache spark; PySpark; Flink|apache flink; Hadoop; HDFS; MapReduce; ?Hive; ?Presto; Trino
?Airflow|apache airflow; Dagster; dbt; ?Parquet; Avro; ?Tableau; Power BI|powerbi; ?Looker; Metabase
pandas; NumPy; SciPy; Polars; Dask; Matplotlib; seaborn; Plotly; Jupyter; Streamlit; Gradio
scikit-learn|sklearn; PyTorch|!torch; TensorFlow|!tf; Keras; JAX; XGBoost; LightGBM; OpenCV; ONNX
TensorRT; PaddlePaddle|飞桨; Hugging Face|huggingface; spaCy; NLTK; LangChain; LlamaIndex; MLflow
Kubeflow; vLLM; Ollama; ?BERT; ?YOLO; ?ROS; Simulink; LabVIEW; Arduino; Raspberry Pi|树莓派; STM32
Docker; Docker Compose; Podman; Kubernetes|k8s; ?Helm; Istio; ?Envoy; OpenShift; Argo CD|argocd
Terraform; Pulumi; Ansible; ?Puppet; ?Vagrant; CloudFormation; ?Consul; HashiCorp Vault; ?Nix
AWS|amazon web services|亚马逊云; AWS Lambda|?Lambda; Amazon S3|s3|aws s3; Amazon EC2|ec2|aws ec2
Amazon RDS|rds; Amazon SQS|sqs; Amazon ECS|ecs; Amazon EKS|eks; SageMaker; CloudFront; CloudWatch
Google Cloud|gcp|google cloud platform; GKE|google kubernetes engine; Azure|microsoft azure
Alibaba Cloud|aliyun|阿里云; Tencent Cloud|腾讯云; Cloudflare; Heroku; Vercel; Netlify; OpenStack
VMware; Nginx; HAProxy; Traefik; ?Varnish; Linux; Ubuntu; Debian; CentOS; Unix; macOS; ?Windows
FreeRTOS; systemd; eBPF; Prometheus; Grafana; Datadog; ?Sentry; Splunk; Kibana; Logstash; Jaeger
OpenTelemetry|otel; New Relic; PagerDuty; Zabbix; Nagios; SkyWalking; Wireshark
Git; GitHub; GitLab; Bitbucket; Subversion|svn; GitHub Actions; GitLab CI; Jenkins; CircleCI
Travis CI; TeamCity; SonarQube; ?Maven; Gradle; CMake; Bazel; npm; pnpm; ?Yarn; Conda; Xcode
pytest; mypy; ?Ruff; JUnit; Mockito; ?Jest; Vitest; ?Mocha; ?Cypress; ?Playwright; ?Selenium
?Puppeteer; Appium; RSpec; JMeter; ?Locust; k6; ?Postman; ?Sphinx; MkDocs; Jekyll; Ethereum|以太坊
Jira; ?Confluence; Figma; Photoshop; ?Illustrator; InDesign; ?Blender; AutoCAD; SolidWorks; Axure
?Excel|microsoft excel; PowerPoint|ppt; Google Sheets; Google Analytics; Salesforce; HubSpot; ?SAP
QuickBooks; Shopify; ?Stripe; Twilio; Zendesk; Zapier; ArcGIS; QGIS; FFmpeg
"""

_LONGEST = 3  # words in the longest spelling
_WORD = r"(?<![A-Za-z0-9])\.(?i:net)\b|[A-Za-z][A-Za-z0-9]*(?:\.[A-Za-z][A-Za-z0-9]*)*(?:\+\+|#)?"
_HAN = f"[{HAN}]"
# What shows that an ordinary word is meant as one: Series C, Spring 2021, R&D, Go live, C端.
_PLAIN_BEFORE = r"(?i)(?:series|plan|vitamin|grade|class|type|round|usb|american|[°&'’])[ -]?$"
_PLAIN_AFTER = (
    r"(?i)&|-(?!based)[a-z]|\. [A-Z]\.| ?(?:19|20)\d\d\b| ?[端轮位级类区座]"
    r"| (?:live|semester|term|festival|break)\b"
)
# Sites where work is only shown or counted: 2k GitHub stars, published on npm, 开源在 GitHub.
_SITES = ("GitHub", "GitLab", "Bitbucket", "npm", "Hugging Face")
_SITE_BEFORE = r"(?i)(?:\b(?:on|at)|[在于])\s*$"
_SITE_AFTER = (
    r"(?i)[\s(]*(?:[\d,.]+ ?[kmw万]?\+? ?)?(?:(?:stars?|forks?|followers|trending|downloads|likes"
    r"|profile|link|repo(?:sitory)?)\b|[:上星]|地址|链接|主页|仓库|获|收获)"
)
# At the start of a sentence a capital says nothing, so the next word must.
_TECHNICAL_AFTER = (
    r"(?i)\s*(?:$|[,/+;:()|·]|\d|\.(?:\s|$))|-based| (?:and|or|is|was|apis?|apps?|back-?end|"
    r"front-?end|charts?|cli|clients?|clusters?|code|components?|developer|engineer|hooks|jobs?|"
    r"library|(?:micro)?services?|modules?|pipelines?|scripts?|sdk|servers?|tests?)\b"
)


def canonical(name: str) -> str | None:
    """The usual spelling of a technology given by any of its names, or None if it is unknown."""
    entry = _index().get(_key(name))
    return entry[0][0] if entry else None


def aliases(name: str) -> tuple[str, ...]:
    """Every spelling of a technology, canonical first. Empty if it is unknown."""
    entry = _index().get(_key(name))
    return entry[0] if entry else ()


def mentioned(text: str) -> list[str]:
    """The technologies that English or Chinese prose names, once each, in order of appearance."""
    import re
    import unicodedata

    text = unicodedata.normalize("NFKC", text)
    words = list(re.finditer(_WORD, text))
    found = [(text.find(word), name) for word, name in _chinese() if word in text]
    at = 0
    while at < len(words):
        start, taken = words[at].start(), 1
        for count in range(min(_LONGEST, len(words) - at), 0, -1):
            name = _named(text, start, words[at + count - 1].end())
            if name:
                found.append((start, name))
                taken = count
                break
        at += taken
    return list(dict.fromkeys(name for _, name in sorted(found)))


def _named(text: str, start: int, end: int) -> str | None:
    written = text[start:end]
    entry = _index().get(_key(written))
    if entry is None:
        # A version is often glued on: Java8, MySQL5.
        entry = _index().get(_key(written.rstrip("0123456789")))
        return entry[0][0] if entry and entry[1] == "" and len(written) > 4 else None
    spellings, mark, spelling = entry
    if mark == "!" or (mark == "?" and not _meant(text, start, end, spelling)):
        return None
    return None if spellings[0] in _SITES and _is_venue(text, start, end) else spellings[0]


def _is_venue(text: str, start: int, end: int) -> bool:
    import re

    before, after = text[max(0, start - 8) : start], text[end : end + 30]
    return bool(re.search(_SITE_BEFORE, before) or re.match(_SITE_AFTER, after))


def _meant(text: str, start: int, end: int, spelling: str) -> bool:
    """Whether an ordinary word is used here as the name of a technology."""
    import re

    before, after = text[max(0, start - 12) : start], text[end : end + 20]
    if re.search(_PLAIN_BEFORE, before) or re.match(_PLAIN_AFTER, after):
        return False
    if re.search(f"{_HAN} ?$", before) or re.match(f" ?{_HAN}", after):
        return True
    if text[start:end] != spelling:
        return False
    opens_sentence = re.search(r"(?:^|[.!?\n])[\s*•-]*$", before) is not None
    is_acronym = len(spelling) > 1 and spelling.isupper()
    return is_acronym or not opens_sentence or re.match(_TECHNICAL_AFTER, after) is not None


def _key(name: str) -> str:
    return " ".join(name.lower().replace("-", " ").split())


@cache
def _index() -> dict[str, tuple[tuple[str, ...], str, str]]:
    """For each spelling: all the spellings of its technology, its mark, and how it is written."""
    index = {}
    for entry in _TABLE.strip().replace("\n", "; ").split("; "):
        marked = entry.split("|")
        spellings = tuple(spelling.lstrip("?!") for spelling in marked)
        for raw, spelling in zip(marked, spellings, strict=True):
            index[_key(spelling)] = (spellings, raw[: len(raw) - len(spelling)], spelling)
    return index


@cache
def _chinese() -> list[tuple[str, str]]:
    return [(key, entry[0][0]) for key, entry in _index().items() if not key.isascii()]
