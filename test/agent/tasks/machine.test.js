import fc from 'fast-check'
import * as assert from 'uvu/assert'
import {
  advance,
  changeCourse,
  editLock,
  escalate,
  isGate,
  needsOf,
  passApproval,
  phaseIndex,
  phasesOf,
  strategyFor,
} from '../../../src/agent/tasks/machine.ts'
import { DOCUMENTS, STRATEGIES } from '../../../src/agent/tasks/strategies.ts'
import { AXES, GATE_STATES, GATES, SIZES } from '../../../src/agent/tasks/task.ts'
import { createSuite } from '../../support/suite.js'

const test = createSuite('task machine')
const one = (values) => fc.constantFrom(...values)
const anyLabels = fc.record(Object.fromEntries(Object.entries(AXES).map(([axis, values]) => [axis, one(values)])))
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns: 1000 })

function begin(classification) {
  const strategy = strategyFor(classification)
  const [{ name: phase }] = phasesOf({ strategy, classification })
  const task = { classification, strategy, phase, status: 'in_progress', gates: {} }
  return { task, facts: { documents: [], approved: false, tree: 0 } }
}

const withTask = (change) => (world) => ({ ...world, task: change(world.task, world.facts) })
const withFacts = (change) => (world) => ({ ...world, facts: { ...world.facts, ...change(world.facts) } })
const write = (name) =>
  withFacts(({ documents, approved }) => ({
    documents: [...documents, name],
    approved: approved && name !== 'plan.md',
  }))
const gate = (name, state) =>
  withTask((task, { tree }) => ({ ...task, gates: { ...task.gates, [name]: { state, tree } } }))
const analyse = withTask((task) => ({ ...task, analysis: 'two models' }))
const approve = (world) =>
  world.facts.documents.includes('plan.md')
    ? withTask(passApproval)(withFacts(() => ({ approved: true }))(world))
    : world
const raise = ({ classification: { size, risk, ...rest } }, how) =>
  how === 'risk' ? { ...rest, size, risk: 'high' } : { ...rest, risk, size: SIZES[SIZES.indexOf(size) + 1] ?? size }
const allGates = (world) => GATES.reduce((next, name) => gate(name, 'passed')(next), world)

const anyEvent = fc.oneof(
  { weight: 8, arbitrary: fc.constant(withTask(advance)) },
  { weight: 3, arbitrary: one([analyse, approve, allGates]) },
  { weight: 2, arbitrary: one(DOCUMENTS).map(write) },
  fc.constant(withFacts(({ tree }) => ({ tree: tree + 1 }))),
  fc.tuple(one(GATES), one(GATE_STATES)).map((pair) => gate(...pair)),
  one(['size', 'risk']).map((how) => withTask((task, facts) => escalate(task, raise(task, how), facts))),
)
const anyEvents = fc.array(anyEvent, { maxLength: 60, size: 'max' })

/** Each world that the events lead to, up to the one where the task is done. */
function* worlds(labels, events) {
  let world = begin(labels)
  for (const event of events) {
    world = event(world)
    yield world
    if (world.task.status === 'done') return
  }
}

test('each class selects its strategy, and all ten are reachable', () => {
  const chosen = (type, size, risk = 'low') => strategyFor({ type, size, risk, domain: 'backend' })
  const selected = {
    'git-action': chosen('git-action', 'S', 'high'),
    'review-audit': chosen('review', 'XL'),
    'deep-research': chosen('research', 'L'),
    'optimize-measure': chosen('performance', 'S'),
    'refactor-safely': chosen('refactor', 'XL', 'high'),
    'direct-fix': chosen('bugfix', 'S'),
    'debug-investigate': chosen('bugfix', 'S', 'high'),
    'full-collaborate': chosen('feature', 'S', 'high'),
    'quick-implement': chosen('feature', 'S', 'medium'),
    'guided-develop': chosen('feature', 'M'),
  }
  assert.equal(Object.values(selected), Object.keys(selected))
  assert.equal(Object.keys(selected), Object.keys(STRATEGIES))
})

test('whatever happens, no edit precedes approval, and no task ends on a failed or stale gate', () => {
  const ended = new Set()
  check(anyLabels, anyEvents, (labels, events) => {
    for (const { task, facts } of worlds(labels, events)) {
      const needs = needsOf(task)
      assert.ok(phaseIndex(task) >= 0)
      if (needs.includes('approval') && !facts.approved) assert.ok(editLock(task, facts))
      if (task.status !== 'done') continue
      ended.add(task.strategy)
      if (needs.includes('approval')) assert.ok(facts.approved)
      for (const name of needs.filter(isGate)) {
        assert.is.not(task.gates[name].state, 'failed')
        if (name !== 'baseline') assert.is(task.gates[name].tree, facts.tree)
      }
    }
  })
  assert.is(ended.size, 10)
})

test('from any state, meeting the needs ends the task', () => {
  check(anyLabels, anyEvents, (labels, events) => {
    const reached = [begin(labels), ...worlds(labels, events)].at(-1)
    const steps = [...DOCUMENTS.map(write), analyse, approve, allGates, ...Array(10).fill(withTask(advance))]
    assert.is(steps.reduce((world, step) => step(world), reached).task.status, 'done')
  })
})

test('an escalation never drops a need, and risky or large work always needs approval', () => {
  check(anyLabels, one(Object.keys(STRATEGIES)), one(['size', 'risk']), (labels, strategy, how) => {
    const { task: selected, facts } = begin(labels)
    const forced = changeCourse(selected, { strategy, classification: labels }, facts)
    for (const task of [selected, forced]) {
      const after = needsOf(escalate(task, raise(task, how), facts))
      assert.ok(needsOf(task).every((need) => after.includes(need)))
    }
    const raised = escalate(selected, raise(selected, how), facts)
    const { type, size, risk } = raised.classification
    const weighty = risk === 'high' || (type !== 'git-action' && ['L', 'XL'].includes(size))
    if (weighty && !STRATEGIES[raised.strategy].readOnly) assert.ok(needsOf(raised).includes('approval'))
  })
})

test.run()
