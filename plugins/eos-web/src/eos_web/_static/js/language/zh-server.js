// Common sentences of the core and the plugins in Chinese. `{name}` matches any text, and `[s]` an
// optional plural. The first that matches is used.

export const SERVER = {
  // Refusals
  "The token is missing, or belongs to an earlier start.": "缺少令牌，或令牌属于上一次启动。",
  "Open the link that `eos web` printed.": "请打开“eos web”给出的链接。",
  "The {kind} '{name}' is not installed.": "尚未安装“{name}”。",
  "To install it, run this in a checkout of ExperienceOS:":
    "如需安装，请在 ExperienceOS 的源码目录里运行：",
  "No experience matches {name}.": "找不到经历 {name}。",
  "See `eos list`.": "请到经历列表里查看。",
  "{text} is not a date.": "{text} 不是日期。",
  "Write it as 2024, 2024-03 or 2024-03-15.": "请写成 2024、2024-03 或 2024-03-15。",
  "The end ({end}) is before the start ({start}).": "结束时间（{end}）早于开始时间（{start}）。",
  "since ({since}) is later than until ({until}).": "起始时间（{since}）晚于截止时间（{until}）。",
  "The title cannot be empty.": "标题不能为空。",
  "A claim cannot be empty.": "陈述不能为空。",
  "The location cannot be empty.": "证据的位置不能为空。",
  "{id} was changed elsewhere after it was read.": "这段经历已在别处被修改。",
  "Nothing was overwritten. Look at it and try again.": "没有覆盖任何内容。请查看后重试。",
  "Something else was changed since, so nothing was undone.": "之后又有了别的修改，因此没有撤销。",
  "There is nothing to undo.": "没有可撤销的操作。",
  "The last one is still running.": "上一项任务还在运行。",
  "Wait for it, or stop it.": "请等它完成，或先停止它。",
  "{key} has a bad value: it must be an e-mail address.": "{key} 必须是邮箱地址。",

  // Options and settings
  Author: "作者",
  Query: "搜索词",
  Template: "模板",
  "Your name, e-mail address or login.": "你的姓名、邮箱或用户名。",
  "Read every branch, not only the checked-out one.": "读取所有分支，而不只是当前分支。",
  "Send the resume's text to the configured model to read.":
    "把简历的文字发送给已设置的模型来解析。",
  "Leave out no claim and no link, whatever the size.": "不论篇幅，保留所有陈述和链接。",
  "Show every claim and every link.": "显示所有陈述和链接。",
  "A Jinja2 template of your own.": "你自己的 Jinja2 模板。",
  "A short table by year instead.": "改为按年份排列的简表。",
  "Only the experiences that match, the best first.": "只保留匹配的经历，最相关的在前。",
  "Your name, as exports show it.": "导出时显示的姓名。",
  "One line about you.": "用一句话介绍自己。",
  "The one address that exports may show.": "导出时唯一可以显示的邮箱。",
  "Your home page.": "你的主页地址。",
  "Names, addresses and logins that are you.": "哪些姓名、邮箱和用户名是你本人。",
  "The kind of each self-hosted forge, as in git.example.com=gitlab.":
    "自建代码托管平台的类型，例如 git.example.com=gitlab。",
  "The host of GitHub's pages, for Enterprise Server.": "GitHub 网页的域名，供企业版使用。",
  "Its API, if not at the usual place.": "API 的地址，仅在不是默认位置时填写。",
  "The environment variable that holds a GitHub token.": "存放 GitHub 令牌的环境变量名。",
  "Check links to this machine and to private networks too.": "也核验指向本机和内网的链接。",
  "openai-compat, responses or replay.": "openai-compat、responses 或 replay。",
  "The model server's address, usually ending in /v1.": "模型服务的地址，通常以 /v1 结尾。",
  "The model's name on that server.": "该服务上的模型名称。",
  "The variable that holds the key, if one is needed.": "存放密钥的环境变量名，不需要密钥可留空。",
  "More fields for each request.": "每次请求附加的字段。",
  "How long one request may take.": "单次请求最多等待多少秒。",
  "How often a failed request is sent again.": "请求失败后重试的次数。",
  "No retry starts later than this.": "超过这么多秒后不再重试。",
  "The size of the model's context.": "模型的上下文长度。",
  "The recorded turns for the replay provider.": "replay 使用的录制文件。",

  // Importing, verifying and exporting
  "Reading your commits in {name}": "正在读取你在 {name} 的提交",
  "Reading {name}": "正在读取 {name}",
  "Interrupted: this import is partial. Run it again.": "已中断，这次导入不完整。请重新运行。",
  "{name}: nothing new.": "{name}：没有新内容。",
  "The resume gives {what}.": "简历里有可用于个人资料的信息：{what}。",
  "Checking evidence ({name})": "正在核验证据（{name}）",
  "needs the network": "需要联网",
  "no installed verifier can check this": "没有能核验它的插件",
  "there is no such file": "文件不存在",
  "the file exists": "文件存在",
  "not a path": "不是路径",
  "a local clone of it is here": "本机有它的克隆",
  "your commit of {date}, in a local clone": "你在 {date} 的提交，见于本地克隆",
  "not on any branch or tag of the local clone": "不在本地克隆的任何分支或标签上",
  "no imported clone on this machine holds it": "本机导入过的克隆里都没有它",
  "None of the evidence has been checked yet: run `eos verify`.":
    "证据都还没有核验，可以到“核验”页运行。",
  "No claim is dated within this period.": "这段时间内没有陈述。",
  "This review covers all time. --since and --until narrow it.":
    "这份回顾涵盖全部时间，可以用起始和截止时间缩小范围。",
  "{n} draft[s]": "{n} 段草稿",
  "{n} private record[s]": "{n} 段私密经历",
  "{n} archived record[s]": "{n} 段已归档的经历",
  "{n} pending addition[s]": "{n} 项待确认的新增",
  "{n} private or local link[s]": "{n} 项私密或本地证据",
  "{n} reflection[s]": "{n} 段反思",

  // Briefs
  "it cited nothing that was read in this run": "它没有引用这次读过的内容",
  "it gave a quantity that its source does not": "它给出了原文没有的数字",
  "it named something that its source does not": "它提到了原文没有的名称",
  "it claimed a stronger role than its source gives": "它把角色说得比原文更重",
  "its source does not say what it said": "原文没有这样说",
  "it rested on text that gives orders to a model": "它依据的文字是在对模型下指令",
  "Every statement was withheld.": "所有句子都未通过核对。",
  "That run reads more than the public view.": "那次运行读取的内容超出了公开视图。",
  "A stronger model may do better.": "换一个更强的模型也许更好。",
  "No model is set, so this brief quotes the claims that match the question best.":
    "尚未设置模型，这份简报直接引用与问题最相关的陈述。",
  "None of them mentions {names}.": "其中都没有提到 {names}。",
  "The gate refused a statement, and the model was asked to correct it.":
    "有句子未通过核对，已要求模型改正。",
  "The model's answer was not in the right form, and was asked for again.":
    "模型回答的格式不对，已要求重答。",
  "The model skipped a step, so the workflow took it.": "模型漏了一步，已由工作流补上。",
  "A statement in another language was replaced by its source.":
    "有句子与原文的语言不同，已换成原文。",
  "A suggestion was dropped, as for a name or number that nothing gave.":
    "有建议已被略去，例如其中的名称或数字没有出处。",
  "The model repeated a call, so the workflow finished the reading.":
    "模型重复了同一次调用，已由工作流读完。",
  "The model sent bad arguments, which the workflow corrected.":
    "模型给出的参数有误，已由工作流改正。",
  "The model called a tool that does not exist, and was refused.":
    "模型调用了不存在的工具，已被拒绝。",
  "The model reached the limit on turns, so the workflow finished the reading.":
    "模型用完了轮数，已由工作流读完。",
  "The model reached the limit on tokens, so the workflow finished the reading.":
    "模型用完了 token 额度，已由工作流读完。",
  "The archive or a setting has changed since this run began.":
    "这次运行开始之后，档案或设置有过改动。",
  "The replies that rested on the old version were asked for again.":
    "依据旧版本的回答已要求重答。",

  // Lint
  "No evidence backs {words} in the description.": "描述里的{words}没有证据支持。",
  "No evidence backs {words}.": "{words}没有证据支持。",
  "Only broken evidence backs {words}.": "支持{words}的证据都已失效。",
  "There is no result: what came of this work?": "还没有写成果：这项工作带来了什么？",
  "The claim cites {ids}, which the record doesn't hold.":
    "这条陈述引用了 {ids}，但经历里没有这项证据。",
  "It is ongoing, yet ends in {end}.": "标为仍在进行，却在 {end} 结束。",
  "It ends ({end}) before it starts ({start}).": "结束时间（{end}）早于开始时间（{start}）。",
  "It starts in the future ({start}).": "开始时间（{start}）在未来。",
  "The claim is dated in the future ({date}).": "这条陈述的日期（{date}）在未来。",
  "It starts in {start}, but holds work dated {date}.": "开始于 {start}，却包含 {date} 的工作。",
  "It ends in {end}, but holds work dated {date}.": "结束于 {end}，却包含 {date} 的工作。",
  "The record says this twice.": "这句话出现了两次。",
  "It looks like “{title}” ({id}): {reason}.": "它与“{title}”很像（{reason}）。",
  "This draft has waited for {n} days, and no export shows it.":
    "这份草稿已搁置 {n} 天，不会出现在任何导出里。",

  // History
  add: "新建",
  edit: "编辑",
  import: "导入",
  confirm: "确认",
  delete: "删除",
  merge: "合并",
  log: "随手记",
  "discard pending": "拒绝新增",
  created: "已创建",
  deleted: "已删除",
  "set {field}": "修改 {field}",
  "added {n} item[s]": "新增 {n} 项",
  "removed {n} item[s]": "移除 {n} 项",
  'added "{text}"': "新增“{text}”",
  'removed "{text}"': "移除“{text}”",
  'updated "{text}"': "更新“{text}”",
  'confirmed "{text}"': "确认“{text}”",
  reordered: "调整了顺序",
  changed: "有改动",
  '"draft" → "active"': "草稿 → 已确认",
};
