<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Asking</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation>名称(&amp;N)</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message>
        <source>{0} cannot be written: {1}.</source>
        <translation>无法写入 {0}：{1}。</translation>
    </message>
    <message>
        <source>Look in:</source>
        <translation>位置：</translation>
    </message>
    <message>
        <source>File type:</source>
        <translation>文件类型：</translation>
    </message>
</context>
<context>
    <name>Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>Bridge</name>
    <message>
        <source>Something went wrong ({0}). The log has the details.</source>
        <translation>出错了（{0}），详情见日志。</translation>
    </message>
</context>
<context>
    <name>Canvas</name>
    <message>
        <source>Go to the latest message</source>
        <translation>跳到最新消息</translation>
    </message>
</context>
<context>
    <name>Chart</name>
    <message>
        <source>None yet</source>
        <translation>暂无</translation>
    </message>
    <message>
        <source>peak {0}</source>
        <translation>峰值 {0}</translation>
    </message>
</context>
<context>
    <name>ChatSettingsDialog</name>
    <message>
        <source>Chat settings</source>
        <translation>对话设置</translation>
    </message>
    <message>
        <source>What is not ticked follows the defaults in Settings.</source>
        <translation>未勾选的项目沿用“设置”中的默认值。</translation>
    </message>
    <message>
        <source>Use its own strategy</source>
        <translation>单独设置策略</translation>
    </message>
    <message>
        <source>Use its own system prompt</source>
        <translation>单独设置系统提示词</translation>
    </message>
    <message>
        <source>Use its own sampling</source>
        <translation>单独设置采样参数</translation>
    </message>
    <message>
        <source>Switch reasoning on or off</source>
        <translation>单独开启或关闭思考</translation>
    </message>
</context>
<context>
    <name>Chooser</name>
    <message>
        <source>Downloading {0}</source>
        <translation>正在下载 {0}</translation>
    </message>
    <message>
        <source>Preparing {0}</source>
        <translation>正在准备 {0}</translation>
    </message>
    <message>
        <source>GGUF models (*.gguf *.GGUF)</source>
        <translation>GGUF 模型 (*.gguf *.GGUF)</translation>
    </message>
    <message>
        <source>Choose a model</source>
        <translation>选择模型</translation>
    </message>
    <message>
        <source>Opening {0}</source>
        <translation>正在打开 {0}</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>跳过</translation>
    </message>
    <message>
        <source>Downloading the embedder</source>
        <translation>正在下载嵌入模型</translation>
    </message>
    <message>
        <source>Memory is searched by words alone until you download the embedder under Models.</source>
        <translation>在“模型”中下载嵌入模型之前，记忆只能按关键词搜索。</translation>
    </message>
    <message>
        <source>Stopped. Download again to go on from where it was.</source>
        <translation>已停止。再次下载会从中断处继续。</translation>
    </message>
</context>
<context>
    <name>Commands</name>
    <message>
        <source>Attach files</source>
        <translation>添加附件</translation>
    </message>
    <message>
        <source>Stop the reply first, or wait for it to end.</source>
        <translation>请先停止回复，或等它结束。</translation>
    </message>
    <message>
        <source>Delete this message?</source>
        <translation>删除这条消息？</translation>
    </message>
    <message>
        <source>What was learned from it is forgotten too. This cannot be undone.</source>
        <translation>从中记住的内容也会一并忘记。此操作无法撤销。</translation>
    </message>
</context>
<context>
    <name>CompactButton</name>
    <message>
        <source>Replace the older recent turns with a summary. They stay in the chat.</source>
        <translation>用摘要代替较早的几轮对话，原文仍保留在对话中。</translation>
    </message>
    <message>
        <source>Compact now</source>
        <translation>立即压缩</translation>
    </message>
    <message>
        <source>Compacting…</source>
        <translation>正在压缩…</translation>
    </message>
    <message>
        <source>Compacted</source>
        <translation>已压缩</translation>
    </message>
    <message>
        <source>Nothing to compact</source>
        <translation>无需压缩</translation>
    </message>
</context>
<context>
    <name>Composer</name>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>{used} / {limit} tokens</source>
        <translation>{used} / {limit} 词元</translation>
    </message>
    <message>
        <source>Draft {draft}  ·  {used} / {limit} tokens</source>
        <translation>草稿 {draft}  ·  {used} / {limit} 词元</translation>
    </message>
    <message>
        <source>Draft {draft}  ·  too long to send whole</source>
        <translation>草稿 {draft}  ·  太长，无法完整发送</translation>
    </message>
    <message>
        <source>Write a message, or / for commands</source>
        <translation>输入消息，或输入 / 使用命令</translation>
    </message>
    <message>
        <source>Enter sends. Shift+Enter starts a new line.</source>
        <translation>Enter 发送，Shift+Enter 换行。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Editing a message. The original stays as another version.</source>
        <translation>正在编辑消息，原文会保留为另一个版本。</translation>
    </message>
    <message>
        <source>Attach files</source>
        <translation>添加附件</translation>
    </message>
    <message>
        <source>How much of the model’s window the next prompt will fill</source>
        <translation>下一条提示词将占用多少模型窗口</translation>
    </message>
    <message>
        <source>Window in use</source>
        <translation>窗口用量</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Remove {file}</source>
        <translation>移除 {file}</translation>
    </message>
</context>
<context>
    <name>Controls</name>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Open transcript…</source>
        <translation>打开对话记录…</translation>
    </message>
    <message>
        <source>Export report…</source>
        <translation>导出报告…</translation>
    </message>
    <message>
        <source>Open a transcript</source>
        <translation>打开对话记录</translation>
    </message>
    <message>
        <source>Transcripts (*.jsonl)</source>
        <translation>对话记录 (*.jsonl)</translation>
    </message>
    <message>
        <source>Window size</source>
        <translation>窗口大小</translation>
    </message>
    <message>
        <source>Strategies</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>窗口</translation>
    </message>
</context>
<context>
    <name>Conversation</name>
    <message>
        <source>Private chat</source>
        <translation>私密对话</translation>
    </message>
</context>
<context>
    <name>Dialog</name>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>DocumentsDialog</name>
    <message>
        <source>Documents</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>Every chat in this space can draw on these. The files stay where they are.</source>
        <translation>此空间的所有对话都可以引用这些文档，文件仍留在原处。</translation>
    </message>
    <message>
        <source>Filter by name</source>
        <translation>按名称筛选</translation>
    </message>
    <message>
        <source>Reading documents</source>
        <translation>正在读取文档</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>重新扫描</translation>
    </message>
    <message>
        <source>Look for files that are new, changed or gone</source>
        <translation>查找新增、改动或已删除的文件</translation>
    </message>
    <message>
        <source>Add a folder…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>Add files…</source>
        <translation>添加文件…</translation>
    </message>
    <message>
        <source>Add documents</source>
        <translation>添加文档</translation>
    </message>
    <message>
        <source>That folder holds no readable documents yet.</source>
        <translation>该文件夹中还没有可读取的文档。</translation>
    </message>
    <message>
        <source>Files that are new, changed or gone will show here shortly.</source>
        <translation>新增、改动或已删除的文件稍后会在这里更新。</translation>
    </message>
    <message>
        <source>Drop files or folders here: text, Markdown, source code, PDF, DOCX, HTML and CSV.</source>
        <translation>把文件或文件夹拖到这里：支持文本、Markdown、源代码、PDF、DOCX、HTML 和 CSV。</translation>
    </message>
    <message>
        <source>No names match</source>
        <translation>没有匹配的名称</translation>
    </message>
    <message>
        <source>No documents yet</source>
        <translation>还没有文档</translation>
    </message>
    <message>
        <source>Followed</source>
        <translation>持续同步</translation>
    </message>
    <message>
        <source>Not read</source>
        <translation>未能读取</translation>
    </message>
    <message>
        <source>Attached to a chat</source>
        <translation>对话附件</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>Remove “{0}”?</source>
        <translation>移除“{0}”？</translation>
    </message>
    <message>
        <source>Longthread forgets all that it read there. Nothing is deleted from your disk.</source>
        <translation>Longthread 会忘记从中读到的全部内容，磁盘上的文件不会被删除。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>Doors</name>
    <message>
        <source>A chat with a local model that shows what the model was told.</source>
        <translation>与本地模型对话，并看清模型读到了什么。</translation>
    </message>
    <message>
        <source>About Longthread</source>
        <translation>关于 Longthread</translation>
    </message>
</context>
<context>
    <name>Editor</name>
    <message>
        <source>Commands</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>消息</translation>
    </message>
</context>
<context>
    <name>EmptyChat</name>
    <message>
        <source>What’s on your mind?</source>
        <translation>想聊点什么？</translation>
    </message>
    <message>
        <source>Talk for as long as you like. Older turns are summarized and come back when they matter, and everything stays on this computer.</source>
        <translation>想聊多久都可以。较早的对话会被压缩成摘要，需要时再找回，所有内容都留在这台电脑上。</translation>
    </message>
    <message>
        <source>Help me plan a week in Japan.</source>
        <translation>帮我规划一周的日本旅行。</translation>
    </message>
    <message>
        <source>Explain what a context window is.</source>
        <translation>解释一下什么是上下文窗口。</translation>
    </message>
    <message>
        <source>What do you know about me?</source>
        <translation>关于我，你都知道些什么？</translation>
    </message>
</context>
<context>
    <name>FactCard</name>
    <message>
        <source>It replaced</source>
        <translation>它取代了</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Forget…</source>
        <translation>忘记…</translation>
    </message>
    <message>
        <source>“{0}”</source>
        <translation>“{0}”</translation>
    </message>
    <message>
        <source>Show in “{0}”</source>
        <translation>查看出处：{0}</translation>
    </message>
    <message>
        <source>Show in its chat</source>
        <translation>在对话中查看</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>“{0}”
{1}</source>
        <translation>“{0}”
{1}</translation>
    </message>
</context>
<context>
    <name>FactEditor</name>
    <message>
        <source>One sentence, as you would say it in a chat.</source>
        <translation>写一句话，就像在对话中那样说。</translation>
    </message>
    <message>
        <source>Fact</source>
        <translation>事实</translation>
    </message>
    <message>
        <source>I never eat shellfish.</source>
        <translation>我从不吃海鲜。</translation>
    </message>
</context>
<context>
    <name>FactKind</name>
    <message>
        <source>Identity</source>
        <translation>身份</translation>
    </message>
    <message>
        <source>Preference</source>
        <translation>偏好</translation>
    </message>
    <message>
        <source>Confirmed</source>
        <translation>已确认</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>任务</translation>
    </message>
</context>
<context>
    <name>Fate</name>
    <message>
        <source>Kept</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Summarized</source>
        <translation>已摘要</translation>
    </message>
    <message>
        <source>Recalled</source>
        <translation>召回</translation>
    </message>
    <message>
        <source>Shortened</source>
        <translation>缩短</translation>
    </message>
    <message>
        <source>Dropped</source>
        <translation>舍弃</translation>
    </message>
    <message>
        <source>The model was given this word for word.</source>
        <translation>模型读到了完整的原文。</translation>
    </message>
    <message>
        <source>The model was given a summary instead.</source>
        <translation>模型读到的是摘要。</translation>
    </message>
    <message>
        <source>Brought back because it bears on the question.</source>
        <translation>因与问题相关而被找回。</translation>
    </message>
    <message>
        <source>The model was given only part of this.</source>
        <translation>模型只读到了其中一部分。</translation>
    </message>
    <message>
        <source>The model was not given this. It is still saved.</source>
        <translation>模型没有读到这条内容，但它仍然保存着。</translation>
    </message>
</context>
<context>
    <name>FateMap</name>
    <message>
        <source>Map of messages against turns. The arrow keys move in it.</source>
        <translation>各条消息在每一轮的去向图，可用方向键移动。</translation>
    </message>
    <message>
        <source>Turn {0}: {1}</source>
        <translation>第 {0} 轮：{1}</translation>
    </message>
</context>
<context>
    <name>Fields</name>
    <message>
        <source>On</source>
        <translation>开启</translation>
    </message>
</context>
<context>
    <name>Header</name>
    <message>
        <source>Strategy</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>How this chat decides what the model is told</source>
        <translation>此对话如何决定让模型读到什么</translation>
    </message>
</context>
<context>
    <name>HealthPage</name>
    <message>
        <source>This chat, reply by reply</source>
        <translation>此对话，按回复</translation>
    </message>
    <message>
        <source>All chats, day by day</source>
        <translation>所有对话，按天</translation>
    </message>
    <message>
        <source>What the charts cover</source>
        <translation>图表的统计范围</translation>
    </message>
    <message>
        <source>The average prompt, by layer</source>
        <translation>提示词的平均构成（按层）</translation>
    </message>
    <message>
        <source>Total tokens</source>
        <translation>词元总数</translation>
    </message>
    <message>
        <source>The lengths of the prompts, added up.</source>
        <translation>所有提示词的长度之和。</translation>
    </message>
    <message>
        <source>Compactions/10 turns</source>
        <translation>每 10 轮压缩次数</translation>
    </message>
    <message>
        <source>How often turns became a summary.</source>
        <translation>对话被压缩成摘要的频率。</translation>
    </message>
    <message>
        <source>Compression ratio</source>
        <translation>压缩比</translation>
    </message>
    <message>
        <source>Tokens replaced by each token of summary.</source>
        <translation>摘要中每个词元代替的原文词元数。</translation>
    </message>
    <message>
        <source>Key items retained</source>
        <translation>关键信息保留率</translation>
    </message>
    <message>
        <source>Names and numbers that summaries kept.</source>
        <translation>摘要保留下来的名称和数字。</translation>
    </message>
    <message>
        <source>Cache hits</source>
        <translation>缓存命中率</translation>
    </message>
    <message>
        <source>The part of the prompt that was already read.</source>
        <translation>提示词中模型已经读过的部分。</translation>
    </message>
    <message>
        <source>Time to first token</source>
        <translation>首字延迟</translation>
    </message>
    <message>
        <source>{0:.2f} s</source>
        <translation>{0:.2f} 秒</translation>
    </message>
    <message>
        <source>From Send to the reply&apos;s start.</source>
        <translation>从发送到开始回复的时间。</translation>
    </message>
    <message>
        <source>Point at a column to see its own figure.</source>
        <translation>将鼠标指向柱形可查看具体数值。</translation>
    </message>
    <message>
        <source>The charts begin with the first reply.</source>
        <translation>有了第一条回复后就会显示图表。</translation>
    </message>
    <message>
        <source>reply {0}</source>
        <translation>第 {0} 条回复</translation>
    </message>
</context>
<context>
    <name>HintBanner</name>
    <message>
        <source>Dismiss this hint</source>
        <translation>关闭此提示</translation>
    </message>
    <message>
        <source>Open the settings</source>
        <translation>打开设置</translation>
    </message>
    <message>
        <source>The whole chat no longer fits, so its start is not sent. Change Strategy to layered, or raise Window.</source>
        <translation>完整对话已放不下，开头部分不再发送。请把“策略”改为“分层”，或调大“窗口”。</translation>
    </message>
    <message>
        <source>The instructions take room from the conversation. Shorten the System prompt, or raise Window.</source>
        <translation>指令挤占了对话的空间。请缩短“系统提示词”，或调大“窗口”。</translation>
    </message>
    <message>
        <source>A prompt was too long and had to be cut. Raise Window, or lower the Reply reserve.</source>
        <translation>有一条提示词过长，已被截断。请调大“窗口”，或调小“回复预留”。</translation>
    </message>
    <message>
        <source>This chat is summarized every few turns, which loses detail. Raise Window or the Compaction mark.</source>
        <translation>此对话每隔几轮就要压缩一次，会丢失细节。请调大“窗口”或“压缩阈值”。</translation>
    </message>
</context>
<context>
    <name>ImportDialog</name>
    <message>
        <source>Import chats</source>
        <translation>导入对话</translation>
    </message>
    <message>
        <source>They become memory in this space. Importing twice adds nothing.</source>
        <translation>导入的对话会成为此空间的记忆，重复导入不会产生副本。</translation>
    </message>
    <message>
        <source>The zip from Export data, or its conversations.json.</source>
        <translation>“导出数据”得到的 zip 文件，或其中的 conversations.json。</translation>
    </message>
    <message>
        <source>A conversation file, or the whole conversations folder.</source>
        <translation>单个对话文件，或整个 conversations 文件夹。</translation>
    </message>
    <message>
        <source>A chat&apos;s .jsonl file, or the whole chats folder.</source>
        <translation>单个对话的 .jsonl 文件，或整个 chats 文件夹。</translation>
    </message>
    <message>
        <source>An exported transcript.</source>
        <translation>导出的对话记录。</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>选择文件夹…</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Importing {0}</source>
        <translation>正在导入 {0}</translation>
    </message>
    <message>
        <source>Chats (*.zip *.json *.jsonl *.ndjson)</source>
        <translation>对话 (*.zip *.json *.jsonl *.ndjson)</translation>
    </message>
    <message>
        <source>Imported. Chats: {0}. Messages: {1}.</source>
        <translation>已导入 {0} 个对话，共 {1} 条消息。</translation>
    </message>
    <message>
        <source>Nothing new: these chats are already here.</source>
        <translation>没有新内容：这些对话已经导入过了。</translation>
    </message>
    <message>
        <source>Skipped parts that are not chat, such as pictures: {0}.</source>
        <translation>已跳过 {0} 项非对话内容（如图片）。</translation>
    </message>
    <message>
        <source>Stopped. The chats stored so far are kept; import again for the rest.</source>
        <translation>已停止。已导入的对话会保留，再次导入即可补全。</translation>
    </message>
</context>
<context>
    <name>Inspector</name>
    <message>
        <source>Next turn</source>
        <translation>下一轮</translation>
    </message>
    <message>
        <source>Context panel</source>
        <translation>上下文面板</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>构成</translation>
    </message>
    <message>
        <source>Summaries</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Forgot?</source>
        <translation>为何忘了</translation>
    </message>
    <message>
        <source>Health</source>
        <translation>状况</translation>
    </message>
    <message>
        <source>Context settings</source>
        <translation>上下文设置</translation>
    </message>
    <message>
        <source>Reply of {0}</source>
        <translation>{0} 的回复</translation>
    </message>
    <message>
        <source>This reply</source>
        <translation>这条回复</translation>
    </message>
    <message>
        <source>What the model will be told</source>
        <translation>模型将读到的内容</translation>
    </message>
    <message>
        <source>Context</source>
        <translation>上下文</translation>
    </message>
    <message>
        <source>Messages {0:,} to {1:,}</source>
        <translation>第 {0:,}–{1:,} 条消息</translation>
    </message>
    <message>
        <source>{0:,} → {1:,} tokens ({2:.1f}:1)</source>
        <translation>{0:,} → {1:,} 词元（{2:.1f}:1）</translation>
    </message>
    <message>
        <source>By the model</source>
        <translation>模型撰写</translation>
    </message>
    <message>
        <source>Extracted quotes</source>
        <translation>原文摘录</translation>
    </message>
    <message>
        <source>Edited by you</source>
        <translation>经你编辑</translation>
    </message>
</context>
<context>
    <name>Job</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>Lab</name>
    <message>
        <source>Maps: turns run across, messages down</source>
        <translation>去向图：横向是轮次，纵向是消息</translation>
    </message>
    <message>
        <source>▶ needed by a probe   ● passed   ○ failed</source>
        <translation>▶ 测试题所需   ● 通过   ○ 未通过</translation>
    </message>
    <message>
        <source>Bars: the window at this turn</source>
        <translation>条形图：本轮的窗口</translation>
    </message>
    <message>
        <source>Hatched: room for the reply</source>
        <translation>斜线：为回复预留</translation>
    </message>
    <message>
        <source>Message {0}: “{1}”</source>
        <translation>第 {0} 条消息：“{1}”</translation>
    </message>
    <message>
        <source>Not said yet</source>
        <translation>尚未说到</translation>
    </message>
    <message>
        <source>It is in another chat</source>
        <translation>在另一个对话中</translation>
    </message>
    <message>
        <source>✓ Passed</source>
        <translation>✓ 通过</translation>
    </message>
    <message>
        <source>✗ Failed</source>
        <translation>✗ 未通过</translation>
    </message>
</context>
<context>
    <name>LabWindow</name>
    <message>
        <source>The report is saved as {0}.</source>
        <translation>报告已保存为 {0}。</translation>
    </message>
    <message>
        <source>A model reads only a limited window of text, so a long chat must leave things out.</source>
        <translation>模型一次只能读有限的文字（即“窗口”），所以长对话必须有所取舍。</translation>
    </message>
    <message>
        <source>When a test question (a probe) needs a marked message, which strategy still has it?</source>
        <translation>当测试题需要某条带标记的消息时，哪种策略还留着它？</translation>
    </message>
    <message>
        <source>Click a map to follow a message, or add a test question on the scoreboard.</source>
        <translation>点击去向图可追踪一条消息，也可以在记分板上添加测试题。</translation>
    </message>
    <message>
        <source>Export a report</source>
        <translation>导出报告</translation>
    </message>
    <message>
        <source>Web pages (*.html)</source>
        <translation>网页 (*.html)</translation>
    </message>
    <message>
        <source>Strategy lab</source>
        <translation>策略实验室</translation>
    </message>
    <message>
        <source>Turn by turn</source>
        <translation>逐轮查看</translation>
    </message>
    <message>
        <source>Scoreboard</source>
        <translation>记分板</translation>
    </message>
</context>
<context>
    <name>Layer</name>
    <message>
        <source>System</source>
        <translation>系统</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Summaries</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>近期</translation>
    </message>
    <message>
        <source>Recalled</source>
        <translation>召回</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Tells the model how to behave.</source>
        <translation>告诉模型该如何行事。</translation>
    </message>
    <message>
        <source>Facts about you, the task and your pins.</source>
        <translation>关于你的事实、当前任务和你固定的内容。</translation>
    </message>
    <message>
        <source>Short versions of turns that no longer fit.</source>
        <translation>放不下的对话的简短版本。</translation>
    </message>
    <message>
        <source>The latest turns, word for word.</source>
        <translation>最近几轮对话的原文。</translation>
    </message>
    <message>
        <source>Passages looked up for this question only.</source>
        <translation>专为这个问题查到的片段。</translation>
    </message>
    <message>
        <source>The message that the model is answering.</source>
        <translation>模型正在回答的消息。</translation>
    </message>
</context>
<context>
    <name>Ledger</name>
    <message>
        <source>What went into the prompt</source>
        <translation>提示词包含的内容</translation>
    </message>
    <message>
        <source>{0} ({1})</source>
        <translation>{0}（{1}）</translation>
    </message>
    <message>
        <source>{0} ({1} of {2})</source>
        <translation>{0}（{1}/{2}）</translation>
    </message>
    <message>
        <source>{0}
The figures are tokens used and budgeted. A layer may use what others leave.</source>
        <translation>{0}
数字为已用词元和预算。一层可以使用其他层剩下的空间。</translation>
    </message>
    <message>
        <source>1 earlier message</source>
        <translation>1 条更早的消息</translation>
    </message>
    <message>
        <source>{0:,} earlier messages</source>
        <translation>{0:,} 条更早的消息</translation>
    </message>
    <message>
        <source>Found by the search, but not sent.</source>
        <translation>搜索到了，但没有发送。</translation>
    </message>
    <message>
        <source>Near misses ({0})</source>
        <translation>差点入选（{0}）</translation>
    </message>
    <message>
        <source>(Deleted since)</source>
        <translation>（已删除）</translation>
    </message>
    <message>
        <source>(Nothing typed yet)</source>
        <translation>（尚未输入）</translation>
    </message>
    <message>
        <source>{0}: {1}</source>
        <translation>{0}：{1}</translation>
    </message>
    <message>
        <source>relevance {0:.2f}</source>
        <translation>相关度 {0:.2f}</translation>
    </message>
    <message>
        <source>importance {0:.2f}</source>
        <translation>重要度 {0:.2f}</translation>
    </message>
    <message>
        <source>Open and edit</source>
        <translation>打开并编辑</translation>
    </message>
    <message>
        <source>Trace its path</source>
        <translation>追踪去向</translation>
    </message>
    <message>
        <source>Include again</source>
        <translation>取消排除</translation>
    </message>
    <message>
        <source>Exclude the message from future prompts</source>
        <translation>今后的提示词不再包含这条消息</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
    <message>
        <source>Pin the message to every prompt</source>
        <translation>把这条消息固定到每条提示词</translation>
    </message>
</context>
<context>
    <name>Maps</name>
    <message>
        <source>Ask the model</source>
        <translation>询问模型</translation>
    </message>
    <message>
        <source>Get the model&apos;s real answer to this turn under each strategy</source>
        <translation>查看模型在各策略下对本轮的实际回答</translation>
    </message>
    <message>
        <source>Probe: “{0}”</source>
        <translation>测试题：“{0}”</translation>
    </message>
    <message>
        <source>User: “{0}”</source>
        <translation>用户：“{0}”</translation>
    </message>
</context>
<context>
    <name>MemoryDialog</name>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Your own words. Pinned facts are in every prompt; the rest come when they matter.</source>
        <translation>这些都是你的原话。固定的事实会进入每条提示词，其余的在相关时才会用到。</translation>
    </message>
    <message>
        <source>Filter facts</source>
        <translation>筛选事实</translation>
    </message>
    <message>
        <source>Kinds of fact</source>
        <translation>事实类别</translation>
    </message>
    <message>
        <source>Facts</source>
        <translation>事实</translation>
    </message>
    <message>
        <source>Add a fact…</source>
        <translation>添加事实…</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>No facts match</source>
        <translation>没有匹配的事实</translation>
    </message>
    <message>
        <source>Try other words, or another kind.</source>
        <translation>换个关键词或类别试试。</translation>
    </message>
    <message>
        <source>Say something like “I am allergic to peanuts” in a chat, or add a fact here.</source>
        <translation>在对话中说一句“我对花生过敏”之类的话，或在这里添加事实。</translation>
    </message>
    <message>
        <source>Nothing remembered yet</source>
        <translation>还没有记住任何内容</translation>
    </message>
    <message>
        <source>Added by you</source>
        <translation>由你添加</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>Add a fact</source>
        <translation>添加事实</translation>
    </message>
    <message>
        <source>Edit fact</source>
        <translation>编辑事实</translation>
    </message>
    <message>
        <source>Forget “{0}”?</source>
        <translation>忘记“{0}”？</translation>
    </message>
    <message>
        <source>Its history goes too. The message stays, but this sentence reaches no prompt again.</source>
        <translation>它的历史记录也会删除。消息仍会保留，但这句话不会再进入任何提示词。</translation>
    </message>
    <message>
        <source>Forget</source>
        <translation>忘记</translation>
    </message>
</context>
<context>
    <name>Menus</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Chat</source>
        <translation>对话(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Tools</source>
        <translation>工具(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>About Longthread</source>
        <translation>关于 Longthread</translation>
    </message>
    <message>
        <source>New chat</source>
        <translation>新对话</translation>
    </message>
    <message>
        <source>Private chat</source>
        <translation>私密对话</translation>
    </message>
    <message>
        <source>Attach files…</source>
        <translation>添加附件…</translation>
    </message>
    <message>
        <source>Import chats…</source>
        <translation>导入对话…</translation>
    </message>
    <message>
        <source>Export all chats…</source>
        <translation>导出所有对话…</translation>
    </message>
    <message>
        <source>Back up everything…</source>
        <translation>备份全部数据…</translation>
    </message>
    <message>
        <source>Restore a backup…</source>
        <translation>从备份恢复…</translation>
    </message>
    <message>
        <source>Settings…</source>
        <translation>设置…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Cut</source>
        <translation>剪切</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>Search…</source>
        <translation>搜索…</translation>
    </message>
    <message>
        <source>Sidebar</source>
        <translation>侧边栏</translation>
    </message>
    <message>
        <source>Context panel</source>
        <translation>上下文面板</translation>
    </message>
    <message>
        <source>Larger text</source>
        <translation>放大文字</translation>
    </message>
    <message>
        <source>Smaller text</source>
        <translation>缩小文字</translation>
    </message>
    <message>
        <source>Default text size</source>
        <translation>默认字号</translation>
    </message>
    <message>
        <source>System colours</source>
        <translation>跟随系统配色</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Write a message</source>
        <translation>输入消息</translation>
    </message>
    <message>
        <source>Stop the reply</source>
        <translation>停止回复</translation>
    </message>
    <message>
        <source>Regenerate the last reply</source>
        <translation>重新生成上一条回复</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Chat settings…</source>
        <translation>对话设置…</translation>
    </message>
    <message>
        <source>Next chat</source>
        <translation>下一个对话</translation>
    </message>
    <message>
        <source>Previous chat</source>
        <translation>上一个对话</translation>
    </message>
    <message>
        <source>Memory…</source>
        <translation>记忆…</translation>
    </message>
    <message>
        <source>Documents…</source>
        <translation>文档…</translation>
    </message>
    <message>
        <source>Models…</source>
        <translation>模型…</translation>
    </message>
    <message>
        <source>Why did it forget?</source>
        <translation>它为什么忘了？</translation>
    </message>
    <message>
        <source>Strategy lab</source>
        <translation>策略实验室</translation>
    </message>
</context>
<context>
    <name>Meter</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>{0} of {1}</source>
        <translation>{0} / {1}</translation>
    </message>
</context>
<context>
    <name>ModelsDialog</name>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Switch at any time. Models from LM Studio, Jan and GPT4All are used where they are.</source>
        <translation>可随时切换。LM Studio、Jan 和 GPT4All 的模型可直接使用，无需复制。</translation>
    </message>
    <message>
        <source>Use this model</source>
        <translation>使用此模型</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Repository</source>
        <translation>仓库</translation>
    </message>
    <message>
        <source>owner/repository</source>
        <translation>所有者/仓库名</translation>
    </message>
    <message>
        <source>File name</source>
        <translation>文件名</translation>
    </message>
    <message>
        <source>file-name.gguf</source>
        <translation>model.gguf</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Any GGUF from Hugging Face</source>
        <translation>Hugging Face 上的任意 GGUF 模型</translation>
    </message>
    <message>
        <source>No embedder yet: memory is searched by words alone.</source>
        <translation>还没有嵌入模型：记忆只能按关键词搜索。</translation>
    </message>
    <message>
        <source>Download the embedder</source>
        <translation>下载嵌入模型</translation>
    </message>
    <message>
        <source>Download and use</source>
        <translation>下载并使用</translation>
    </message>
    <message>
        <source>Context up to {0:,} tokens</source>
        <translation>上下文最长 {0:,} 词元</translation>
    </message>
    <message>
        <source>Fits in memory</source>
        <translation>内存足够</translation>
    </message>
    <message>
        <source>May not fit in memory</source>
        <translation>内存可能不足</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Not downloaded</source>
        <translation>未下载</translation>
    </message>
</context>
<context>
    <name>Navigation</name>
    <message>
        <source>This does not come from a message.</source>
        <translation>这条内容并非来自消息。</translation>
    </message>
    <message>
        <source>Delete the private chat?</source>
        <translation>删除私密对话？</translation>
    </message>
    <message>
        <source>It was never saved.</source>
        <translation>它从未被保存过。</translation>
    </message>
</context>
<context>
    <name>Opening</name>
    <message>
        <source>Longthread cannot start</source>
        <translation>Longthread 无法启动</translation>
    </message>
    <message>
        <source>The last backup is from {time}. If you restore it, the damaged file is kept too.</source>
        <translation>最近一次备份的时间是 {time}。恢复时，损坏的文件也会保留。</translation>
    </message>
    <message>
        <source>Restore the backup</source>
        <translation>恢复备份</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
</context>
<context>
    <name>Organizer</name>
    <message>
        <source>Rename chat</source>
        <translation>重命名对话</translation>
    </message>
    <message>
        <source>Delete “{title}”?</source>
        <translation>删除“{title}”？</translation>
    </message>
    <message>
        <source>What was learned from it is forgotten too. This cannot be undone.</source>
        <translation>从中记住的内容也会一并忘记。此操作无法撤销。</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>Unarchive</source>
        <translation>取消归档</translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>归档</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>New space</source>
        <translation>新建空间</translation>
    </message>
    <message>
        <source>Rename space</source>
        <translation>重命名空间</translation>
    </message>
    <message>
        <source>Delete the space “{name}”?</source>
        <translation>删除空间“{name}”？</translation>
    </message>
    <message>
        <source>All its chats, memory and documents go with it. This cannot be undone.</source>
        <translation>其中的对话、记忆和文档都会一并删除。此操作无法撤销。</translation>
    </message>
</context>
<context>
    <name>Pane</name>
    <message>
        <source>This chat uses no memory and is not saved. It is gone when you delete it or quit.</source>
        <translation>此对话不使用记忆，也不会保存，删除或退出后即消失。</translation>
    </message>
</context>
<context>
    <name>PassageDialog</name>
    <message>
        <source>Passage</source>
        <translation>片段</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>上一段</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一段</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>This passage is gone: its document has been changed or removed.</source>
        <translation>该片段已不存在：所在文档已被修改或移除。</translation>
    </message>
    <message>
        <source>Page {0}</source>
        <translation>第 {0} 页</translation>
    </message>
    <message>
        <source>Passage {0} of {1}</source>
        <translation>第 {0} 段，共 {1} 段</translation>
    </message>
</context>
<context>
    <name>PlanPage</name>
    <message>
        <source>Exact prompt</source>
        <translation>完整提示词</translation>
    </message>
    <message>
        <source>A model remembers nothing. For each reply it reads one prompt, which must fit this window. A token is a short word, or part of one.</source>
        <translation>模型没有记忆，每次回复只读一条提示词，它必须装进这个窗口。一个词元（token）约为一个字或词。</translation>
    </message>
    <message>
        <source>This reply has no plan: it was imported, or the model was not asked.</source>
        <translation>这条回复没有上下文记录：它是导入的，或没有经过模型。</translation>
    </message>
    <message>
        <source>A model sees only what fits in its window.

Start typing, or click a reply, to see what it is told and what is left out.</source>
        <translation>模型只能看到窗口装得下的内容。

开始输入或点击一条回复，看看它读到了什么、漏掉了什么。</translation>
    </message>
    <message>
        <source>{0:,} of {1:,} tokens</source>
        <translation>{0:,} / {1:,} 词元</translation>
    </message>
    <message>
        <source>waited {0:.2f} s</source>
        <translation>等待 {0:.2f} 秒</translation>
    </message>
    <message>
        <source>The strategy, and the wait for the first token</source>
        <translation>所用策略，以及开始回复前的等待时间</translation>
    </message>
</context>
<context>
    <name>Problem</name>
    <message>
        <source>Save the backup outside the data folder, {0}.</source>
        <translation>请把备份保存到数据文件夹（{0}）以外的位置。</translation>
    </message>
    <message>
        <source>Restored, but without the backup&apos;s settings ({0}).</source>
        <translation>已恢复，但未能应用备份中的设置（{0}）。</translation>
    </message>
    <message>
        <source>The expression is too long; the limit is {0} characters.</source>
        <translation>算式太长，最多 {0} 个字符。</translation>
    </message>
    <message>
        <source>Division by zero has no value.</source>
        <translation>除数不能为零。</translation>
    </message>
    <message>
        <source>A number is too large or too small to work with.</source>
        <translation>有数字过大或过小，无法计算。</translation>
    </message>
    <message>
        <source>That has no value among the real numbers. {0}</source>
        <translation>该算式在实数范围内没有结果。{0}</translation>
    </message>
    <message>
        <source>Try, for example: 15% of (1,200 + 80) / 3</source>
        <translation>可以试试：(1200 + 80) * 15% / 3</translation>
    </message>
    <message>
        <source>The expression is nested more than {0} deep.</source>
        <translation>算式的嵌套超过了 {0} 层。</translation>
    </message>
    <message>
        <source>In {0}(), leave out thousands separators and put a space after each comma.</source>
        <translation>在 {0}() 中请不要使用千位分隔符，并在每个逗号后加一个空格。</translation>
    </message>
    <message>
        <source>{0}() was given too many numbers. {1}</source>
        <translation>{0}() 的参数太多。{1}</translation>
    </message>
    <message>
        <source>The expression is empty or too long. {0}</source>
        <translation>算式为空或太长。{0}</translation>
    </message>
    <message>
        <source>There is no such date between the years 1 and 9999. {0}</source>
        <translation>公元 1 年到 9999 年之间没有这个日期。{0}</translation>
    </message>
    <message>
        <source>That is not a date or a sum with dates. {0}</source>
        <translation>这不是日期，也不是日期算式。{0}</translation>
    </message>
    <message>
        <source>In {0} the day and the month could be swapped. Put the year first: 2027-03-01.</source>
        <translation>{0} 中的月和日可能混淆。请把年份写在最前面：2027-03-01。</translation>
    </message>
    <message>
        <source>This summary takes {0} tokens and has room for {1}. Shorten it.</source>
        <translation>这段摘要有 {0} 个词元，但只能容纳 {1} 个，请缩短。</translation>
    </message>
    <message>
        <source>Traces of a deletion are still on disk. Each start tries again to erase them.</source>
        <translation>磁盘上仍留有已删除内容的痕迹。每次启动时都会再次尝试清除。</translation>
    </message>
    <message>
        <source>{0} Put a backup in its place with: longthread restore FILE</source>
        <translation>{0} 可用以下命令从备份恢复：longthread restore FILE</translation>
    </message>
    <message>
        <source>{0} is neither a file nor a scenario.
The scenarios: {1}; add .zh for Chinese.</source>
        <translation>{0} 既不是文件，也不是内置场景。
内置场景有：{1}；加上 .zh 即为中文版。</translation>
    </message>
    <message>
        <source>A probe needs a question, and the words that answer it.</source>
        <translation>测试题需要一个问题，以及能回答它的原话。</translation>
    </message>
    <message>
        <source>No message has those exact words, so no strategy could pass.</source>
        <translation>没有哪条消息含有这些原话，任何策略都无法通过。</translation>
    </message>
    <message>
        <source>There is nothing to compare: the conversation has no user message and no probe.</source>
        <translation>没有可比较的内容：对话中既没有用户消息，也没有测试题。</translation>
    </message>
    <message>
        <source>A fact needs some text, and at most {0} characters.</source>
        <translation>事实不能为空，且最多 {0} 个字符。</translation>
    </message>
    <message>
        <source>{0}: there is no such file or folder.</source>
        <translation>{0}: 文件或文件夹不存在。</translation>
    </message>
    <message>
        <source>{0} is not among the documents.</source>
        <translation>文档中没有 {0}。</translation>
    </message>
    <message>
        <source>The file is no longer there.</source>
        <translation>文件已不存在。</translation>
    </message>
    <message>
        <source>{0}: the app closed twice while reading it. Add it again to retry.</source>
        <translation>{0}: 读取时应用两次意外退出。重新添加即可重试。</translation>
    </message>
    <message>
        <source>No model is loaded.</source>
        <translation>尚未加载模型。</translation>
    </message>
    <message>
        <source>The settings in {0} cannot be used ({1}).
Mend the file, or delete it.</source>
        <translation>{0} 中的设置无法使用（{1}）。
请修正或删除该文件。</translation>
    </message>
    <message>
        <source>The settings cannot be saved in {0}: {1}.</source>
        <translation>无法把设置保存到 {0}：{1}。</translation>
    </message>
    <message>
        <source>There is no such reference in this space. Give its number, as in: /open 12</source>
        <translation>此空间中没有这个引用。请给出编号，例如：/open 12</translation>
    </message>
    <message>
        <source>The message is empty.</source>
        <translation>消息为空。</translation>
    </message>
    <message>
        <source>The message has {0} characters and the limit is {1}. Add it as a document.</source>
        <translation>消息有 {0} 个字符，上限为 {1}。请把它作为文档添加。</translation>
    </message>
    <message>
        <source>Only a reply to a message of yours can be written again.</source>
        <translation>只有针对你的消息的回复才能重新生成。</translation>
    </message>
    <message>
        <source>The message to edit is in another chat.</source>
        <translation>要编辑的消息在另一个对话中。</translation>
    </message>
    <message>
        <source>The window is too small for this model&apos;s template. Raise it, or reserve less for the reply.</source>
        <translation>窗口太小，放不下此模型的模板。请调大窗口，或调小回复预留。</translation>
    </message>
    <message>
        <source>The system prompt takes {0} tokens, too many for a window of {1}. Shorten it or raise the window.</source>
        <translation>系统提示词有 {0} 个词元，对于 {1} 词元的窗口来说太长。请缩短它，或调大窗口。</translation>
    </message>
    <message>
        <source>The window must be at least {0} tokens.</source>
        <translation>窗口至少需要 {0} 个词元。</translation>
    </message>
    <message>
        <source>The reply needs at least one token.</source>
        <translation>回复至少需要一个词元。</translation>
    </message>
    <message>
        <source>The reply may take at most three quarters of the window.</source>
        <translation>回复最多只能占窗口的四分之三。</translation>
    </message>
    <message>
        <source>The strategy must be one of: {0}.</source>
        <translation>策略必须是以下之一：{0}。</translation>
    </message>
    <message>
        <source>A layer&apos;s share cannot be negative.</source>
        <translation>各层占比不能为负数。</translation>
    </message>
    <message>
        <source>The shares must leave {0} of the input for recent turns.</source>
        <translation>各层占比必须为近期对话留出 {0} 的输入空间。</translation>
    </message>
    <message>
        <source>The compaction mark must be between 30% and 100%.</source>
        <translation>压缩阈值必须在 30% 到 100% 之间。</translation>
    </message>
    <message>
        <source>The number of passages cannot be negative.</source>
        <translation>片段数不能为负数。</translation>
    </message>
    <message>
        <source>The relevance threshold must be between 0 and 1.</source>
        <translation>相关度阈值必须在 0 到 1 之间。</translation>
    </message>
    <message>
        <source>{0}: the file is damaged or incomplete.</source>
        <translation>{0}: 文件已损坏或不完整。</translation>
    </message>
    <message>
        <source>{0}: the archive is encrypted. Unpack it first.</source>
        <translation>{0}: 压缩包已加密，请先解压。</translation>
    </message>
    <message>
        <source>{0}: the archive&apos;s compression is unusual. Unpack it first.</source>
        <translation>{0}: 不支持此压缩方式，请先解压。</translation>
    </message>
    <message>
        <source>{0}: no chats found. Expected a transcript, or chats from ChatGPT, SillyTavern or LM Studio. A zip inside a zip must be unpacked first.</source>
        <translation>{0}: 没有找到对话。支持对话记录，以及来自 ChatGPT、SillyTavern 或 LM Studio 的对话。zip 中的 zip 需要先解压。</translation>
    </message>
    <message>
        <source>{0}: the file is empty.</source>
        <translation>{0}: 文件为空。</translation>
    </message>
    <message>
        <source>{0}: {1} files cannot be read. Save it as {2}.</source>
        <translation>{0}: 无法读取 {1} 文件，请另存为 {2}。</translation>
    </message>
    <message>
        <source>{0}: the file is empty or holds no text.</source>
        <translation>{0}: 文件为空或不含文字。</translation>
    </message>
    <message>
        <source>{0}: too large. It has {1} pages; the limit is {2}.</source>
        <translation>{0}: 文件太大，共 {1} 页，上限为 {2} 页。</translation>
    </message>
    <message>
        <source>{0}: the PDF has no text; it may be scanned. Run text recognition (OCR) on it.</source>
        <translation>{0}: PDF 中没有文字，可能是扫描件。请先进行文字识别（OCR）。</translation>
    </message>
    <message>
        <source>{0}: the PDF is encrypted. Save a copy without a password.</source>
        <translation>{0}: PDF 已加密，请另存一份不带密码的副本。</translation>
    </message>
    <message>
        <source>{0}: the file is damaged, incomplete or not a PDF.</source>
        <translation>{0}: 文件已损坏、不完整或不是 PDF。</translation>
    </message>
    <message>
        <source>{0}: too large. The limit is {1} characters.</source>
        <translation>{0}: 文件太大，上限为 {1} 个字符。</translation>
    </message>
    <message>
        <source>{0}: the file is encrypted or in Word&apos;s old format. Save it as a plain DOCX.</source>
        <translation>{0}: 文件已加密或是旧版 Word 格式，请另存为未加密的 DOCX。</translation>
    </message>
    <message>
        <source>{0}: not a Word document.</source>
        <translation>{0}: 不是 Word 文档。</translation>
    </message>
    <message>
        <source>{0}: the file is damaged, or nested too deeply.</source>
        <translation>{0}: 文件已损坏，或嵌套过深。</translation>
    </message>
    <message>
        <source>{0}, line {1}: not valid JSON ({2}).</source>
        <translation>{0} 第 {1} 行：不是有效的 JSON（{2}）。</translation>
    </message>
    <message>
        <source>{0}, line {1}: the JSON is nested too deeply.</source>
        <translation>{0} 第 {1} 行：JSON 嵌套过深。</translation>
    </message>
    <message>
        <source>{0}, line {1}: a number is too long.</source>
        <translation>{0} 第 {1} 行：数字太长。</translation>
    </message>
    <message>
        <source>{0}: too large. It unpacks to {1} MB; the limit is {2} MB.</source>
        <translation>{0}: 文件太大，解压后有 {1} MB，上限为 {2} MB。</translation>
    </message>
    <message>
        <source>{0}: too large. It is {1} MB; the limit is {2} MB.</source>
        <translation>{0}: 文件太大，有 {1} MB，上限为 {2} MB。</translation>
    </message>
    <message>
        <source>The report cannot be saved as {0}: {1}.</source>
        <translation>无法把报告保存为 {0}：{1}。</translation>
    </message>
    <message>
        <source>{0}: cannot be read ({1}).</source>
        <translation>{0}: 无法读取（{1}）。</translation>
    </message>
    <message>
        <source>{0}: this is a folder, not a file.</source>
        <translation>{0}: 这是文件夹，不是文件。</translation>
    </message>
    <message>
        <source>{0}: not text, or in an unusual encoding. Save it as UTF-8.</source>
        <translation>{0}: 不是文本，或编码不常见。请另存为 UTF-8。</translation>
    </message>
    <message>
        <source>{0}: not text, or damaged. It holds NUL bytes.</source>
        <translation>{0}: 不是文本，或已损坏。其中含有 NUL 字节。</translation>
    </message>
    <message>
        <source>Cannot save the cache {0}: {1}.</source>
        <translation>无法保存缓存 {0}：{1}。</translation>
    </message>
    <message>
        <source>The model {0} is not downloaded. Run: longthread models get {1}</source>
        <translation>模型 {0} 尚未下载。请在“模型”中下载，或运行：longthread models get {1}</translation>
    </message>
    <message>
        <source>There is no model file at {0}. Give the path of a GGUF file, or fetch one with: longthread models get {1}</source>
        <translation>{0} 处没有模型文件。请指定 GGUF 文件的路径，或用以下命令下载：longthread models get {1}</translation>
    </message>
    <message>
        <source>There is not enough memory. A smaller model or window needs less.</source>
        <translation>内存不足。请换用更小的模型或窗口。</translation>
    </message>
    <message>
        <source>{0} cannot be written: it, its -wal or -shm file, or its folder is read-only.</source>
        <translation>无法写入 {0}：它本身、它的 -wal 或 -shm 文件，或所在的文件夹是只读的。</translation>
    </message>
    <message>
        <source>Deleted, but traces stay on disk. Each start tries again to erase them. {0}</source>
        <translation>已删除，但磁盘上仍留有痕迹。每次启动时都会再次尝试清除。{0}</translation>
    </message>
    <message>
        <source>{0} has been closed.</source>
        <translation>{0} 已关闭。</translation>
    </message>
    <message>
        <source>{0} stopped responding and was shut down.</source>
        <translation>{0} 失去响应，已被关闭。</translation>
    </message>
    <message>
        <source>Cannot convert {0}: its weights are {1}, not BF16.</source>
        <translation>无法转换 {0}：其权重为 {1}，而不是 BF16。</translation>
    </message>
    <message>
        <source>{0} is neither an embedder&apos;s folder nor an owner/repository name.</source>
        <translation>{0} 既不是嵌入模型的文件夹，也不是“所有者/仓库名”形式的名称。</translation>
    </message>
    <message>
        <source>Unknown model {0}. Choose one of {1}, or give owner/repository/file.gguf.</source>
        <translation>未知模型 {0}。请从 {1} 中选择，或按“所有者/仓库名/文件名.gguf”填写。</translation>
    </message>
    <message>
        <source>{0} is not a sentence-transformers model with safetensors weights.</source>
        <translation>{0} 不是带 safetensors 权重的 sentence-transformers 模型。</translation>
    </message>
    <message>
        <source>Could not download {0}: {1}.</source>
        <translation>无法下载 {0}：{1}。</translation>
    </message>
    <message>
        <source>Could not download {0}: the server did not describe {1}.</source>
        <translation>无法下载 {0}：服务器没有提供 {1} 的信息。</translation>
    </message>
    <message>
        <source>{0} arrived damaged and was discarded. Try again.</source>
        <translation>下载的 {0} 已损坏并被丢弃，请重试。</translation>
    </message>
    <message>
        <source>The embedder&apos;s folder {0} does not exist.</source>
        <translation>嵌入模型的文件夹 {0} 不存在。</translation>
    </message>
    <message>
        <source>The embedder in {0} could not be loaded: {1}</source>
        <translation>无法加载 {0} 中的嵌入模型：{1}</translation>
    </message>
    <message>
        <source>No model is downloaded. Run: longthread models get {0}</source>
        <translation>尚未下载模型。请在“模型”中下载，或运行：longthread models get {0}</translation>
    </message>
    <message>
        <source>{0} is not a GGUF model file.</source>
        <translation>{0} 不是 GGUF 模型文件。</translation>
    </message>
    <message>
        <source>Cannot read the model {0}: {1}.</source>
        <translation>无法读取模型 {0}：{1}。</translation>
    </message>
    <message>
        <source>{0} is cut short or damaged. Download it again.</source>
        <translation>{0} 不完整或已损坏，请重新下载。</translation>
    </message>
    <message>
        <source>{0} is in GGUF version {1}, which is not supported.</source>
        <translation>{0} 使用 GGUF 第 {1} 版，暂不支持。</translation>
    </message>
    <message>
        <source>{0} is a GGUF file but not a chat model.</source>
        <translation>{0} 是 GGUF 文件，但不是对话模型。</translation>
    </message>
    <message>
        <source>llama.cpp could not be loaded: {0}</source>
        <translation>无法加载 llama.cpp：{0}</translation>
    </message>
    <message>
        <source>{0} was trained on {1} tokens, so it cannot use a window of {2}. Choose a smaller window.</source>
        <translation>{0} 训练时的上下文为 {1} 词元，无法使用 {2} 词元的窗口。请调小窗口。</translation>
    </message>
    <message>
        <source>{0} was loaded only to count tokens.</source>
        <translation>{0} 仅为计算词元数而加载。</translation>
    </message>
    <message>
        <source>A prompt of {0} tokens exceeds the window of {1}.</source>
        <translation>提示词有 {0} 个词元，超出了 {1} 词元的窗口。</translation>
    </message>
    <message>
        <source>The GPU could not be used, so the CPU is. {0}</source>
        <translation>无法使用显卡，已改用处理器。{0}</translation>
    </message>
    <message>
        <source>The JSON Schema cannot be turned into a grammar: {0}</source>
        <translation>无法把 JSON Schema 转换为语法：{0}</translation>
    </message>
    <message>
        <source>The model&apos;s chat template cannot be read: {0}</source>
        <translation>无法读取模型的对话模板：{0}</translation>
    </message>
    <message>
        <source>The model&apos;s chat template drops, repeats or reorders messages.</source>
        <translation>模型的对话模板会丢失、重复或打乱消息。</translation>
    </message>
    <message>
        <source>The model&apos;s chat template refused the conversation: {0}</source>
        <translation>模型的对话模板拒绝了这段对话：{0}</translation>
    </message>
    <message>
        <source>{0} cannot be written: {1}.</source>
        <translation>无法写入 {0}：{1}。</translation>
    </message>
    <message>
        <source>{0} is not a Longthread backup, or it is damaged.</source>
        <translation>{0} 不是 Longthread 备份，或已损坏。</translation>
    </message>
    <message>
        <source>There is no file at {0}.</source>
        <translation>文件 {0} 不存在。</translation>
    </message>
    <message>
        <source>A space needs a name.</source>
        <translation>空间名称不能为空。</translation>
    </message>
    <message>
        <source>There is already a space called {0}.</source>
        <translation>已有名为 {0} 的空间。</translation>
    </message>
    <message>
        <source>This chat has been deleted.</source>
        <translation>此对话已被删除。</translation>
    </message>
    <message>
        <source>A chat needs a name.</source>
        <translation>对话名称不能为空。</translation>
    </message>
    <message>
        <source>{0} was written by a newer Longthread. Update the app to open it.</source>
        <translation>{0} 由更新版本的 Longthread 写入，请先更新应用。</translation>
    </message>
    <message>
        <source>Another program is reading {0}.</source>
        <translation>另一个程序正在读取 {0}。</translation>
    </message>
    <message>
        <source>The text holds bytes that are not characters. Type it again.</source>
        <translation>文本中含有无效字符，请重新输入。</translation>
    </message>
    <message>
        <source>The disk that holds {0} is full. Free some space and try again.</source>
        <translation>{0} 所在的磁盘已满，请释放空间后重试。</translation>
    </message>
    <message>
        <source>{0} cannot be read or written. The disk may be full or failing.</source>
        <translation>无法读写 {0}，磁盘可能已满或出现故障。</translation>
    </message>
    <message>
        <source>Another program has {0} locked. Try again when it has finished.</source>
        <translation>{0} 被另一个程序锁定，请等它结束后重试。</translation>
    </message>
    <message>
        <source>The chat or space was deleted meanwhile.</source>
        <translation>对话或空间已被删除。</translation>
    </message>
    <message>
        <source>This document has been removed.</source>
        <translation>此文档已被移除。</translation>
    </message>
    <message>
        <source>There is no fact {0}.</source>
        <translation>没有编号为 {0} 的事实。</translation>
    </message>
    <message>
        <source>{0} cannot be removed. It is read-only, or another program has it open.</source>
        <translation>无法移除 {0}。它是只读的，或正被其他程序使用。</translation>
    </message>
    <message>
        <source>This message has been deleted.</source>
        <translation>这条消息已被删除。</translation>
    </message>
    <message>
        <source>This summary has been deleted.</source>
        <translation>此摘要已被删除。</translation>
    </message>
</context>
<context>
    <name>PromptDialog</name>
    <message>
        <source>The exact prompt</source>
        <translation>完整提示词</translation>
    </message>
    <message>
        <source>This is all that the model reads, with its template&apos;s own marks: {0}.</source>
        <translation>这就是模型读到的全部内容（含模板自带的标记），共 {0}。</translation>
    </message>
    <message>
        <source>What has been deleted since is shown as {0}.</source>
        <translation>此后被删除的内容显示为 {0}。</translation>
    </message>
    <message>
        <source>Saved as {0}.</source>
        <translation>已保存为 {0}。</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Copied.</source>
        <translation>已复制。</translation>
    </message>
    <message>
        <source>Text (*.txt)</source>
        <translation>文本 (*.txt)</translation>
    </message>
    <message>
        <source>Save the prompt</source>
        <translation>保存提示词</translation>
    </message>
</context>
<context>
    <name>Reason</name>
    <message>
        <source>The instructions for this chat</source>
        <translation>此对话的指令</translation>
    </message>
    <message>
        <source>A fact that goes into every prompt</source>
        <translation>每条提示词都包含的事实</translation>
    </message>
    <message>
        <source>What this chat is working on</source>
        <translation>此对话正在处理的任务</translation>
    </message>
    <message>
        <source>You pinned it</source>
        <translation>你固定了它</translation>
    </message>
    <message>
        <source>Stands in for earlier turns</source>
        <translation>代替较早的对话</translation>
    </message>
    <message>
        <source>Recent enough to stay word for word</source>
        <translation>属于最近几轮</translation>
    </message>
    <message>
        <source>One of the first turns, which this strategy keeps</source>
        <translation>属于开头几轮，此策略会保留</translation>
    </message>
    <message>
        <source>Scored as important enough to stay</source>
        <translation>重要度足够高，予以保留</translation>
    </message>
    <message>
        <source>Your message</source>
        <translation>你的消息</translation>
    </message>
    <message>
        <source>The output of a tool</source>
        <translation>工具的输出</translation>
    </message>
    <message>
        <source>Gives the date, and marks what follows as reference material</source>
        <translation>给出日期，并标明后面的内容是参考资料</translation>
    </message>
    <message>
        <source>Bears on the question</source>
        <translation>与问题相关</translation>
    </message>
    <message>
        <source>A standing fact, new since the last compaction</source>
        <translation>上次压缩后新增的长期事实</translation>
    </message>
    <message>
        <source>Corrects an older value in this prompt</source>
        <translation>更正了这条提示词中的旧值</translation>
    </message>
    <message>
        <source>Replaced by a summary; the message itself is still stored</source>
        <translation>已被摘要代替，原消息仍然保存着</translation>
    </message>
    <message>
        <source>Long, so only its start and end are sent; the rest can be recalled</source>
        <translation>内容较长，只发送开头和结尾，其余可按需召回</translation>
    </message>
    <message>
        <source>Too long for the window, so its middle was cut</source>
        <translation>窗口放不下，中间部分已截去</translation>
    </message>
    <message>
        <source>Older than the window has room for</source>
        <translation>时间太早，窗口已放不下</translation>
    </message>
    <message>
        <source>The whole chat no longer fits in the window</source>
        <translation>窗口已放不下完整对话</translation>
    </message>
    <message>
        <source>Among the least important turns when room ran out</source>
        <translation>空间不足时，它属于最不重要的几轮</translation>
    </message>
    <message>
        <source>You excluded it</source>
        <translation>你排除了它</translation>
    </message>
    <message>
        <source>It has no text, or all of it was forgotten</source>
        <translation>没有文字，或已全部忘记</translation>
    </message>
    <message>
        <source>Found, but not relevant enough</source>
        <translation>找到了，但相关度不够</translation>
    </message>
    <message>
        <source>Relevant, but its layer was full</source>
        <translation>相关，但所在的层已满</translation>
    </message>
    <message>
        <source>Relevant, but unlikely to be worth the time it takes to read</source>
        <translation>相关，但多半不值得花时间读入</translation>
    </message>
    <message>
        <source>Relevant, but not enough to change what was read while you typed</source>
        <translation>相关，但不足以改动你输入时已预读的内容</translation>
    </message>
    <message>
        <source>Relevant, but the limit on passages was reached</source>
        <translation>相关，但片段数已达上限</translation>
    </message>
    <message>
        <source>Says the same as something already in the prompt</source>
        <translation>与提示词中已有的内容重复</translation>
    </message>
    <message>
        <source>Cut to make room when the prompt was too long</source>
        <translation>提示词过长，为腾出空间而裁掉</translation>
    </message>
</context>
<context>
    <name>ReplyForm</name>
    <message>
        <source>How to choose what the model is told when a chat outgrows the window.</source>
        <translation>对话超出窗口时，如何挑选让模型读到的内容。</translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>Instructions that the model is given at the start of every prompt.</source>
        <translation>放在每条提示词开头的指令。</translation>
    </message>
    <message>
        <source>System prompt</source>
        <translation>系统提示词</translation>
    </message>
    <message>
        <source>Lets a model that can reason think before it answers. Slower.</source>
        <translation>让支持思考的模型先思考再回答，速度较慢。</translation>
    </message>
    <message>
        <source>Reasoning</source>
        <translation>思考</translation>
    </message>
    <message>
        <source>Temperature</source>
        <translation>温度</translation>
    </message>
    <message>
        <source>Low is steady and precise; high is varied.</source>
        <translation>越低越稳定准确，越高越多样。</translation>
    </message>
    <message>
        <source>Top P</source>
        <translation>Top P</translation>
    </message>
    <message>
        <source>Picks among the likeliest tokens that add up to this probability.</source>
        <translation>只从累计概率达到此值的最可能词元中挑选。</translation>
    </message>
    <message>
        <source>Top K</source>
        <translation>Top K</translation>
    </message>
    <message>
        <source>Picks among this many of the likeliest tokens; 0 sets no limit.</source>
        <translation>只从最可能的这几个词元中挑选，0 表示不限。</translation>
    </message>
    <message>
        <source>Min P</source>
        <translation>Min P</translation>
    </message>
    <message>
        <source>Ignores tokens less likely than this fraction of the likeliest.</source>
        <translation>忽略概率低于最高概率这一比例的词元。</translation>
    </message>
    <message>
        <source>Repeat penalty</source>
        <translation>重复惩罚</translation>
    </message>
    <message>
        <source>Above 1, the model is steered away from repeating itself.</source>
        <translation>大于 1 时，模型会尽量避免重复。</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>A fixed seed makes the same random choices each time.</source>
        <translation>固定种子后，每次的随机选择都相同。</translation>
    </message>
    <message>
        <source>Random</source>
        <translation>随机</translation>
    </message>
</context>
<context>
    <name>Scoreboard</name>
    <message>
        <source>Scoreboard</source>
        <translation>记分板</translation>
    </message>
    <message>
        <source>Your own probe: a question to ask at the end</source>
        <translation>自定义测试题：在对话结尾提出的问题</translation>
    </message>
    <message>
        <source>Words from the conversation that answer it</source>
        <translation>对话中能回答它的原话</translation>
    </message>
    <message>
        <source>Add probe</source>
        <translation>添加测试题</translation>
    </message>
    <message>
        <source>Probes passed</source>
        <translation>通过的测试题</translation>
    </message>
    <message>
        <source>Prompt tokens a turn</source>
        <translation>每轮发送词元</translation>
    </message>
    <message>
        <source>Read anew a turn</source>
        <translation>每轮新读词元</translation>
    </message>
    <message>
        <source>{0} of {1}</source>
        <translation>{0} / {1}</translation>
    </message>
    <message>
        <source>A probe passes when the words that answer it are in the prompt. Tokens read anew follow the start that a prompt shares with the previous turn&apos;s: the fewer, the sooner the reply begins.</source>
        <translation>提示词中含有能回答问题的原话，测试题即为通过。提示词开头与上一轮相同的部分无需重读，其余是新读的词元：越少，回复开始得越快。</translation>
    </message>
</context>
<context>
    <name>SearchDialog</name>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Search chats and documents</source>
        <translation>搜索对话和文档</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>↑ ↓ to choose · Enter to open · Esc to close</source>
        <translation>↑ ↓ 选择 · Enter 打开 · Esc 关闭</translation>
    </message>
    <message>
        <source>Nothing found</source>
        <translation>没有找到</translation>
    </message>
    <message>
        <source>Try other words. Each space is searched on its own.</source>
        <translation>换个关键词试试。搜索只在当前空间内进行。</translation>
    </message>
    <message>
        <source>Type words that you remember, or say what it was about.</source>
        <translation>输入你记得的词，或描述大致内容。</translation>
    </message>
    <message>
        <source>Find anything in this space</source>
        <translation>搜索此空间的所有内容</translation>
    </message>
</context>
<context>
    <name>SettingsDialog</name>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Restore defaults</source>
        <translation>恢复默认</translation>
    </message>
    <message>
        <source>The embedder needs a folder or a repository&apos;s name.</source>
        <translation>请为嵌入模型填写文件夹或仓库名。</translation>
    </message>
</context>
<context>
    <name>SettingsForm</name>
    <message>
        <source> tokens</source>
        <translation> 词元</translation>
    </message>
    <message>
        <source>Context</source>
        <translation>上下文</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Replies</source>
        <translation>回复</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>外观</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>How much the model sees at once, up to its own limit. Larger is slower.</source>
        <translation>模型一次能看到多少内容，不超过模型自身的上限。越大越慢。</translation>
    </message>
    <message>
        <source>Reply reserve</source>
        <translation>回复预留</translation>
    </message>
    <message>
        <source>The part of the window that is kept free for the reply.</source>
        <translation>窗口中留给回复的部分。</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Compaction mark</source>
        <translation>压缩阈值</translation>
    </message>
    <message>
        <source>When recent turns fill this much of their room, the oldest are summarized.</source>
        <translation>近期对话占到其空间的这一比例时，最早的几轮会被压缩成摘要。</translation>
    </message>
    <message>
        <source>Balanced</source>
        <translation>均衡</translation>
    </message>
    <message>
        <source>Chat</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Documents</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>Recent turns get the rest, and what one layer leaves another may use.</source>
        <translation>其余空间归近期对话；一层用不完的，其他层可以用。</translation>
    </message>
    <message>
        <source>Layer shares</source>
        <translation>各层占比</translation>
    </message>
    <message>
        <source>Passages</source>
        <translation>片段数</translation>
    </message>
    <message>
        <source>The most passages that are recalled for one question.</source>
        <translation>每个问题最多召回的片段数。</translation>
    </message>
    <message>
        <source>Relevance threshold</source>
        <translation>相关度阈值</translation>
    </message>
    <message>
        <source>A passage that scores less than this is not recalled.</source>
        <translation>得分低于此值的片段不会被召回。</translation>
    </message>
    <message>
        <source>Place of recalled passages</source>
        <translation>召回片段的位置</translation>
    </message>
    <message>
        <source>After is quicker: the recent turns need not be read again.</source>
        <translation>放在后面更快：无需重读近期对话。</translation>
    </message>
    <message>
        <source>After recent turns</source>
        <translation>近期对话之后</translation>
    </message>
    <message>
        <source>Before recent turns</source>
        <translation>近期对话之前</translation>
    </message>
    <message>
        <source>The model writes summaries</source>
        <translation>由模型撰写摘要</translation>
    </message>
    <message>
        <source>They are checked first. When off, summaries are made of quotes.</source>
        <translation>摘要会先经过校验。关闭后，摘要由原文摘录组成。</translation>
    </message>
    <message>
        <source>The model looks for facts</source>
        <translation>由模型提取事实</translation>
    </message>
    <message>
        <source>Besides those that rules find. Automatic: only models known to do it well.</source>
        <translation>作为规则提取的补充。自动：仅限已知擅长此项的模型。</translation>
    </message>
    <message>
        <source>The model may use tools</source>
        <translation>允许模型使用工具</translation>
    </message>
    <message>
        <source>Search, calculator and dates. Automatic: only models known to do it well.</source>
        <translation>搜索、计算器和日期。自动：仅限已知擅长此项的模型。</translation>
    </message>
    <message>
        <source>Embedder</source>
        <translation>嵌入模型</translation>
    </message>
    <message>
        <source>Finds memories by meaning: a folder, or a repository to download under Models.</source>
        <translation>用于按语义查找记忆：填写文件夹，或可在“模型”中下载的仓库名。</translation>
    </message>
    <message>
        <source>On</source>
        <translation>开启</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Read ahead</source>
        <translation>预读</translation>
    </message>
    <message>
        <source>The model reads the prompt while you type, so the reply starts sooner.</source>
        <translation>在你输入时让模型先读提示词，回复开始得更快。</translation>
    </message>
    <message>
        <source>Use the graphics card</source>
        <translation>使用显卡</translation>
    </message>
    <message>
        <source>Where this build supports it. Otherwise the processor is used.</source>
        <translation>需当前版本支持，否则使用处理器。</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程数</translation>
    </message>
    <message>
        <source>How many processor threads the model may use.</source>
        <translation>模型最多可使用的处理器线程数。</translation>
    </message>
    <message>
        <source>Cache size</source>
        <translation>缓存大小</translation>
    </message>
    <message>
        <source>Disk space for prompts already read, so that a chat reopens quickly.</source>
        <translation>用于保存已读提示词的磁盘空间，让对话重新打开时更快。</translation>
    </message>
    <message>
        <source> MB</source>
        <translation> MB</translation>
    </message>
    <message>
        <source>Follow the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>{0} px</source>
        <translation>{0} 像素</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>The colours of every window.</source>
        <translation>所有窗口的配色。</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Font size</source>
        <translation>字号</translation>
    </message>
    <message>
        <source>The size of all text.</source>
        <translation>所有文字的大小。</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Of menus and labels. It changes when Longthread is next started.</source>
        <translation>菜单和标签的语言，下次启动 Longthread 时生效。</translation>
    </message>
</context>
<context>
    <name>Sidebar</name>
    <message>
        <source>New chat</source>
        <translation>新对话</translation>
    </message>
    <message>
        <source>Archived</source>
        <translation>已归档</translation>
    </message>
    <message>
        <source>Chats</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>空间</translation>
    </message>
    <message>
        <source>The chats of one space share their memory and documents</source>
        <translation>同一空间的对话共享记忆和文档</translation>
    </message>
    <message>
        <source>New space…</source>
        <translation>新建空间…</translation>
    </message>
    <message>
        <source>Rename this space…</source>
        <translation>重命名此空间…</translation>
    </message>
    <message>
        <source>Delete this space…</source>
        <translation>删除此空间…</translation>
    </message>
    <message>
        <source>Manage spaces</source>
        <translation>管理空间</translation>
    </message>
    <message>
        <source>Show archived chats</source>
        <translation>显示已归档的对话</translation>
    </message>
</context>
<context>
    <name>Space</name>
    <message>
        <source>Personal</source>
        <translation>个人</translation>
    </message>
</context>
<context>
    <name>Status</name>
    <message>
        <source>Loading the model…</source>
        <translation>正在加载模型…</translation>
    </message>
    <message>
        <source>Reading the prompt…</source>
        <translation>正在读取提示词…</translation>
    </message>
    <message>
        <source>Summarizing…</source>
        <translation>正在生成摘要…</translation>
    </message>
    <message>
        <source>Reading documents…</source>
        <translation>正在读取文档…</translation>
    </message>
    <message>
        <source>Indexing for search by meaning…</source>
        <translation>正在建立语义索引…</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>The model is answering for {0}…</source>
        <translation>模型正在按“{0}”策略回答…</translation>
    </message>
    <message>
        <source>Running {0}…</source>
        <translation>正在运行“{0}”…</translation>
    </message>
    <message>
        <source>Tick the strategies that you want to compare.</source>
        <translation>请勾选要比较的策略。</translation>
    </message>
    <message>
        <source>Tokens are counted by {0}.</source>
        <translation>词元数由 {0} 计算。</translation>
    </message>
    <message>
        <source>Token counts are estimates, because no model is downloaded.</source>
        <translation>尚未下载模型，词元数为估算值。</translation>
    </message>
    <message>
        <source>With no embedder, search is by words only and retrieval finds nothing.</source>
        <translation>没有嵌入模型时只能按关键词搜索，“检索”策略将找不到任何内容。</translation>
    </message>
    <message>
        <source>Your chats and memory are not changed.</source>
        <translation>你的对话和记忆不会被改动。</translation>
    </message>
</context>
<context>
    <name>Strategy</name>
    <message>
        <source>Full</source>
        <translation>完整</translation>
    </message>
    <message>
        <source>Sliding</source>
        <translation>滑动窗口</translation>
    </message>
    <message>
        <source>Head and tail</source>
        <translation>首尾保留</translation>
    </message>
    <message>
        <source>Importance</source>
        <translation>重要度</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Retrieval</source>
        <translation>检索</translation>
    </message>
    <message>
        <source>Layered</source>
        <translation>分层</translation>
    </message>
    <message>
        <source>Sends everything, and says so when it no longer fits</source>
        <translation>发送全部内容，放不下时会提醒</translation>
    </message>
    <message>
        <source>Keeps the newest turns that fit</source>
        <translation>保留放得下的最近几轮</translation>
    </message>
    <message>
        <source>Keeps the first turns and the newest</source>
        <translation>保留开头几轮和最近几轮</translation>
    </message>
    <message>
        <source>Keeps the newest turns and the most important</source>
        <translation>保留最近几轮和最重要的几轮</translation>
    </message>
    <message>
        <source>Replaces older turns with summaries</source>
        <translation>用摘要代替较早的对话</translation>
    </message>
    <message>
        <source>Keeps the newest turns and the four most similar</source>
        <translation>保留最近几轮，以及最相似的四条</translation>
    </message>
    <message>
        <source>Facts, summaries, recent turns and whatever bears on the question</source>
        <translation>事实、摘要、近期对话，加上与问题相关的内容</translation>
    </message>
</context>
<context>
    <name>StrategyCard</name>
    <message>
        <source>The model&apos;s answer</source>
        <translation>模型的回答</translation>
    </message>
    <message>
        <source>{0} of {1} probes</source>
        <translation>通过 {0}/{1} 题</translation>
    </message>
    <message>
        <source>Waiting…</source>
        <translation>等待中…</translation>
    </message>
    <message>
        <source>{0:,} tokens, {1:,} read anew</source>
        <translation>{0:,} 词元，新读 {1:,}</translation>
    </message>
    <message>
        <source>Message {0}: {1}</source>
        <translation>第 {0} 条消息：{1}</translation>
    </message>
</context>
<context>
    <name>SummariesPage</name>
    <message>
        <source>Summaries</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>These stand in for older turns. Click one to compare it with them, or to edit it.</source>
        <translation>这些摘要代替了较早的对话。点击可对照原文或编辑。</translation>
    </message>
    <message>
        <source>No summaries yet. With the layered and summary strategies, older turns are summarized when the recent ones fill their budget. Nothing is deleted.</source>
        <translation>还没有摘要。使用“分层”或“摘要”策略时，近期对话用满预算后，较早的几轮会被压缩成摘要。原文不会被删除。</translation>
    </message>
    <message>
        <source>(To be made again: a message under it changed)</source>
        <translation>（待重新生成：其中的消息有改动）</translation>
    </message>
    <message>
        <source>Open and edit</source>
        <translation>打开并编辑</translation>
    </message>
</context>
<context>
    <name>SummaryDialog</name>
    <message>
        <source>A summary and its turns</source>
        <translation>摘要与原文</translation>
    </message>
    <message>
        <source>You can edit the summary. Future prompts will use your wording.</source>
        <translation>你可以编辑摘要，今后的提示词将采用你的写法。</translation>
    </message>
    <message>
        <source>This summary is no longer used, so it cannot be edited.</source>
        <translation>此摘要已不再使用，无法编辑。</translation>
    </message>
    <message>
        <source>(Excluded)</source>
        <translation>（已排除）</translation>
    </message>
    <message>
        <source>{0}: {1}</source>
        <translation>{0}：{1}</translation>
    </message>
    <message>
        <source>{0} of {1} key items kept</source>
        <translation>保留了 {0}/{1} 项关键信息</translation>
    </message>
    <message>
        <source>What was said</source>
        <translation>对话原文</translation>
    </message>
    <message>
        <source>What the model is told instead</source>
        <translation>模型实际读到的摘要</translation>
    </message>
</context>
<context>
    <name>Timeline</name>
    <message>
        <source>Turn</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>Next probe</source>
        <translation>下一道测试题</translation>
    </message>
    <message>
        <source>Turn {0} of {1}</source>
        <translation>第 {0} 轮，共 {1} 轮</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
</context>
<context>
    <name>Tool</name>
    <message>
        <source>Search earlier chats and facts</source>
        <translation>搜索以往的对话和事实</translation>
    </message>
    <message>
        <source>Search the documents</source>
        <translation>搜索文档</translation>
    </message>
    <message>
        <source>Open a shortened message by its reference number</source>
        <translation>按引用编号打开被缩短的消息</translation>
    </message>
    <message>
        <source>Calculate, as in 17.5% of 2,340</source>
        <translation>计算，例如 2340 * 17.5%</translation>
    </message>
    <message>
        <source>Work with dates, as in today + 45 days</source>
        <translation>推算日期，例如 今天 + 45天</translation>
    </message>
</context>
<context>
    <name>TrailCard</name>
    <message>
        <source>“{0}”</source>
        <translation>“{0}”</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>Go to the source</source>
        <translation>前往来源</translation>
    </message>
    <message>
        <source>In the prompt, under {0}</source>
        <translation>在提示词的“{0}”层中</translation>
    </message>
    <message>
        <source>Said only later</source>
        <translation>之后才说到</translation>
    </message>
    <message>
        <source>This prompt had already been sent.</source>
        <translation>当时这条提示词已经发出。</translation>
    </message>
    <message>
        <source>In another space</source>
        <translation>在另一个空间</translation>
    </message>
    <message>
        <source>“{chat}” is behind a wall: spaces share no memory.</source>
        <translation>“{chat}”属于另一个空间，空间之间不共享记忆。</translation>
    </message>
    <message>
        <source>On another branch</source>
        <translation>在另一个分支</translation>
    </message>
    <message>
        <source>An edit or a new reply took its place.</source>
        <translation>它已被编辑后的消息或新的回复取代。</translation>
    </message>
    <message>
        <source>Said in another chat</source>
        <translation>在另一个对话中说过</translation>
    </message>
    <message>
        <source>From “{chat}” it can come only from memory.</source>
        <translation>“{chat}”中的内容只能通过记忆找回。</translation>
    </message>
    <message>
        <source>In a document</source>
        <translation>在文档中</translation>
    </message>
    <message>
        <source>Only passages that bear on the question are sent.</source>
        <translation>只有与问题相关的片段才会发送。</translation>
    </message>
    <message>
        <source>Excluded</source>
        <translation>已排除</translation>
    </message>
    <message>
        <source>You kept this message out of prompts.</source>
        <translation>你已将这条消息排除在提示词之外。</translation>
    </message>
    <message>
        <source>Forgotten on request</source>
        <translation>已按要求忘记</translation>
    </message>
    <message>
        <source>Say it again if the model should know it.</source>
        <translation>如果需要模型知道，请再说一遍。</translation>
    </message>
    <message>
        <source>Trimmed</source>
        <translation>已被裁掉</translation>
    </message>
    <message>
        <source>The window had no room left for this turn.</source>
        <translation>窗口已没有空间容纳这一轮。</translation>
    </message>
    <message>
        <source>Cut from a long message</source>
        <translation>从长消息中截去</translation>
    </message>
    <message>
        <source>Only the message&apos;s start and end were sent.</source>
        <translation>只发送了这条消息的开头和结尾。</translation>
    </message>
    <message>
        <source>Summarized</source>
        <translation>已摘要</translation>
    </message>
    <message>
        <source>A summary replaced its turn.</source>
        <translation>这一轮已被摘要代替。</translation>
    </message>
    <message>
        <source>Lost in a summary</source>
        <translation>在摘要中丢失</translation>
    </message>
    <message>
        <source>A summary replaced its turn, without these words.</source>
        <translation>这一轮已被摘要代替，而摘要中没有这些词。</translation>
    </message>
    <message>
        <source>Kept in a summary</source>
        <translation>保留在摘要中</translation>
    </message>
    <message>
        <source>A summary replaced its turn and holds these words.</source>
        <translation>这一轮已被摘要代替，摘要中含有这些词。</translation>
    </message>
    <message>
        <source>Not searched for</source>
        <translation>没有搜索</translation>
    </message>
    <message>
        <source>This strategy never looks back.</source>
        <translation>此策略不会搜索以往的内容。</translation>
    </message>
    <message>
        <source>Not recalled</source>
        <translation>未被召回</translation>
    </message>
    <message>
        <source>The search for this question did not bring it up.</source>
        <translation>针对这个问题的搜索没有找到它。</translation>
    </message>
    <message>
        <source>Found, but under the threshold</source>
        <translation>找到了，但低于阈值</translation>
    </message>
    <message>
        <source>Its relevance was only {score:.3f}.</source>
        <translation>它的相关度只有 {score:.3f}。</translation>
    </message>
    <message>
        <source>Found, but over the budget</source>
        <translation>找到了，但超出预算</translation>
    </message>
    <message>
        <source>Other things had filled its layer.</source>
        <translation>它所在的层已被其他内容占满。</translation>
    </message>
    <message>
        <source>Found, but left out for speed</source>
        <translation>已找到，但为了速度没有放入</translation>
    </message>
    <message>
        <source>It seemed too unlikely to help for the time it takes to read.</source>
        <translation>它派上用场的可能太小，不值得花时间读入。</translation>
    </message>
    <message>
        <source>Found, but one too many</source>
        <translation>找到了，但名额已满</translation>
    </message>
    <message>
        <source>The limit on passages had been reached.</source>
        <translation>片段数已达上限。</translation>
    </message>
    <message>
        <source>Pin this message</source>
        <translation>固定这条消息</translation>
    </message>
    <message>
        <source>Include it again</source>
        <translation>取消排除</translation>
    </message>
    <message>
        <source>Switch to its branch</source>
        <translation>切换到它所在的分支</translation>
    </message>
    <message>
        <source>Use the layered strategy</source>
        <translation>改用“分层”策略</translation>
    </message>
    <message>
        <source>Lower the threshold to {0:.2f}</source>
        <translation>把阈值降到 {0:.2f}</translation>
    </message>
    <message>
        <source>Allow {0:,} passages</source>
        <translation>把片段数上限改为 {0:,}</translation>
    </message>
    <message>
        <source>Raise the window to {0:,}</source>
        <translation>把窗口调大到 {0:,}</translation>
    </message>
</context>
<context>
    <name>Transcript</name>
    <message>
        <source>Word-for-word history begins here</source>
        <translation>从这里起，模型读到的是原文</translation>
    </message>
    <message>
        <source>See summaries</source>
        <translation>查看摘要</translation>
    </message>
    <message>
        <source>Reasoning</source>
        <translation>思考</translation>
    </message>
    <message>
        <source>Reasoning…</source>
        <translation>正在思考…</translation>
    </message>
    <message>
        <source>Show all ({count} characters)</source>
        <translation>显示全部（{count} 个字符）</translation>
    </message>
    <message>
        <source>Copy code</source>
        <translation>复制代码</translation>
    </message>
    <message>
        <source>{speed} tokens/s</source>
        <translation>{speed} 词元/秒</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
    <message>
        <source>Include in prompts again</source>
        <translation>取消排除</translation>
    </message>
    <message>
        <source>Copy message</source>
        <translation>复制消息</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Regenerate</source>
        <translation>重新生成</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Pin to every prompt</source>
        <translation>固定到每条提示词</translation>
    </message>
    <message>
        <source>Exclude from prompts</source>
        <translation>从提示词中排除</translation>
    </message>
    <message>
        <source>Why did it forget?</source>
        <translation>它为什么忘了？</translation>
    </message>
    <message>
        <source>Previous version</source>
        <translation>上一个版本</translation>
    </message>
    <message>
        <source>Next version</source>
        <translation>下一个版本</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>Assistant</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>Tool output</source>
        <translation>工具输出</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>Excluded</source>
        <translation>已排除</translation>
    </message>
    <message>
        <source>Reading the prompt…</source>
        <translation>正在读取提示词…</translation>
    </message>
    <message>
        <source>The reply reached its length limit.</source>
        <translation>回复已达到长度上限。</translation>
    </message>
    <message>
        <source>The reply was stopped.</source>
        <translation>回复已停止。</translation>
    </message>
    <message>
        <source>The model reasoned but gave no answer. Allow a longer reply or turn reasoning off.</source>
        <translation>模型只进行了思考，没有给出回答。请调大回复预留，或关闭思考。</translation>
    </message>
    <message>
        <source>The reply failed.</source>
        <translation>回复失败。</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Copy selection</source>
        <translation>复制所选内容</translation>
    </message>
    <message>
        <source>Open {link}</source>
        <translation>打开 {link}</translation>
    </message>
</context>
<context>
    <name>Transfers</name>
    <message>
        <source>Back up</source>
        <translation>备份</translation>
    </message>
    <message>
        <source>All chats, memory and settings are backed up in {0}.</source>
        <translation>所有对话、记忆和设置已备份到 {0}。</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Longthread backups (*.db)</source>
        <translation>Longthread 备份 (*.db)</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>There are no chats to export yet.</source>
        <translation>还没有可导出的对话。</translation>
    </message>
    <message>
        <source>Saved as {0}.</source>
        <translation>已保存为 {0}。</translation>
    </message>
    <message>
        <source>Markdown (*.md)</source>
        <translation>Markdown (*.md)</translation>
    </message>
    <message>
        <source>Transcript, to import again (*.jsonl)</source>
        <translation>对话记录，可再次导入 (*.jsonl)</translation>
    </message>
    <message>
        <source>Restored from {0}.</source>
        <translation>已从 {0} 恢复。</translation>
    </message>
    <message>
        <source>Replace all chats, memory and settings with those in “{0}”?</source>
        <translation>用“{0}”中的内容替换所有对话、记忆和设置？</translation>
    </message>
    <message>
        <source>What is here now is first kept as an automatic backup.</source>
        <translation>现有内容会先自动备份。</translation>
    </message>
    <message>
        <source>One moment…</source>
        <translation>请稍候…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>Welcome</name>
    <message>
        <source>Also download the embedder ({0})</source>
        <translation>同时下载嵌入模型（{0}）</translation>
    </message>
    <message>
        <source>Good answers in English and Chinese, on an ordinary laptop.</source>
        <translation>中英文回答都不错，普通笔记本电脑就能运行。</translation>
    </message>
    <message>
        <source>Recommended</source>
        <translation>推荐</translation>
    </message>
    <message>
        <source>Tiny and quick. It shows how Longthread works, but its answers are weak.</source>
        <translation>小巧快速，适合体验功能，但回答质量较差。</translation>
    </message>
    <message>
        <source>Starter</source>
        <translation>入门</translation>
    </message>
    <message>
        <source>Your own</source>
        <translation>自备</translation>
    </message>
    <message>
        <source>A GGUF file</source>
        <translation>GGUF 文件</translation>
    </message>
    <message>
        <source>Any chat model on this computer, such as one from LM Studio, Jan or GPT4All.</source>
        <translation>这台电脑上的任意对话模型，例如 LM Studio、Jan 或 GPT4All 中的模型。</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Used where it is</source>
        <translation>直接使用，无需复制</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>{0} download</source>
        <translation>需下载 {0}</translation>
    </message>
    <message>
        <source>It finds memories by meaning, and is fetched with any of the three, your own file too.
Without it you can still chat: memory is then searched by words.</source>
        <translation>嵌入模型用于按语义查找记忆，无论选择以上哪一项都会一并下载。
没有它也能对话，只是记忆只能按关键词搜索。</translation>
    </message>
    <message>
        <source>A chat that never ends, never slows down, and shows you what the model was told.
Choose a model to begin. It runs on this computer, and your chats stay here.</source>
        <translation>对话可以一直聊下去，不会变慢，还能看清模型读到了什么。
选择一个模型即可开始。模型在这台电脑上运行，对话不会离开本机。</translation>
    </message>
    <message>
        <source>Welcome to Longthread</source>
        <translation>欢迎使用 Longthread</translation>
    </message>
    <message>
        <source>Compare ways of remembering in the lab</source>
        <translation>到实验室比较不同的记忆方式</translation>
    </message>
    <message>
        <source>Downloads come from huggingface.co. Nothing else uses the network.</source>
        <translation>模型从 huggingface.co 下载，除此之外不会联网。</translation>
    </message>
    <message>
        <source>{0} download. It may not fit in this computer&apos;s memory.</source>
        <translation>需下载 {0}。这台电脑的内存可能不足。</translation>
    </message>
    <message>
        <source>Already on this computer</source>
        <translation>已在这台电脑上</translation>
    </message>
    <message>
        <source>Use this model</source>
        <translation>使用此模型</translation>
    </message>
</context>
<context>
    <name>WhyPage</name>
    <message>
        <source>Words it should have known</source>
        <translation>它本该记得的词</translation>
    </message>
    <message>
        <source>Why did it forget?</source>
        <translation>它为什么忘了？</translation>
    </message>
    <message>
        <source>Type a few of the exact words, such as a name or a number, to see how far they got.</source>
        <translation>输入几个原话中的词，比如名字或数字，看看它们去了哪里。</translation>
    </message>
    <message>
        <source>There is no prompt to look into yet. Click a reply, or start typing a message.</source>
        <translation>还没有可查看的提示词。请点击一条回复，或开始输入消息。</translation>
    </message>
    <message>
        <source>Never said: no message holds these exact words. They may have been put differently, or deleted.</source>
        <translation>从未说过：没有哪条消息含有这些词。也许当时说法不同，或消息已被删除。</translation>
    </message>
    <message>
        <source>Done. This reply&apos;s prompt is history: ask again, or regenerate it, to see the effect.</source>
        <translation>已完成。这条回复的提示词不会再变：请再问一次或重新生成，即可看到效果。</translation>
    </message>
    <message>
        <source>Done.</source>
        <translation>已完成。</translation>
    </message>
</context>
<context>
    <name>WindowBar</name>
    <message>
        <source>The context window</source>
        <translation>上下文窗口</translation>
    </message>
    <message>
        <source>Budgets</source>
        <translation>预算</translation>
    </message>
    <message>
        <source>For the reply {0:,}</source>
        <translation>回复预留 {0:,}</translation>
    </message>
    <message>
        <source>Cached {0:,}</source>
        <translation>已缓存 {0:,}</translation>
    </message>
    <message>
        <source>The model had already read this part, so it cost no waiting.</source>
        <translation>这部分模型已经读过，无需等待。</translation>
    </message>
    <message>
        <source>The thin line shows the room that each layer was given.</source>
        <translation>细线表示分配给各层的空间。</translation>
    </message>
    <message>
        <source>Kept free for the reply.</source>
        <translation>为回复预留的空间。</translation>
    </message>
    <message>
        <source>Unused room.</source>
        <translation>未使用的空间。</translation>
    </message>
</context>
<context>
    <name>Wording</name>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Fact</source>
        <translation>事实</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>Assistant</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>Tool</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>1 token</source>
        <translation>1 词元</translation>
    </message>
    <message>
        <source>{0:,} tokens</source>
        <translation>{0:,} 词元</translation>
    </message>
    <message>
        <source>MMM d</source>
        <comment>a date, in Qt&apos;s format</comment>
        <translation>M月d日</translation>
    </message>
    <message>
        <source>{0}, {1:%H:%M}</source>
        <translation>{0} {1:%H:%M}</translation>
    </message>
    <message>
        <source>d MMM yyyy</source>
        <translation>yyyy年M月d日</translation>
    </message>
</context>
</TS>
