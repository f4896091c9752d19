// What tells how large a request is, where it lies and how much can go wrong.
import { anyOf, sign } from './sign.ts'

export const HUGE = sign(
  anyOf`
    (?:entire|whole) (?:code ?base|app|application|project|system|platform|backend|frontend|repo\w*)
    re-?architect\w*|(?:new|the) architecture|microservices|monolith|from scratch|multi-?tenan\w+`,
  '整个(?:项目|系统|应用|代码库|后端|前端)|架构|微服务|从零|多租户',
)
export const LARGE = sign(
  anyOf`
    across|throughout|everywhere
    (?:all|every)(?: of)?(?: the| our)?(?: \w+)? (?:modules?|services?|pages?|endpoints?|components?|packages?|screens?)
    end[- ]to[- ]end
    (?:an?|new)(?: [\w-]+){1,2} (?:system|service|platform|subsystem|engine|pipeline|dashboard|portal|app|framework)
    (?:migrate|port|switch|move)(?: \S+){0,4} from \S+ to|real-?time|i18n|internationali[sz]ation|redesign
    overhaul`,
  '所有(?:模块|页面|接口|服务|组件)|多个模块|前后端|全站|(?:实现|开发|搭建|设计|做|新增).{0,12}(?:系统|平台|模块|后台)|从.{1,16}迁移到|国际化',
)
export const COSMETIC = sign(
  anyOf`
    typos?|spelling|misspel\w+|wording|(?:a|the|this) (?:code )?comment (?:in|on|above)|docstrings?|readme
    changelog|colou?r|font|padding|margin|tooltip|placeholder|label|icon|(?:button|link) text`,
  '错别字|拼写|文案|注释|颜色|字体|间距|图标',
)
export const SMALL = sign(
  anyOf`
    one[- ]lin\w+|small|tiny|trivial|quick|minor|line \d+|off[- ]by[- ]one|null check
    (?:an?|the)(?: \S+){0,2} (?:flag|option|button|link|constant|variable|parameter|argument|log (?:line|message)|error message|default|import|helper|test|alias)
    (?:this|one|a single) (?:function|method|file)|bump`,
  '一行|小改|简单|第.{1,5}行|按钮|变量|参数|常量|这个(?:函数|方法)',
)
export const PUZZLING = sign(
  anyOf`
    sometimes|intermittent\w*|random(?:ly)?|flaky|occasional(?:ly)?|race condition|deadlocks?|leak\w*
    in production|no idea|why`,
  '偶尔|偶发|有时|随机|不稳定|死锁|泄[漏露]|线上|为什么',
)
export const SIDES = {
  frontend: sign(
    anyOf`
      front-?end|ui|ux|css|html|react|vue|svelte|angular|tailwind|components?|pages?|screens?|buttons?|forms?|modal
      dialog|dropdown|menu|navbar|sidebar|footer|layout|responsive|dark mode|theme|animations?|tooltip|spinner
      browser|safari|\w+\.(?:[jt]sx|s?css|vue|svelte|html)`,
    '前端|页面|界面|样式|组件|按钮|表单|弹窗|布局|动画|暗黑|深色|白屏|首页|首屏',
  ),
  backend: sign(
    anyOf`
      back-?end|apis?|endpoints?|server|database|db|sql|query|queries|schema|migrations?|postgres\w*|mysql|redis
      queue|worker|cron|webhooks?|graphql|grpc|middleware|\w+\.(?:go|py|rb|java|rs|php|sql)`,
    '后端|接口|服务端|数据库|数据表|查询|队列|定时任务|中间件',
  ),
  infra: sign(
    anyOf`
      docker\w*|kubernetes|k8s|helm|terraform|ansible|nginx|ci|github actions?|jenkins\w*|deploy\w*|infra\w*
      load balancer|dns|\w+\.tf`,
    '部署|容器|镜像|流水线|运维|集群',
  ),
}
export const DANGEROUS = sign(
  anyOf`
    auth|o?auth[nz2]?|authenticat\w+|authori[sz]\w+|log-?ins?|log in|sign[- ]?(?:in|up)|sso|saml|jwt|2fa|mfa
    two-factor|passwords?|credentials?|secrets?|api keys?|(?:access|refresh|session) (?:tokens?|cookies?|control)
    permissions?|rbac|csrf|xss|injection|vulnerabilit\w+|security|(?:en|de)crypt\w*|payments?|payouts?|billing|refunds?
    charged?|stripe|checkout|(?:database|schema|db|data) migrations?
    (?:drop|alter|truncate)(?: \S+){0,3} (?:table|column)s?
    (?:delete|purge|wipe)(?: \S+){0,3} (?:data|accounts?|records)|production (?:data\w*|db)|data loss|gdpr|pii`,
  '登录|认证|鉴权|授权|权限|密码|密钥|加密|支付|付款|退款|扣款|计费|漏洞|注入|安全|数据库?迁移|删库|删除.{0,4}(?:数据|账[号户])|生产(?:环境|数据)',
)
export const DELICATE = sign(
  anyOf`
    database|schema|migrat\w+|public api|breaking|concurren\w+|race condition|deadlock|cach\w+|transactions?
    upgrade|dependenc\w+|production|deploy\w*`,
  '数据库|并发|缓存|事务|升级|依赖|线上|部署|迁移',
)
export const DESTRUCTIVE = sign(
  'force|reset|rewrite|filter-\\w+|delete|remove|drop|prune|discard|clean ?up|roll ?back',
  '强制|强推|重置|回滚|回退|删|清理|丢弃',
)
