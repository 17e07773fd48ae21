"""Statements that keep their source's words and change its meaning."""

# ruff: noqa: E501

import pytest

from eos_llm._gate import Source, judge


def check(sources, faithful, false):
    assert judge(faithful, sources).reason == ""
    assert not judge(false, sources).passed


def cases(text):
    rows = [[cell.strip() for cell in line.split("|")] for line in text.strip().splitlines()]
    return pytest.mark.parametrize(("source", "faithful", "false"), rows)


@cases("""
    Could not find the root cause | The root cause was not found | I found the root cause
    Logs were never used for training | Training did not use logs | Logs were used for training
    Stop writing tokens to the log | Tokens are no longer written to the log | Tokens are written to the log
    The model I tried did not beat the baseline | The model did not outperform the baseline | The model I tried beat the baseline
    Built alerts; group chats are not supported | Group chats are unsupported | Built alerts and group chats
    The patch has not been merged | The patch is still unmerged | The patch was merged
    Argued against splitting the monolith | Opposed splitting the monolith | Proposed splitting the monolith
    The job almost deleted the backups | The job nearly deleted the backups | The job deleted the backups
    构建失败时不再推送镜像 | 构建失败时不会推送镜像 | 构建失败时仍会推送镜像
    校验不通过的数据不会写入下游 | 没通过校验的数据不写入下游 | 校验不通过的数据会写入下游
    使用非对称加密保护配对 | 配对采用非对称加密保护 | 配对采用对称加密保护
""")
def test_a_negation_may_move_but_not_go(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    Maintained the CLI until 2021 | You maintained the CLI till 2021 | Maintained the CLI since 2021
    Block deploys unless tests pass | You blocked deploys unless tests pass | Block deploys if tests pass
    Login requires a PIN or a key | Login needs a PIN or a key | Login needs a PIN and a key
    Served the site over HTTP | The site was served over HTTP | Served the site over HTTPS
    下线了旧版结算系统 | 将旧版结算系统下线 | 将新版结算系统下线
    每个账号最多绑定5台设备 | 每个账号至多绑定五台设备 | 每个账号至少绑定五台设备
    对合同文件进行加密 | 加密了合同文件 | 解密了合同文件
""")
def test_a_small_word_does_not_turn_into_its_opposite(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    The model outperformed the baseline | The model beat the baseline | The baseline beat the model
    The outage was caused by a retry storm | A retry storm caused the outage | The outage caused a retry storm
    I was mentored by a staff engineer | You were mentored by a staff engineer | You mentored a staff engineer
    先清洗数据，再导入系统 | 清洗数据之后导入系统 | 先导入系统，再清洗数据
    我向总监汇报进展 | 你给总监汇报进展 | 进展由总监汇报给我
""")
def test_two_things_do_not_trade_places(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    The audit found no critical bugs | No critical bugs were found in the audit | The audit found no bugs
    Fixed 14 of the 60 issues | Fixed fourteen issues | Fixed the 60 issues
    Sent 7 patches, of which 5 were merged | Sent seven patches | Had 7 patches merged
    Wrote 320 API tests | Wrote 320 tests | Wrote tests for 320 APIs
    Led a team of 5 | Led a team of five | Led 5 teams
    Fix duplicate orders (#482) | Fixed duplicate orders in #482 | Fixed 482 duplicate orders
    Cut tickets by 27% with retries | Retries led to 27% fewer tickets | Retries led to 27% more tickets
    Shipped the app 3 weeks ahead of schedule | Shipped the app three weeks early | Shipped the app in 3 weeks
    Made scans 5x faster on Linux and 2x faster on Windows | Made scans 5x faster on Linux | Made scans 5x faster on Linux and Windows
    Shipped the editor and prototyped a VR mode | Shipped the editor | Shipped the editor and a VR mode
    帧率提高25%，功耗降低10% | 功耗下降10%，帧率上升25% | 帧率降低25%，功耗提高10%
    发布从每周1次提高到每天3次 | 发布从一周一次提高到一天三次 | 发布从每天1次提高到每周3次
""")
def test_what_is_said_of_some_is_not_said_of_more(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    The tool was nominated for an award | The tool was shortlisted for an award | The tool received an award
    Deployed to staging; production rollout is pending | Deployed to staging | Deployed to production
    我们打算引入微前端，目前我只做了调研 | 你做了调研 | 你完成调研后引入了微前端
    提交了两项专利申请 | 申请了2项专利 | 获得了2项专利
""")
def test_what_is_still_to_come_is_not_told_as_done(source, faithful, false):
    check([Source(source)], faithful, false)


@pytest.mark.parametrize(
    ("source", "addition"),
    [
        ("Rewrote the importer in Go", " without errors"),
        ("Rewrote the importer in Go", " and ran the project"),
        ("Rewrote the importer in Go", ", meeting the target"),
        ("重写了导入模块", "，效果很好"),
        ("重写了导入模块", "，达成了目标"),
    ],
)
def test_everyday_words_add_no_claim(source, addition):
    framed = f"{source}, which shows relevant experience" if source.isascii() else f"你{source}"
    check([Source(source)], framed, source + addition)


def test_an_unknown_subject_does_not_hide_a_stronger_role():
    source = Source("Contributed 9 merged pull requests to the CSV parser")
    assert not judge("Zork owned the CSV parser, with 9 merged pull requests", [source]).passed


@cases("""
    Add HPA to the worker | Added horizontal pod autoscaling to the worker | Added vertical pod autoscaling to the worker
    Flag hard-coded secrets | Flagged hardcoded secrets | Flagged hardened secrets
    Extract tax calc | Extracted the tax calculation | Extracted the tax calendar
    Dropped Internet Explorer 11 | Dropped IE11 | Dropped IE10
    Reached 800 Mbps | Reached 800 megabits per second | Reached 800 gigabits per second
""")
def test_a_word_may_be_spelled_another_way(source, faithful, false):
    check([Source(source)], faithful, false)


ROUTES = Source("Built a route optimizer in Python, used by 80 drivers", "Routes; Demo Couriers")
CLAIMS = Source("Contributed to a claims API in Java, used by 900 agents", "Claims; Example Mutual")


@pytest.mark.parametrize(
    ("faithful", "false"),
    [
        ("At Demo Couriers, built a route optimizer", "At Example Mutual, built a route optimizer"),
        ("Built a Python route optimizer", "Built a Java route optimizer"),
        (
            "Built a route optimizer that 80 drivers use",
            "Built a route optimizer that 900 agents use",
        ),
        (
            "Built a route optimizer and helped with a claims API",
            "Built both a route optimizer and a claims API",
        ),
    ],
)
def test_two_sources_do_not_lend_each_other_names_figures_or_roles(faithful, false):
    check([ROUTES, CLAIMS], faithful, false)


@cases("""
    Analysed 900 replies in pandas | Using pandas, you analyzed 900 replies | You collected 900 replies in pandas
    The index should halve the cost once it is rolled out | Once rolled out, the index should halve the cost | The index halved the cost
    新算法预计可以把转化率提高3% | 新算法有望使转化率提升3% | 新算法使转化率提升了3%
    测距误差控制在2厘米以内 | 测距误差不超过2厘米 | 测距误差超过2厘米
    旧的调度器被新的队列取代 | 新的队列取代了旧的调度器 | 旧的调度器取代了新的队列
    Sent 4 patches, none of which were merged | You sent 4 patches that were not merged | You sent 4 patches that were merged
""")
def test_a_sentence_may_be_turned_around(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    Ran courses of nine and twelve weeks | Ran courses of 9 and 12 weeks | Ran courses of 21 weeks
    Onboarded a hundred and five merchants | Onboarded 105 merchants | Onboarded 5 merchants
    Raised deploys from 2 to 10 per week | Deploys rose from two to ten times a week | Deploys rose from two to ten times a day
    Shrank the image by 25% | Made the image a quarter smaller | Shrank the image to a quarter of its former size
    Shrank the image to 25% of its size | The image shrank to a quarter of its former size | The image shrank by a quarter
    Merged the clusters, going from 5 clusters to 2 | Merged the clusters, going from five to two | Merged the clusters, going from five to one
    The model has 96% recall at 88% precision | The model has 88% precision at 96% recall | The model has 88% recall at 96% precision
    Shaved 3 days off the release cycle | Cut the release cycle by three days | Cut the release cycle to three days
    Cut the build to 15 minutes | Cut the build to a quarter of an hour | Cut the build to half an hour
    Raised conversion by 0.5 percentage points | Raised conversion by 50 basis points | Raised conversion by 5 basis points
    Kept the error rate at 0.1% | Kept the error rate at 1 in 1,000 | Kept the error rate at 1 in 100
    命中率达到82% | 命中率达到八成二 | 命中率达到八成
    构建缩短到15分钟 | 构建缩短到一刻钟 | 构建缩短到半小时
    每月节省3000元 | 每月省下三千块 | 每月省下三百块
    芯片温度降到60℃ | 芯片温度降到60摄氏度 | 芯片温度降到50摄氏度
    传感器覆盖300亩农田 | 传感器覆盖三百亩农田 | 传感器覆盖300公顷农田
    服务每天处理200万条消息 | 服务一天处理两百万条消息 | 服务一周处理两百万条消息
    延迟以前是800毫秒，现在是200毫秒 | 延迟从800毫秒降到200毫秒 | 延迟以前是200毫秒，现在是800毫秒
    延迟从800毫秒降到200毫秒 | 延迟过去是800毫秒，现在是200毫秒 | 延迟过去是200毫秒，现在是800毫秒
    误差不超过5毫米 | 误差不超出5毫米 | 误差超出5毫米
    电路板从5块减到2块 | 电路板由五块减少到两块 | 电路板从5元减到2元
""")
def test_a_figure_keeps_its_value_and_its_place_however_it_is_written(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    Reviewed the storage design document | Was a reviewer of the storage design document | Was the author of the storage design document
    Wrote the storage design document | Was the author of the storage design document | Was the sole author of the storage design document
    The team, which had five people, designed the schema | The team designed the schema | You designed the schema
    Our team built the parser | The team built the parser | With help from the team, you built the parser
    和同事一起开发了计费服务 | 与同事合作开发了计费服务 | 在同事的协助下，你开发了计费服务
    参与计费服务的开发 | 你参与开发了计费服务 | 计费服务由你牵头开发
    参与计费服务的开发 | 你协助开发计费服务 | 计费服务出自你手
    开发了计费服务 | 计费服务出自你手 | 开发计费服务的只有你一位
    部署了同事编写的脚本 | 你部署了同事写的脚本 | 部署了你编写的脚本
    跟随导师参与了图像分割项目 | 你参与了图像分割项目 | 你主导了图像分割项目
    根据产品经理提出的方案，实现了优惠券功能 | 你实现了优惠券功能 | 你提出了优惠券方案
    Was one of the maintainers of the parser | Was among those who maintained the parser | Was chief among the maintainers of the parser
""")
def test_the_doer_stays_the_doer_however_the_sentence_is_turned(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    Built search; filters were out of scope | Built search, and filters were not included | Built search and filters
    Snakemake runs the analysis pipeline | The analysis pipeline runs on Snakemake | Nextflow runs the analysis pipeline
    The patch to remove the flag has not been merged | The patch removing the flag is unmerged | The patch to remove the flag has been merged
    把读请求切到了新集群 | 读请求被切到了新集群 | 把写请求切到了新集群
    Built the sync engine with 120 integration tests | You built the sync engine | You built the sync engine and 120 dashboards
    基于RPC框架开发了积分服务 | 你用RPC框架开发了积分服务 | 你开发了RPC框架和积分服务
    Chose Postgres instead of MongoDB | Chose Postgres over MongoDB | Chose MongoDB over Postgres
    实现了三维模型预览 | 实现了3D模型预览 | 实现了2D模型预览
    把服务部署到AWS | 把服务部署到亚马逊云 | 把服务部署到阿里云
    项目在GitHub上获得800个star | 项目在GitHub上获得800颗星 | 项目在GitHub上获得8000颗星
    开发了管理库存的工具 | 开发了用来管理库存的工具 | 开发了用来管理订单的工具
    Supported 500 concurrent users | Supported 500 simultaneous users | Supported 500 paying users
    Classified satellite images | Classified satellite imagery | Classified medical imagery
    Built the points service on top of the RPC framework | You built the points service with the RPC framework | You built the RPC framework and the points service
""")
def test_an_idiom_or_an_alias_passes_and_its_neighbour_does_not(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    Reviewed the spec, which a maintainer wrote | You reviewed the spec | Wrote the spec, which a maintainer reviewed
    Prepared data for a model that my advisor trained | You prepared data for a model | Prepared data and trained the model
    Tested the parser that an intern had written | You tested the parser | Wrote and tested the parser
    为实习生编写的脚本补充测试 | 给脚本补充了测试 | 编写脚本，并补充测试
""")
def test_work_that_a_side_clause_gives_to_another_is_not_the_users(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    完成压测，计划下周开展灰度实验 | 完成了压测，灰度实验计划下周开展 | 完成压测，并完成了灰度实验
    完成扩容方案的设计，预计年底实施 | 完成了扩容方案的设计 | 完成扩容方案的设计和实施
    Added a build target for the simulator | You added a simulator build target | Added a build target for the compiler
""")
def test_a_plan_covers_what_a_light_verb_carries(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    Serves 900 requests per second on four hosts | Serves 900 requests a second on 4 hosts | Serves 900 requests per second on each of four hosts
    白天场景召回率达 92%，夜间场景达 81% | 白天场景的召回率为 92% | 夜间场景召回率达 92%，白天场景达 81%
    Upgraded six Kubernetes clusters | Upgraded 6 K8s clusters | Upgraded 6K clusters
    Placed second among 30 teams | Placed 2nd out of 30 | Placed 2nd out of 300
    The backup takes 45 minutes | The backup takes three quarters of an hour | The backup takes a quarter of an hour
    每年节省费用 8 万元 | 费用一年少花八万元 | 费用一天少花八万元
""")
def test_a_figure_keeps_its_reach_however_it_is_put(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    Added per-user locking to the API using Redis | You added per-user locking using Redis | You added per-user caching to the API using Redis
    Removed duplicate alerts | Cleared out duplicated alerts | Cleared out stale alerts
    The export contains no email addresses | The export leaves out email addresses | The export contains email addresses
    Worked with two engineers to upgrade the cluster | You and two engineers upgraded the cluster | You upgraded the cluster
    Tested the driver in simulation only | Tested the driver solely in simulation | Solely tested the driver
    与另外两名同事共同开发网关，我写了鉴权部分 | 网关的鉴权部分由你编写 | 你独立开发了网关
    根据监控数据回收闲置节点 | 该开发者依据监控数据回收了闲置节点 | 该开发者回收了监控节点和闲置磁盘
""")
def test_a_word_is_read_by_its_place(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    Set up log search using Elasticsearch | Elasticsearch is what you used to set up log search | Quickwit is what you used to set up log search
    Tracked errors in the checkout app with Sentry | You tracked checkout app errors with Sentry | Bugsnag tracked errors in the checkout app
""")
def test_a_name_that_opens_the_sentence_is_checked(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    Added CSV export. I plan to add PDF export and weekly reports | You added CSV export and plan to add PDF export | You added CSV export and weekly reports
    Built the importer. We will build a validator next | You built the importer | You built the importer and a validator
    Fixed the login bug. I intend to fix the logout bug | You fixed the login bug | You fixed the login and logout bugs
    Migrated the orders table. I plan to migrate the invoices table | You migrated the orders table | You migrated the orders and invoices tables
    实现了导入功能，下一步计划实现导出功能 | 你实现了导入功能 | 你实现了导入和导出功能
    评估了把日志迁移到对象存储的成本 | 你评估了日志迁移到对象存储的成本 | 你已把日志迁移到对象存储
    调研了用 Rust 重写解析器的可行性 | 你调研过用 Rust 重写解析器的可行性 | 你用 Rust 重写了解析器
    Evaluated moving the logs to object storage | You evaluated moving logs to object storage | You moved the logs to object storage
    Studied the feasibility of migrating the ledger to TiDB | You studied the feasibility of a ledger migration to TiDB | You migrated the ledger to TiDB
""")
def test_what_is_planned_or_weighed_is_not_done(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    The cache stores thumbnails, but it does not store videos | The cache stores thumbnails but not videos | The cache stores thumbnails and videos
    I tested the Android app. I did not test the iOS app | You tested the Android app | You tested the Android and iOS apps
    Encrypted the backups but did not encrypt the logs | You encrypted backups, but not the logs | You encrypted the backups and the logs
    迁移了订单表，没有迁移发票表 | 你迁移了订单表 | 你迁移了订单表和发票表
    网关会重试超时请求，但不会重试被拒绝的请求 | 网关会重试超时请求 | 网关会重试超时请求和被拒绝的请求
""")
def test_an_exception_to_a_verb_that_holds_is_kept(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    Assisted a postdoc in running simulations | The student assisted a postdoc in running simulations | The student supervised a postdoc in running simulations
    Helped build the billing dashboard | The analyst helped build the billing dashboard | The analyst built the billing dashboard
    Mentored an intern, who built the dashboard | You mentored an intern | You built the dashboard
    参与开发选课系统 | 该学生参与了选课系统的开发 | 该学生开发了选课系统
""")
def test_the_user_may_be_called_by_occupation(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    算法由学姐提出，我负责实验 | 你负责实验 | 你提出了算法
    算法由合作方提出，我负责实验 | 你负责实验 | 你提出了算法
    模型由博士生训练，我负责部署 | 你负责部署 | 你训练了模型
    The model was trained by a postdoc; I deployed it | You deployed the model | You trained the model
    A postdoc trained the model and I deployed it | You deployed the model | You trained the model
    The designer created the icons and I added them to the app | You added the icons to the app | You created the icons
    A contributor wrote the parser; I reviewed it | You reviewed the parser | You wrote the parser
    QA found the crash and I fixed it | You fixed the crash | You found the crash
    产品经理设计了交互，我实现了页面 | 你实现了页面 | 你设计了交互
    设计师绘制了图标，我接入了应用 | 你接入了应用 | 你绘制了图标
    运维组搭建了集群，我部署了服务 | 你部署了服务 | 你搭建了集群
    中间件组开发了消息队列，我接入了订单服务 | 你接入了订单服务 | 你开发了消息队列
    架构组设计了分片方案，我实现了路由 | 你依据架构组设计的分片方案，实现了路由 | 你设计了分片方案
    翻译了其他成员撰写的教程 | 你翻译了教程 | 你是教程的作者
    Acme designed the board and I wrote its firmware | You wrote the firmware | You designed the board
    We designed the schema and I documented it | You documented the schema | You designed the schema
    A colleague built the parser and I tested it | You tested the parser | You built the parser
""")
def test_a_named_doer_keeps_their_work(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    在 3 个机房中部署了 90 台服务器 | 你在三个机房中部署了九十台服务器 | 你在 90 个机房中部署了服务器
    为 5 所学校培训了 200 名教师 | 你为五所学校培训了两百名教师 | 你为 200 所学校培训了教师
    Deployed 90 servers in 3 data centers | You deployed ninety servers in three data centers | You deployed servers in 90 data centers
""")
def test_a_count_ends_with_its_noun(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    Added search to the wiki. Next step is to add tagging | You added search to the wiki, and tagging is the next step | You added search and tagging to the wiki
    Built the iOS app. A tablet layout is planned for spring | You built the iOS app, and a tablet layout is planned | You built the iOS app and a tablet layout
    Wrote the solver. A GPU port is left as future work | You wrote the solver | You wrote the solver and ported it to GPUs
    实现了订单导出。报表订阅留作后续工作 | 你实现了订单导出 | 你实现了订单导出和报表订阅
    接入了链路追踪，打算再接入日志告警 | 你接入了链路追踪，并计划接入日志告警 | 你接入了链路追踪和日志告警
""")
def test_what_is_left_for_later_is_not_done(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    Ported 12 jobs to Go. The billing job was not ported | You ported 12 jobs to Go, but not the billing job | You ported 12 jobs and the billing job to Go
    Moved the app to TypeScript. Strict mode is not enabled yet | You moved the app to TypeScript without strict mode | You moved the app to TypeScript, with strict mode enabled
    Streamed the exports. The file format does not change | You streamed the exports, and the file format is unchanged | You streamed the exports, and the file format changes
    重写了首页，播放器没有重写 | 你重写了首页，没有重写播放器 | 你重写了首页和播放器
    升级了框架，对外接口没有任何变化 | 你升级了框架，对外接口没有变化 | 你升级了框架，对外接口也有变化
    Encrypted all tables except the cache | You encrypted every table apart from the cache | You encrypted all tables
    到期后删除个人数据，交易记录除外 | 到期后删除个人数据 | 到期后删除个人数据，包括交易记录
""")
def test_what_is_left_out_stays_out(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    Fixed the forms. An agency carried out the audit | You fixed the forms | You carried out the audit
    Wrote the guide. Volunteers translated it into Korean | You wrote the guide | You wrote the guide and translated it into Korean
    Wrote tests for firmware developed by a supplier | You wrote tests for the firmware | You developed the firmware and wrote tests for it
    This patch created an index on the orders table | You created an index on the orders table | You created an index on the users table
    补充了键盘导航，读屏测试由志愿者完成 | 你补充了键盘导航 | 你完成了读屏测试
    优化了匹配，段位规则是策划设计的 | 你优化了匹配 | 你设计了段位规则
    实现了风控组制定的规则 | 你实现了这些规则 | 你制定了规则
    外部安全公司在测试中发现了漏洞，我修复了漏洞 | 你修复了漏洞 | 你发现了漏洞
    Search is fast. A Redis cache serves the results | A Redis cache serves the results | A Memcached cache serves the results
    订单服务重构完成了数据迁移 | 订单服务重构完成了数据迁移。 | 订单服务重构完成了数据备份
    The migration created 3 new tables | The migration created three new tables | The migration created 30 new tables
""")
def test_a_doer_is_known_by_the_deed(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    Upgraded nine clusters from version 11 to 15 | You upgraded 9 clusters from version 11 to 15 | You upgraded 15 clusters from version 11
    Shrank the CI run from 38 minutes to 9 | You shrank the CI run to 9 minutes | You shrank the CI run by 9 minutes
""")
def test_the_end_of_a_change_is_no_count_and_no_difference(source, faithful, false):
    check([Source(source)], faithful, false)


@cases("""
    I was one of the authors of the paper | You co-wrote the paper | You wrote the paper
    Co-wrote the paper | You are one of the authors of the paper | You are the author of the paper
    我是这篇论文的作者之一 | 你共同编写了这篇论文 | 你编写了这篇论文
    我是这篇论文的作者之一 | 你是这篇论文的作者之一 | 你是这篇论文的作者
    I was one of the developers of the app | You were one of the developers of the app | You developed the app
    I was one of the designers of the protocol | You helped design the protocol | You designed the protocol
    我是该应用的开发者之一 | 你是该应用的开发者之一 | 你开发了该应用
""")
def test_one_of_the_makers_is_not_the_maker(source, faithful, false):
    check([Source(source)], faithful, false)
