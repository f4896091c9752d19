import * as assert from 'uvu/assert'
import { classify } from '../../../src/agent/tasks/classify/classify.ts'
import { createSuite } from '../../support/suite.js'

const test = createSuite('task classification')
const PROJECT = { stack: [], sides: [], named: [], mentioning: [] }

// The labels are model-labelled.
const EXPECTED = {
  type: {
    feature: [
      'Can you give users a way to download their invoices?',
      'We need pagination on the orders list',
      'Add a page that lists failed jobs',
      'I want dark mode',
      'Retry failed webhooks with backoff',
      'How about adding keyboard shortcuts?',
      'Replace the logo with the new one',
      '添加失败重试',
      'Users should be able to archive a project',
      'Show an error message when the upload is too large',
      'Implement a review queue for moderators',
      'Send push notifications when an order ships',
      'Add a latency chart to the admin page and commit it',
      'Write tests for the date parser',
      'Make the sidebar collapsible',
      'Create a branch selector for the repository page',
      'Change the default port to 8080',
      '给订单列表加一个导出功能',
      '实现用户头像上传',
      '希望支持多语言切换',
      '新增一个数据分析页面',
      '做一个代码审查的功能',
    ],
    bugfix: [
      'The totals are off by one cent after a discount',
      'Push notifications don’t arrive on Android',
      'Export crashes on an empty list, add a check',
      'Why does the upload fail on Safari?',
      'TypeError: Cannot read properties of undefined (reading "id")',
      'Clicking save does nothing',
      'Investigate the flaky checkout test and fix it',
      'Review page throws when there are no comments',
      'Emails are sent twice',
      'Dropdown renders behind the modal',
      '创建订单失败',
      '保存之后数据没更新',
      'The date picker shows yesterday for users in Tokyo',
      'Fix the commit hook so that it handles spaces in paths',
      'CI is red since this morning',
      'Search should ignore case but it does not',
      '登录后页面白屏',
      '修复分页参数错误',
      '点击提交按钮没反应',
      '为什么上传图片会失败？',
      '分析一下这个报错并修复',
    ],
    refactor: [
      'Pull the retry logic out into its own module',
      'Rename getUser to fetchUser',
      'This file is a mess, break it up',
      'Get rid of the unused helpers',
      'Convert the class components to hooks',
      'Make the parser more readable',
      'Merge the two date helpers',
      'Clean up the error handling in the importer',
      '重构订单服务',
      '把这个大函数拆成几个小函数',
      '优化代码结构',
    ],
    performance: [
      'The dashboard takes 12 seconds to load',
      'Make the build faster',
      'Reduce the memory use of the importer',
      'Search is really slow with many rows',
      'Get rid of the N+1 queries in the feed',
      'Optimise the thumbnail loop',
      '首页加载太慢了',
      '优化查询性能',
    ],
    research: [
      'How does the scheduler pick the next job?',
      'Should we use Postgres or SQLite for this?',
      'Explain the build pipeline',
      'What would it take to support Windows?',
      'Find out where we parse dates',
      'Look into the crash, but don’t change any code',
      'What are the pros and cons of moving to pnpm?',
      'Compare Vite and webpack for us',
      '调研一下消息队列的选型',
      '这个模块是怎么工作的？',
      '解释一下缓存是如何实现的',
    ],
    review: [
      'Please review my changes',
      'Audit the upload handler for security holes',
      'Can you look over this PR?',
      'Are there any bugs in the tokenizer?',
      'Do a security review of the API',
      '帮我审查一下这段代码',
      '看看这个改动有没有问题',
    ],
    'git-action': [
      'Commit this and push',
      'Rebase onto main',
      'Undo my last commit',
      'Delete the merged branches',
      'Squash the last three commits',
      'Fix the merge conflicts',
      'Open a PR',
      'I committed to the wrong branch, move it to feature/login',
      'Tag v2.1.0',
      '提交代码并推送到远程',
      '把 dev 分支合并到 main',
      '回滚到上一个版本',
    ],
  },
  size: {
    S: ['Fix a typo in the footer', 'Add a --quiet flag', 'Fix the rounding in cart.py', '把按钮颜色改成蓝色'],
    M: ['Add CSV export', 'The upload sometimes fails in upload.py', '实现头像上传'],
    L: ['Build a notification system', 'Add tracing across all services', '开发一个权限管理系统'],
    XL: ['Split the monolith into microservices', 'Rewrite the whole app in Rust', '重构整个项目'],
  },
  domain: {
    frontend: ['Center the modal', '调整首页布局'],
    backend: ['Add an endpoint for orders', '给查询加索引'],
    fullstack: ['Add a settings page and its API'],
    infra: ['Cache the layers of the Docker build in CI', '写一个部署脚本'],
  },
  risk: {
    high: ['Add password reset', 'Drop the legacy column', 'Force push this branch', '接入微信支付'],
    medium: ['Upgrade React', 'Cache the price list'],
    low: ['Fix a typo on the login page', 'Show the author of each post', 'Explain how payments work', 'Commit this'],
  },
}

for (const [axis, groups] of Object.entries(EXPECTED)) {
  test(`the ${axis} of ordinary requests`, () => {
    const wrong = Object.entries(groups).flatMap(([expected, requests]) =>
      requests.flatMap((request) => {
        const { [axis]: got, reasons } = classify(request, PROJECT)
        return got === expected ? [] : `${request} -> ${got} (${reasons[axis]}), not ${expected}`
      }),
    )
    assert.is(wrong.join('\n'), '')
  })
}

test('the project decides what the words leave open', () => {
  const mentioning = ['a', 'b', 'c', 'd', 'e', 'f', 'g'].map((name) => `src/${name}.ts`)
  assert.is(classify('Rename getUser to fetchUser', { ...PROJECT, mentioning }).size, 'L')
  assert.is(classify('Rename getUser to fetchUser', { ...PROJECT, mentioning: ['src/a.ts'] }).size, 'S')
  assert.is(classify('Fix the expiry in token.ts', { ...PROJECT, named: ['src/auth/token.ts'] }).risk, 'high')
  assert.is(classify('Add sorting', { ...PROJECT, stack: ['react'], sides: ['frontend'] }).domain, 'frontend')
})

test('an override holds, and the other labels follow it', () => {
  const { type, risk, reasons } = classify('Add password reset', PROJECT, { type: 'research' })
  assert.equal([type, reasons.type, risk], ['research', 'chosen by hand', 'low'])
})

test.run()
