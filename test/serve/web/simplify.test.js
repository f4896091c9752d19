import fc from 'fast-check'
import * as assert from 'uvu/assert'
import { simplify, sumArrows } from '../../../src/serve/web/architecture/simplify.ts'
import { createSuite } from '../../support/suite.js'

const test = createSuite('simplified diagrams')

test('any graph becomes a small one that accounts for every box and keeps the changed and pinned ones', () => {
  const id = fc.nat(79).map(String)
  const property = fc.property(
    fc.array(fc.tuple(id, id), { maxLength: 3000, size: 'max' }),
    id,
    id,
    (pairs, pinned, changed) => {
      const all = Array.from({ length: 80 }, (_, at) => ({ id: String(at), changed: String(at) === changed }))
      const { boxes, arrows, folded, notes } = simplify(all, sumArrows(pairs), pinned)
      const drawn = new Set(boxes.map((box) => box.id))
      assert.equal([boxes.length, folded.length], [18, 62])
      assert.ok(drawn.has(pinned) && drawn.has(changed))
      assert.ok(arrows.every(({ from, to }) => drawn.has(from) && drawn.has(to)))
      assert.ok(arrows.filter(({ minor }) => !minor).length <= 18)
      assert.match(notes[0], /^62 /)
    },
  )
  fc.assert(property, { seed: 1, numRuns: 40 })
})

test.run()
