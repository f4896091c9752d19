// What tells the kind of a request, wherever it stands.
import { anyOf, sign } from './sign.ts'

export const HANDS_OFF = sign(
  anyOf`
    (?:don'?t|do not|without) (?:chang|edit|modify|touch|writ|fix|implement)\w* (?:any(?:thing| code| files?)|(?:the )?code|it yet)(?! else| outside)
    no code changes`,
  '(?:不要|别|不用)(?:修改|改动|改|动)(?:任何|代码)',
)

export const SYMPTOM = sign(
  anyOf`
    bugs?|buggy|broken|broke|breaks|crash\w*|fail(?:s|ing|ures?)?|failed(?! [a-z]+s\b)|flaky|regress\w+|glitch\w*
    hang(?:s|ing)|freez(?:es|ing)|frozen|stuck|dies|blows up|panics?|segfaults?|throws|raises|errors out|erroring|oom|nan|null pointer|npe
    deadlock\w*|race|leak(?:s|ing)?|corrupt\w*|infinite loop|stack ?trace|traceback|\w+(?:error|exception)|e(?:noent|acces|conn\w+)
    (?:an?|this|with|the|type|lint|compile|build|getting|seeing) (?:\w+ )?(?:errors?|exceptions?)(?! (?:messages?|page|boundary|handl|codes?|report|track))
    typos?|wrong|incorrect(?:ly)?|garbled|blank|twice|duplicated?|overlaps?|overflows|disappears?|vanish\w+|flickers?|off[- ]by
    (?:is|are|goes|gets?|looks?) (?:missing|ignored|undefined|null|empty|cut off|misaligned|lost|red|off|weird|stale|reversed)
    (?:returns?|gives?|get(?:s|ting)?|shows?) (?:an? )?(?:[45]\d\d|nan|undefined|null)
    (?:do(?:es)?n'?t|does not|isn'?t|aren'?t|won'?t|can'?t|cannot|unable to|never|no longer|stopped|nobody can) \w+
    not (?:being \w+|\w+ing)|but not|does nothing|nothing happens|used to work`,
  anyOf`
    报错|崩溃|崩了|闪退|失败|异常|出错|错误|[算写弄搞]错|错了|bug|白屏|乱码|卡死|死锁|死循环|泄[漏露]|错别字|错位|丢失|丢了|挂了|失效|有问题
    无法|不能|不(?:了|起来|出来|过|上|开|到|动|通)|不(?:生效|工作|显示|正确|正常|一致|对)|没有?(?:反应|更新|生效|显示|保存|收到|变)|返回\s*[45]\d\d`,
)

const COST = anyOf`
  latency|memory|cpu|ram|throughput|performance|allocations|bundle|footprint|overhead|(?:image|binary|payload) size
  (?:load|start|startup|start-up|boot|build|response|render|query|run|test|compile) ?times?|cold starts?`

export const SLOWNESS = sign(
  anyOf`
    slow(?:er|ly|ness)?|sluggish|lag(?:s|gy)?|jank[y]?|stutters?|choppy|faster|quicker|sooner|snappier|more efficient(?:ly)?
    speed (?:\w+ )?up|bottlenecks?|hot (?:path|loop)|n\+1|o\(n\S*|quadratic|times out|timing out|perf
    takes? (?:forever|ages|too long|minutes|hours|(?:\w+ ){0,2}\d+ ?(?:s|ms|sec\w*|min\w*|hours?))
    (?:too much|too many|so much|less|fewer|high|eats|hogs) (?:\w+ )?(?:${COST}|queries|requests|re-?renders)|\d+% cpu
    (?:reduce|cut|lower|halve|improve|shrink|trim|boost|increase|bring down)(?: \S+){0,4} ${COST}
    performance (?:issue|problem|regression)s?|${COST}(?: \w+)? (?:is|are) (?:\w+ )?(?:high|big|large|huge|bad|poor|terrible)`,
  anyOf`
    [太很变较么点别常]慢|[太很么点别]卡|卡顿|性能|耗时|太久|[十几\d]\s*(?:秒|分钟)(?!后|钟?内)|吞吐|效率
    (?:响应|加载|查询|启动|构建|打包|渲染)(?:速度|时间)|(?:内存|cpu)\s*占用|包?体积`,
)

export const TIDINESS = sign(
  anyOf`
    readab\w+|maintainab\w+|testable|duplication|(?:duplicated?|repeated) (?:code|logic)|copy-?pasted?|boilerplate
    tech(?:nical)? debt|a mess|messy|spaghetti|cleaner|idiomatic|nesting|(?:nearly|almost) (?:identical|the same)|hard to (?:read|follow|maintain|test)|code smells?
    same behaviou?r|(?:without changing|no change in|preserv\w+|keep\w*) (?:\w+ )?behaviou?r`,
  '可读性|可维护|太乱|重复的?(?:代码|逻辑)|技术债',
)

/** With a verb such as "move" or "replace", these make the code itself the subject. */
export const CODE_ITSELF = sign(
  anyOf`
    functions?|methods?|class(?:es)?|modules?|helpers?|handlers?|callbacks?|promises|async|hooks|globals?|constants?|enums?
    logic|imports|types|typescript|esm|library|package|folder|directory|dependency|switch from|\w+\.[a-z]{1,4}|\w+/\w+`,
  '函数|方法|模块|组件|目录',
)

export const GIT_STATE = sign(
  anyOf`
    (?:my|wrong|this|local|remote|stale|merged|old) branch(?:es)?|(?:i|accidentally) (?:committed|pushed|merged)
    up to date with|behind (?:main|master|origin)|detached head|merge conflicts?|git history|reflog`,
  '合并冲突|提交记录|提交历史',
)

export const OPINION = sign(
  anyOf`
    what do you think (?:of|about) (?:my|this)|anything (?:wrong|off|missing|i missed)|did i miss|pair of eyes|second opinion
    (?:feedback|thoughts) on|(?:code|security) (?:review|audit)|ready (?:to|for) (?:merge|ship|review|production)
    (?:is|does) (?:this|my)(?: \S+){0,3} (?:look )?(?:ok|okay|right|correct|safe|secure|good|thread-safe)`,
  '代码质量|提点?建议|看看.{0,8}(?:改动|代码|pr)',
)

export const CURIOSITY = sign(
  'tour|overview|pros and cons|trade-?offs?|feasib\\w+|difference between|curious|wonder(?:ing)?|options for',
  '[吗呢][？?]?$',
)

export const ASKS_CAUSE = sign('why|investigate|into|out|wrong|causing|cause', '为什么|为啥|原因|怎么回事|看看')

export const WISH = sign(
  anyOf`
    want|wish|needs?|would (?:like|love|be)|'d (?:like|love|be)|be able|ability|a way to|feature|^new
    should(?!.*\b(?:but|instead|not)\b)|must`,
  '希望|想要|需要|能不能|可以|功能',
)

/** A sentence that says how things are. */
export const STATEMENT = sign(
  anyOf`
    ^(?:the|my|our|it|there|this|when|whenever|after|since|if|every|some|i|users) .* .*
    (?:is|are|was|were|does|did|do|wo|ca)(?:n'?t| not)?|still|keeps|anymore|instead of|since
    ^(?:\S+ ){1,4}(?:\w+[^s\s]s|show|go|come|appear|get|look) (?!for|of|with|to|and|or|by|per|support|page)\S+`,
  '没有|总是|一直|还是|却|竟然|会|还能|重复',
)
