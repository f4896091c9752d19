// What the verb of each clause asks for.
import type { Labels } from '../task.ts'
import { SYMPTOM } from './phrases.ts'
import { anyOf } from './sign.ts'

/** `vague` verbs ask for some change, and leave its kind to the rest of the request. */
export type Intent = Labels['type'] | 'vague'

export interface Asked {
  intent: Intent
  words: string
  clause: string
}

const GIT_THING = anyOf`
  commits?|branch(?:es)?|tags?|stash(?:es)?|worktrees?|prs?|pull requests?|(?:merge )?conflicts?|git history
  upstream|origin|master|main|develop|head|[a-f\d]{7,40}|(?:feature|release|hotfix|fix)/\S+
  (?:uncommitted|local|staged|my|these) (?:changes|work)|(?:last|that|the) (?:merge|rebase|push)`
// Unlike in "fix the commit hook", nothing follows but a name or a small word.
const GIT_END = anyOf`
  $|\s\S*[-/\d"]
  \s(?:in|into|on|onto|to|from|for|of|off|with|that|which|i|we|called|named|before|after|since|older|now|please|locally|message)\b`
const GIT_VERB = anyOf`
  merge|revert|undo|reset|roll ?back|delete|remove|drop|prune|get rid of|discard|throw away|restore|recover|clean ?up
  create|make|open|cut|start|switch|check ?out|rename|resolve|fix|sync|update|rewrite|reword|split|combine|publish`

// The first row that matches wins. An English verb opens its clause; a Chinese one may stand anywhere.
const VERBS: [Intent, english: string, chinese: string][] = [
  [
    'git-action',
    anyOf`
      git \w+|rebase|squash|cherry[- ]?pick|amend|force[- ]push|unstage|bisect
      (?:commit|push|pull|fetch|stash|stage)(?=$| (?:this|these|that|it|my|all|every\w+|to|from|what|with|(?:the )?(?:\w+ )?(?:changes|work|fix|latest|files))\b)(?!.* out\b)
      tag(?= (?:v?\d|this|a release|the release))
      ${GIT_VERB}(?: (?!in |for |from |of |on )\S+){0,4}? ${GIT_THING}(?=${GIT_END})`,
    anyOf`
      变基|解决.{0,4}冲突|打.{0,8}tag|推送?到远|拉取?.{0,4}最新|暂存
      (?:合并|删除|删掉|清理|创建|新建|拉个?|切换?|回滚|回退|撤销|撤回|推送|压缩).{0,12}(?:分支|提交|commit|版本)
      (?:分支|提交).{0,12}(?:合并|合到|删掉|回滚|推送)|(?:代码|改动|修改)提交|提交(?:一下|代码|当前|这些|所有|改动|修改|更改|$)`,
  ],
  [
    'review',
    anyOf`
      review|code[- ]review|audit|critique|inspect|proofread|vet|assess (?:my|this)|(?:look|go|read) over
      (?:double[- ]|sanity[- ])?check(?= (?:my|this|these|over)\b| .* for\b)|scan(?= (?:the|this|my|our)\b)
      (?:do|run|give \w+) (?:an? |some )?(?:\w+ ){0,2}(?:review|audit|feedback)
      (?:(?:take|have) a )?look (?:at|through) (?:my|this|the) (?:pr|pull request|diff|changes|patch|branch|commit)
      (?:find|spot|point out|flag|look for|are there|do you see) (?:any )?(?:\w+ )?(?:bugs|issues|problems|vulnerabilities|holes|smells)`,
    '审查|评审|审计|走查|审核一下|review|检查|有(?:没有|什么|啥).{0,6}(?:问题|漏洞|隐患|风险)|写得怎么样',
  ],
  [
    'research',
    anyOf`
      explain|describe|research|investigate|explore|compare|evaluate|analy[sz]e|assess|summari[sz]e|survey|study
      estimate|recommend|suggest|propose|brainstorm|understand|learn|outline|map out|trace|identify|locate|weigh
      (?:look|dig) into|(?:find|figure|work) out|(?:find|list|check|see) (?:all|every|where|what|which|whether|if|how)
      (?:walk|talk|take|tell|show|teach) me|think (?:about|through)
      how|what|why|where|which|who|should (?:we|i)|(?:is|would) (?:it|there|this|\w+ing)|are there|do we|does`,
    anyOf`
      调研|研究|分析|解释|讲解|讲讲|讲一?下|说说|说明一下|介绍|对比|比较一下|评估|梳理|了解|总结|告诉我
      为什么|为啥|是什么|干什么|做什么|怎么(?:实现|工作|运作|用)的?|是如何|是怎[么样]|哪个|哪些|哪里|在哪|区别|优缺点|可行|原理`,
  ],
  [
    'bugfix',
    anyOf`
      fix|hotfix|repair|debug|troubleshoot|diagnose|resolve|patch|correct|unbreak|solve|mend|reproduce
      (?:track|hunt|chase) down|work around|sort out|root[- ]cause|stop(?= .*ing\b)|get(?= .* (?:working|to work|passing|green)\b)|make(?= .* (?:pass|green|work again)\b)`,
    '修复|修正|修一?下|修好|修个|解决|排查|调试|定位',
  ],
  [
    'refactor',
    anyOf`
      refactor|restructure|(?:re)?organi[sz]e|re-?architect|rename|extract|inline|split|break (?:\S+ ){0,4}(?:up|down|apart|into)
      simplify|clean|tidy|dry|de-?dup\w*|consolidate|centrali[sz]e|decouple|untangle|moderni[sz]e|modulari[sz]e|unify|flatten
      abstract|encapsulate|generali[sz]e|standardi[sz]e|separate|isolate|hoist|factor|pull .* out
      rewrite|rework|migrate|port|upgrade|bump|reformat
      (?:remove|delete|drop|prune|get rid of) (?:\w+ ){0,2}(?:dead|unused|duplicat\w+|deprecated|legacy|old|obsolete|redundant|commented)`,
    anyOf`
      重构|重命名|改名|拆分|拆成|拆开|抽取|抽离|抽成|抽出|提取|封装|整理|简化|精简|解耦|重写|改写|迁移|移到|挪到|升级|替换|清理|统一
      优化.{0,4}(?:结构|可读性|写法)|(?:删除|删掉|去掉|移除).{0,4}(?:无用|没用|废弃|重复|未使用|冗余)`,
  ],
  [
    'performance',
    'optimi[sz]e|speed|accelerate|profile(?= the)|benchmark|paralleli[sz]e|memoi[sz]e|lazy[- ]load|shrink|slim|tune',
    '提速|加速|加快|调优|懒加载',
  ],
  [
    'feature',
    anyOf`
      add|implement|create|build|write|support|introduce|allow|enable|let|develop|design|integrate|set ?up|configure
      generate|expose|provide|offer|extend|show|display|send|export|import|document|translate|wire|hook|scaffold`,
    '添加|新增|增加|加一?个|加上|加入|实现|开发|创建|新建|支持|接入|对接|集成|搭建|编写|写一?[个下]|做一?个|设计',
  ],
  [
    'vague',
    anyOf`
      make|change|update|set|use|handle|ensure|improve|remove|delete|drop|prevent|avoid|reduce|cut|increase|adjust|tweak
      put|get|switch|turn|hide|disable|move|cache|address|apply|replace|swap|convert|merge|combine|give(?! me)|retry|log|validate
      store|save|persist|load|read|parse|accept|reject|return|require|restrict|(?:rate[- ])?limit|block|protect|secure|encrypt
      sort|filter|group|count|calculate|compute|format|print|render|highlight|animate|center|align|style|resize|redirect
      track|record|notify|alert|warn|schedule|sync|upload|download|include|exclude|embed|attach|install|deploy|publish|test
      expire|archive|[a-z]{3,}(?:i[sz]e|ify)
      (?!keep|leave|when|after|before|since|if|all|on|in|at|with|for|both|only|half|every|during|once|because|while|is|are|can|do)[a-z-]+(?<![^s]s|ing|ed|ly)(?= (?:the|an?|this|these|our|my|all|every|each|it)\b)`,
    '修改|改成|改为|改一下|换成|调整|更新|优化|删除|去掉|提升|提高|降低|减少',
  ],
]

// In "review page crashes" and "export is slow", the first word is no verb.
const AS_NOUN = new RegExp(
  `^\\S+(?: (?!(?:the|an?|this|that|my|our|it|if|me|wh\\w+|how)\\b)[\\w-]+){0,2} ${anyOf`
    (?:is|are|was|has|does|do|did|won|can)(?:n?'?t)?|never|no longer
    fails|crashes|throws|returns|hangs|takes|keeps|stopped|broke|shows|times|gives|ignores|freezes|(?:show|go|come)s? (?:up|to|back|out)`}\\b`,
)
const QUESTION = /^(?:how|what|why|where|which|who|should|is|would|are|do|does)\b/
// "没更新" and "无法创建" report, and ask for nothing.
const ROWS = VERBS.map(([intent, english, chinese]) => ({
  intent,
  english: new RegExp(`^(?:${english})\\b`),
  chinese: new RegExp(`(?<![没不未]|没有|无法|不能|点击)(?:${chinese})`),
}))

const CLAUSE_END = /[.!?;:,](?:\s+|$)|[。！？；：，\n]|\s[-–—]\s|\b(?:and|then|but|so)\s|然后|并且?(?=修|添|加|改|提交)/
const LEAD_IN = new RegExp(
  `^(?:[-*\\d.)\\s]+|${anyOf`
    please|pls|hey|hi|ok|okay|now|also|just|first|quickly|kindly|maybe|go ahead|todo|(?:i'm |i am )?try(?:ing)? to
    help(?: me| us)?(?: to)?|(?:can|could|would|will) (?:you|we)|let'?s|(?:we|you) (?:should|must)|(?:need|time) to
    (?:i|we)(?: would|'d)? (?:want|need|like|have)(?: you)? to`}\\b\\s*)+`,
)
const PROPOSAL = /^(?:how about|what about|why not|would you mind|any chance)\b/
const NEGATED = /^(?:don'?t|do not|never|without|no need)\b|^(?:先?不要|别|不用|无需)/

/** What each clause of a lower-case text asks for, in order. */
export const askedIn = (text: string): Asked[] =>
  text
    .split(CLAUSE_END)
    .map((clause) => clause.trim().replace(LEAD_IN, ''))
    .filter((clause) => clause && !NEGATED.test(clause))
    .flatMap((clause) => englishVerb(clause) ?? chineseVerb(clause) ?? [])

function englishVerb(clause: string): Asked | undefined {
  const proposal = PROPOSAL.exec(clause)
  if (proposal) return { intent: 'vague', words: proposal[0], clause }
  if (AS_NOUN.test(clause) && !QUESTION.test(clause)) return undefined
  for (const { intent, english } of ROWS) {
    const words = english.exec(clause)?.[0]
    if (words) return { intent, words, clause }
  }
  return undefined
}

function chineseVerb(clause: string): Asked | undefined {
  if (!/\p{sc=Han}/u.test(clause)) return undefined
  const found = ROWS.flatMap(({ intent, chinese }) => {
    const match = chinese.exec(clause)
    return match ? { intent, words: match[0], clause, at: match.index } : []
  })
  const [first] = found.sort((a, b) => a.at - b.at)
  // "创建订单失败" ends in what went wrong, while "添加失败重试" does not.
  const symptom = SYMPTOM(clause.slice(-4))
  const reports = symptom && clause.replace(/了$/, '').endsWith(symptom.replace(/了$/, ''))
  return reports && first && !['bugfix', 'research'].includes(first.intent) ? undefined : first
}
