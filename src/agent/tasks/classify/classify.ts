// Labels a request by rules. It needs no model, and gives a reason for each label.
import { categorise } from '../../../review/categories.ts'
import { plural } from '../../../text.ts'
import { riskyArea, sizeOfFiles } from '../growth.ts'
import { CHOSEN } from '../overrides.ts'
import type { Classification, Labels } from '../task.ts'
import { type Project, pathsIn } from './project.ts'
import { type Judged, quote, sign } from './sign.ts'
import { typeOf } from './type.ts'

const HUGE = sign(
  '(?:entire|whole) (?:code ?base|app|application|project|system|platform|backend|frontend|repo\\w*)|re-?architect\\w*|(?:new|the) architecture|microservices|monolith|from scratch|multi-?tenan\\w+',
  '整个(?:项目|系统|应用|代码库|后端|前端)|架构|微服务|从零|多租户',
)
const LARGE = sign(
  'across|throughout|everywhere|(?:all|every)(?: of)?(?: the| our)?(?: \\w+)? (?:modules?|services?|pages?|endpoints?|components?|packages?|screens?)|end[- ]to[- ]end|(?:an?|new)(?: [\\w-]+){1,2} (?:system|service|platform|subsystem|engine|pipeline|dashboard|portal|app|framework)|(?:migrate|port|switch|move)(?: \\S+){0,4} from \\S+ to|real-?time|i18n|internationali[sz]ation|redesign|overhaul',
  '所有(?:模块|页面|接口|服务|组件)|多个模块|前后端|全站|(?:实现|开发|搭建|设计|做|新增).{0,12}(?:系统|平台|模块|后台)|从.{1,16}迁移到|国际化',
)
const COSMETIC = sign(
  'typos?|spelling|misspel\\w+|wording|(?:a|the|this) (?:code )?comment (?:in|on|above)|docstrings?|readme|changelog|colou?r|font|padding|margin|tooltip|placeholder|label|icon|(?:button|link) text',
  '错别字|拼写|文案|注释|颜色|字体|间距|图标',
)
const SMALL = sign(
  'one[- ]lin\\w+|small|tiny|trivial|quick|minor|line \\d+|off[- ]by[- ]one|null check|(?:an?|the)(?: \\S+){0,2} (?:flag|option|button|link|constant|variable|parameter|argument|log (?:line|message)|error message|default|import|helper|test|alias)|(?:this|one|a single) (?:function|method|file)|bump',
  '一行|小改|简单|第.{1,5}行|按钮|变量|参数|常量|这个(?:函数|方法)',
)
const PUZZLING = sign(
  'sometimes|intermittent\\w*|random(?:ly)?|flaky|occasional(?:ly)?|race condition|deadlocks?|leak\\w*|in production|no idea|why',
  '偶尔|偶发|有时|随机|不稳定|死锁|泄[漏露]|线上|为什么',
)
const SIDES = {
  frontend: sign(
    'front-?end|ui|ux|css|html|react|vue|svelte|angular|tailwind|components?|pages?|screens?|buttons?|forms?|modal|dialog|dropdown|menu|navbar|sidebar|footer|layout|responsive|dark mode|theme|animations?|tooltip|spinner|browser|safari|\\w+\\.(?:[jt]sx|s?css|vue|svelte|html)',
    '前端|页面|界面|样式|组件|按钮|表单|弹窗|布局|动画|暗黑|深色|白屏|首页|首屏',
  ),
  backend: sign(
    'back-?end|apis?|endpoints?|server|database|db|sql|query|queries|schema|migrations?|postgres\\w*|mysql|redis|queue|worker|cron|webhooks?|graphql|grpc|middleware|\\w+\\.(?:go|py|rb|java|rs|php|sql)',
    '后端|接口|服务端|数据库|数据表|查询|队列|定时任务|中间件',
  ),
  infra: sign(
    'docker\\w*|kubernetes|k8s|helm|terraform|ansible|nginx|ci|github actions?|jenkins\\w*|deploy\\w*|infra\\w*|load balancer|dns|\\w+\\.tf',
    '部署|容器|镜像|流水线|运维|集群',
  ),
}
const DANGEROUS = sign(
  'auth|o?auth[nz2]?|authenticat\\w+|authori[sz]\\w+|log-?ins?|log in|sign[- ]?(?:in|up)|sso|saml|jwt|2fa|mfa|two-factor|passwords?|credentials?|secrets?|api keys?|(?:access|refresh|session) (?:tokens?|cookies?|control)|permissions?|rbac|csrf|xss|injection|vulnerabilit\\w+|security|(?:en|de)crypt\\w*|payments?|billing|refunds?|charged?|stripe|checkout|(?:database|schema|db|data) migrations?|(?:drop|alter|truncate)(?: \\S+){0,3} (?:table|column)s?|(?:delete|purge|wipe)(?: \\S+){0,3} (?:data|accounts?|records)|production (?:data\\w*|db)|data loss|gdpr|pii',
  '登录|认证|鉴权|授权|权限|密码|密钥|加密|支付|付款|退款|扣款|计费|漏洞|注入|安全|数据库?迁移|删库|删除.{0,4}(?:数据|账[号户])|生产(?:环境|数据)',
)
const DELICATE = sign(
  'database|schema|migrat\\w+|public api|breaking|concurren\\w+|race condition|deadlock|cach\\w+|transactions?|upgrade|dependenc\\w+|production|deploy\\w*',
  '数据库|并发|缓存|事务|升级|依赖|线上|部署|迁移',
)
const DESTRUCTIVE = sign(
  'force|reset|rewrite|filter-\\w+|delete|remove|drop|prune|discard|clean ?up|roll ?back',
  '强制|强推|重置|回滚|回退|删|清理|丢弃',
)
const LONG_REQUEST = 1500
const MANY_POINTS = 5
// The rules read this much; a pasted log says little more after it.
const MOST_READ = 4000

export function classify(request: string, project: Project, given: Partial<Labels> = {}): Classification {
  const prose = request.slice(0, MOST_READ).replace(/```.*?(```|$)/gs, ' ')
  const text = (prose.trim() ? prose : request.slice(0, MOST_READ)).toLowerCase().replaceAll('’', "'")
  const unless = <Value>(value: Value | undefined, judged: Judged<Value>): Judged<Value> =>
    value ? { value, reason: CHOSEN } : judged
  const type = unless(given.type, typeOf(text))
  const domain = unless(given.domain, domainOf(text, project))
  const size = unless(given.size, sizeOf(text, type.value, project))
  const risk = unless(given.risk, riskOf(text, type.value, size.value, project))
  return {
    type: type.value,
    size: size.value,
    domain: domain.value,
    risk: risk.value,
    reasons: { type: type.reason, size: size.reason, domain: domain.reason, risk: risk.reason },
  }
}

const because = <const Value>(value: Value, words: string | undefined): Judged<Value> | undefined =>
  words ? { value, reason: `says ${quote(words)}` } : undefined

function sizeOf(text: string, type: Labels['type'], { named, mentioning }: Project): Judged<Labels['size']> {
  if (type === 'git-action') return { value: 'S', reason: 'a git action edits no files' }
  const broad = because('XL', HUGE(text)) ?? because('L', LARGE(text))
  if (broad) return COSMETIC(text) ? { ...broad, value: 'M' } : broad
  const points = text.match(/^\s*(?:[-*]|\d+[.)、])\s*\S/gm)?.length ?? 0
  if (type === 'feature' && points >= MANY_POINTS) return { value: 'L', reason: `lists ${points} points` }
  if (type === 'feature' && text.length > LONG_REQUEST) return { value: 'L', reason: 'is a long specification' }

  const puzzle = type === 'bugfix' ? because('M', PUZZLING(text)) : undefined
  if (puzzle) return puzzle
  const reach = type === 'refactor' ? new Set([...named, ...mentioning]).size : 0
  if (reach > Math.max(named.length, 1)) {
    return { value: sizeOfFiles(reach), reason: `${plural(reach, 'file')} use what it names` }
  }
  const files =
    named.length || pathsIn(text).filter((path) => /\.\w{1,4}$/.test(path) && !/^\w+\.js$/.test(path)).length
  const small = because('S', COSMETIC(text) ?? SMALL(text))
  if (files > 0 && !(small && files > 2)) return { value: sizeOfFiles(files), reason: `names ${plural(files, 'file')}` }
  if (mentioning.length === 1) return { value: 'S', reason: `only ${mentioning[0]} has what it names` }
  return small ?? { value: 'M', reason: 'names no file, and nothing marks it as small or large' }
}

function domainOf(text: string, { named, sides, stack }: Project): Judged<Labels['domain']> {
  const all = `${text} ${named.slice(0, 50).join(' ').toLowerCase()}`
  const [front, back] = [SIDES.frontend(all), SIDES.backend(all)]
  if (front && back) return { value: 'fullstack', reason: `says ${quote(front)} and ${quote(back)}` }
  return (
    because('infra', SIDES.infra(all)) ??
    because('frontend', front) ??
    because('backend', back) ?? {
      value: sides.length > 1 ? 'fullstack' : (sides[0] ?? 'backend'),
      reason: sides.length > 0 ? `the project uses ${stack.join(', ')}` : 'the project has no web framework',
    }
  )
}

function riskOf(text: string, type: Labels['type'], size: Labels['size'], project: Project): Judged<Labels['risk']> {
  const low = (reason: string): Judged<'low'> => ({ value: 'low', reason })
  if (type === 'research' || type === 'review') return low('changes no files')
  if (type === 'git-action') return because('high', DESTRUCTIVE(text)) ?? low('discards nothing')
  const { named } = project
  if (size === 'S' && COSMETIC(text)) return low('changes only words or looks')
  if (named.length > 0 && named.every((path) => ['docs', 'test'].includes(categorise(path)))) {
    return low('names only documents and tests')
  }
  const area = named.length <= MANY_POINTS ? riskyArea(named) : undefined
  if (area) return { value: 'high', reason: area }
  const wide = size === 'L' || size === 'XL' ? ({ value: 'medium', reason: `is of size ${size}` } as const) : undefined
  return because('high', DANGEROUS(text)) ?? because('medium', DELICATE(text)) ?? wide ?? low('names no sensitive area')
}
