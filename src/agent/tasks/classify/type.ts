// What kind of work a request asks for. Its verbs say most; symptoms and questions decide the rest.
import type { Labels } from '../task.ts'
import { type Judged, quote, sign } from './sign.ts'

type Type = Labels['type']
/** `vague` verbs ask for some change, and leave its kind to the rest of the request. */
type Intent = Type | 'vague'

const GIT_THING =
  '(?:commits?|branch(?:es)?|tags?|stash(?:es)?|worktrees?|prs?|pull requests?|(?:merge )?conflicts?|upstream|origin|master|main|develop|head|git history|[a-f\\d]{7,40}|(?:uncommitted|local|staged|my) changes|(?:last|that) merge|(?:feature|release|hotfix)/\\S+)'
// Unlike in "fix the commit hook", nothing follows but a name or a small word.
const GIT_END =
  '(?=$| (?:in|into|on|onto|to|from|for|of|off|with|that|which|i|we|called|named|before|after|since|older|now|please|locally|branch|message)\\b| \\S*[-/\\d`"])'

// The first row that matches wins. An English verb opens its clause; a Chinese one may stand anywhere.
const VERBS: [Intent, english: string, chinese: string][] = [
  [
    'git-action',
    `git \\w+|rebase|squash|cherry[- ]?pick|amend|force[- ]push|unstage|bisect|(?:commit|push|pull|stash|stage|tag)(?=$| (?:the|this|these|that|it|my|all|every\\w+|to|from|what|with|changes|v\\d))(?!.* out\\b)|(?:merge|revert|undo|reset|roll ?back|delete|remove|drop|prune|create|make|open|cut|clean ?up|switch|check ?out|rename|resolve|fix|discard|sync|update|rewrite|split)(?: (?!in |for |from |of |on )\\S+){0,4}? ${GIT_THING}${GIT_END}`,
    '变基|(?:合并|删除|清理|创建|新建|切换|切|回滚|回退|撤销|推送|压缩).{0,12}(?:分支|提交|commit|版本)|(?:分支|提交).{0,12}(?:合并|合到|删掉|回滚|推送)|提交(?:一下)?(?:代码|当前|这些|所有|改动|修改|更改)|(?:代码|改动|修改)提交|解决.{0,4}冲突|打.{0,8}(?:tag|标签)|推送?到远',
  ],
  [
    'review',
    'review|code[- ]review|audit|critique|inspect|proofread|(?:look|go|read) (?:over|through)|(?:double[- ]|sanity[- ])?check(?= (?:my|this|these|the|over)\\b)|scan(?= (?:the|this|my|our)\\b)|(?:do|run|give \\w+) (?:an? )?(?:\\w+ ){0,2}(?:review|audit|feedback)|(?:take|have) a look at (?:my|this|the) (?:pr|diff|changes|patch|branch)|(?:find|look for|are there) (?:any )?(?:\\w+ )?(?:bugs|issues|problems|vulnerabilities|holes)',
    '审查|评审|审计|走查|审核一下|review|检查一下|有没有.{0,6}(?:问题|漏洞|隐患)',
  ],
  [
    'research',
    'explain|describe|research|investigate|explore|compare|evaluate|analy[sz]e|assess|summari[sz]e|survey|study|estimate|recommend|suggest|understand|look into|dig into|find out|figure out|find where|walk me|tell me|show me|give me an overview|(?:how|what|why|where|which|who)(?!ever)|should (?:we|i)|(?:is|would) (?:it|there|this|\\w+ing)|are there|do we|does',
    '调研|研究|分析|解释|讲解|讲讲|介绍|对比|比较一下|评估|梳理|了解|为什么|为啥|是什么|怎么(?:实现|工作|运作)的|是如何|是怎么|哪个|哪些|哪里|区别|优缺点|可行性',
  ],
  [
    'bugfix',
    'fix|hotfix|repair|debug|troubleshoot|diagnose|resolve|patch|correct|unbreak|track down|work around|solve',
    '修复|修正|修一下|修下|修好|解决|排查|调试|定位',
  ],
  [
    'refactor',
    'refactor|restructure|reorgani[sz]e|re-?architect|rename|extract|inline|split|break (?:up|down)|simplify|clean ?up|tidy|de-?dup\\w*|consolidate|decouple|untangle|moderni[sz]e|unify|rewrite|rework|migrate|port|convert|upgrade|bump|reformat|factor|pull .* out|move(?!.* (?:button|left|right|top|bottom)\\b)|replace|swap|(?:merge|combine) (?:the |these )?(?:two|three|duplicat\\w+)|(?:remove|delete|drop|get rid of) (?:\\w+ ){0,2}(?:dead|unused|duplicat\\w+|deprecated|legacy|old|obsolete|redundant)',
    '重构|重命名|改名|拆分|拆成|抽取|抽离|抽成|提取|整理|简化|解耦|重写|迁移|升级|替换|清理|去重|优化.{0,4}(?:结构|可读性)|(?:删除|删掉|去掉).{0,4}(?:无用|没用|废弃|重复|未使用)',
  ],
  ['performance', 'optimi[sz]e|speed|accelerate|profile(?= the)|paralleli[sz]e|memoi[sz]e', '提速|加速|加快'],
  [
    'feature',
    'add|implement|create|build|write|support|introduce|allow|enable|let|develop|design|integrate|set ?up|generate|expose|provide|offer|extend|show|display|send|export|document|translate|wire|hook up|scaffold',
    '添加|新增|增加|加一?个|加上|实现|开发|创建|新建|支持|接入|集成|搭建|编写|写一?个|做一?个|设计',
  ],
  [
    'vague',
    'make|change|update|set|use|handle|ensure|improve|remove|delete|drop|prevent|stop|avoid|reduce|cut|increase|adjust|tweak|put|get|switch|turn|hide|disable|move|cache|address|apply',
    '修改|改成|改为|改一下|调整|更新|优化|删除|去掉|提升|提高|降低|减少',
  ],
]

// In "review page crashes" and "export is slow", the first word is no verb.
const AS_NOUN =
  "(?!(?: (?!(?:the|an?|this|that|my|our|it|if|wh\\w+|how)\\b)[\\w-]+){0,2} (?:is|are|was|has|does|do|did|won|can)(?:n?'?t)?\\b|(?: (?!(?:the|an?|this|that|my|our)\\b)[\\w-]+){0,2} (?:fails|crashes|throws|returns|hangs|takes|keeps|stopped|broke|shows|times)\\b)"
const QUESTION = /^(?:how|what|why|where|which|who|should|is|would|are|do|does)\b/
const PATTERNS = VERBS.map(([intent, english, chinese]) => ({
  intent,
  verb: new RegExp(`^(?:${english})\\b`),
  asVerb: new RegExp(`^\\S+(?= |$)${AS_NOUN}`),
  chinese: new RegExp(chinese),
}))

const CLAUSE_END = /[.!?;:,](?:\s+|$)|[。！？；：，\n]|\s[-–—]\s|\b(?:and|then|but|so)\s|然后|并且?(?=修|添|加|改|提交)/
const POLITE =
  /^(?:[-*\d.)\s]+|(?:please|pls|hey|hi|ok|okay|now|also|just|first|quickly|kindly|maybe|try to|go ahead|help(?: me| us)?(?: to)?|(?:can|could|would|will) (?:you|we)|let'?s|(?:i|we)(?: would|'d)? (?:want|need|like|have)(?: you)? to|we should|you should|need to|time to|todo)\b\s*)+/
const NEGATED = /^(?:don'?t|do not|never|without|no need)\b|^(?:先?不要|别|不用|无需)/
const HANDS_OFF = sign(
  "(?:don'?t|do not|without) (?:chang|edit|modify|touch|writ|fix|implement)\\w* (?:any(?:thing| code| files?)|(?:the )?code|it yet)|no code changes|read[- ]only analysis",
  '(?:不要|别|不用)(?:修改|改动|改|动)(?:任何|代码)',
)
const SYMPTOM = sign(
  "bugs?|buggy|broken|broke|breaks|crash\\w*|fail(?:s|ed|ing)?|flaky|regress\\w+|hang(?:s|ing)|freezes|deadlock\\w*|race condition|leak(?:s|ing)?|segfaults?|panics?|throws|\\w+(?:error|exception)|(?:an?|this|with) (?:\\w+ )?(?:error|exception)(?! (?:message|page|boundary|handl))|traceback|typos?|wrong|incorrect(?:ly)?|garbled|blank|twice|overlaps?|overflows|disappears?|stuck|off[- ]by[- ]one|(?:is|are|goes) (?:missing|ignored|undefined|null|empty|cut off|misaligned|lost|red)|(?:returns?|gives?|get(?:s|ting)?|shows?) (?:an? )?(?:[45]\\d\\d|nan|undefined|null)|(?:do(?:es)?n'?t|does not|isn'?t|aren'?t|won'?t|can'?t|cannot|not|never|no longer|stopped) (?:being )?(?:work|load|render|sav|show|updat|open|clos|start|compil|build|pass|log|fir|send|sent|arriv|respond|appear|connect|display|refresh)\\w*|does nothing|nothing happens|instead of",
  '报错|崩溃|闪退|失败|异常|出错|错误的|bug|白屏|乱码|卡死|死锁|泄[漏露]|无法|不能|不了|不生效|不工作|不显示|不正确|不对|没反应|没有反应|失效|错别字|错位|丢失|挂了|打不开',
)
const SLOWNESS = sign(
  'slow(?:er|ly|ness)?|sluggish|laggy|lags|janky|faster|quicker|speed (?:\\w+ )?up|bottlenecks?|n\\+1|takes? (?:forever|ages|too long|(?:\\w+ ){0,2}\\d+ ?(?:s|ms|sec\\w*|min\\w*))|too (?:much|many) (?:memory|cpu|ram|queries|re-?renders)|high (?:cpu|memory|latency)|(?:reduce|cut|lower|improve|shrink|boost|increase|bring down)(?: \\S+){0,4} (?:latency|memory|cpu|throughput|performance|allocations|bundle|(?:load|startup|start-up|build|response|render|query) times?)|performance (?:issue|problem|regression)s?|more efficient',
  '太慢|很慢|变慢|较慢|特别慢|有点慢|这么慢|卡顿|性能|耗时|(?:响应|加载|查询|启动|构建)(?:速度|时间)|内存占用|吞吐',
)
const TIDINESS = sign(
  'readab\\w+|maintainab\\w+|duplicat(?:ed|ion)|tech(?:nical)? debt|a mess|messy|spaghetti|cleaner|same behaviou?r|without changing (?:\\w+ )?behaviou?r',
  '可读性|可维护|太乱|重复代码|技术债',
)
const WISH = sign(
  "want|wish|need|needs|would (?:like|love|be)|'d (?:like|love|be)|be able|ability|a way to|feature|should(?!.*\\b(?:but|instead|not)\\b)",
  '希望|想要|需要|能不能|可以|功能',
)
// A sentence that says how things are, and asks for nothing, is a complaint.
const STATEMENT = sign(
  "^(?:the|my|our|it|this|when|whenever|after|since|if|every|some|i|users) .* .*|(?:is|are|was|were|does|did|do|wo|ca)(?:n'?t| not)?|still|keeps|anymore",
  '没有|总是|一直|还是|却|竟然|会',
)
const CHANGING: Intent[] = ['bugfix', 'refactor', 'performance', 'feature', 'vague']

interface Asked {
  intent: Intent
  words: string
  clause: string
}

/** `text` is in lower case. */
export function typeOf(text: string): Judged<Type> {
  const clauses = text
    .split(CLAUSE_END)
    .map((clause) => clause.trim().replace(POLITE, ''))
    .filter((clause) => clause && !NEGATED.test(clause))
  const asked = clauses.flatMap(verbIn)
  const find = (...intents: Intent[]): Asked | undefined => asked.find(({ intent }) => intents.includes(intent))
  const said = (value: Type, words: string): Judged<Type> => ({ value, reason: `says ${quote(words)}` })
  const [handsOff, symptom, slowness, tidiness] = [HANDS_OFF, SYMPTOM, SLOWNESS, TIDINESS].map((test) => test(text))
  const [git, review, research, change] = [find('git-action'), find('review'), find('research'), find(...CHANGING)]

  if (handsOff) return said(review ? 'review' : 'research', handsOff)
  if (!change && git && !(research && asked[0] === research)) return said('git-action', git.words)
  if (!change && review) return said('review', review.words)
  // To ask why something fails is to ask for the fault to be found.
  const diagnoses = (symptom || slowness) && /\b(why|investigate|into|out|wrong|causing)\b|为什么|为啥|原因/.test(text)
  if (!change && research && !diagnoses) return said('research', research.words)
  if (change?.intent === 'performance') return said('performance', change.words)
  if (slowness) return said('performance', slowness)
  const firm = find('bugfix', 'refactor', 'feature')
  // "Add a page for crashes" is a feature, while "it crashes, so add a check" is a fix.
  const complaint = firm?.intent === 'feature' && SYMPTOM(text.slice(0, text.indexOf(firm.clause)))
  if (complaint) return said('bugfix', complaint)
  if (firm) return said(firm.intent as Type, firm.words)
  if (tidiness) return said('refactor', tidiness)
  if (symptom && !(change && symptom === 'instead of')) return said('bugfix', symptom)
  const wish = change?.words ?? WISH(text)
  if (wish) return said('feature', wish)
  if (STATEMENT(text)) return { value: 'bugfix', reason: 'describes what happens, and asks for nothing new' }
  return { value: 'feature', reason: 'nothing points to another kind' }
}

function verbIn(clause: string): Asked[] {
  for (const { intent, verb, asVerb } of PATTERNS) {
    const words = verb.exec(clause)?.[0]
    if (words && (asVerb.test(clause) || QUESTION.test(clause))) return [{ intent, words, clause }]
  }
  if (!/\p{sc=Han}/u.test(clause)) return []
  const found = PATTERNS.flatMap(({ intent, chinese }) => {
    const match = chinese.exec(clause)
    return match ? { intent, words: match[0], clause, at: match.index } : []
  })
  return found.sort((a, b) => a.at - b.at).slice(0, 1)
}
