import type { VNode } from 'preact'
import type { ChangedSymbol, ChangeReport, TestAdvice } from '../../../codemap/changes/report.ts'
import { plural } from '../../../text.ts'
import { Await } from '../await.tsx'
import { useData } from '../data.ts'
import { Badge, Capped, PlaceRow, Section } from '../parts.tsx'

/** What the change reaches, and the tests to run for it. */
export const Impact = ({ scope }: { scope?: string }): VNode => (
  <aside class="pane narrow" aria-label="Callers and tests">
    <Await of={useData('impact', { scope })} doing="Following the calls">
      {({ report }) => report && <Report {...report} />}
    </Await>
  </aside>
)

function Report({ symbols, tests, services, notChecked }: ChangeReport): VNode {
  const own = symbols.filter(({ inTests }) => !inTests).sort((a, b) => b.callers.length - a.callers.length)
  return (
    <>
      <Section title="Changed definitions" count={own.length}>
        <Capped items={own} most={3}>
          {(symbol) => <Changed key={symbol.id} symbol={symbol} />}
        </Capped>
      </Section>
      <Tests {...tests} />
      {services.length + notChecked.length > 0 && (
        <Section title="Services" count={services.length}>
          {services.map(({ name, reason, chain }) => (
            <div key={name} class="row">
              <span class="grow">{chain.join(' → ') || name}</span>
              <Badge word={reason} />
            </div>
          ))}
          {notChecked.map((reason) => (
            <p key={reason} class="note">
              Not checked: {reason}
            </p>
          ))}
        </Section>
      )}
    </>
  )
}

const Tests = ({ selected, fullSuite, commands, withoutCommand }: TestAdvice): VNode => (
  <Section title="Tests to run" count={fullSuite.length > 0 ? undefined : selected.length}>
    {fullSuite.length > 0 && (
      <p class="note">
        The whole suite: {fullSuite[0]}
        {fullSuite.length > 1 && `, and ${plural(fullSuite.length - 1, 'more reason')}`}.
      </p>
    )}
    <Capped items={commands} most={3}>
      {({ shown }) => (
        <div class="command">
          <code>{shown}</code>
          <button type="button" onClick={() => navigator.clipboard.writeText(shown)}>
            Copy
          </button>
        </div>
      )}
    </Capped>
    {withoutCommand.length > 0 && <p class="note">No runner was found for {plural(withoutCommand.length, 'file')}.</p>}
    <Capped items={selected} most={4}>
      {(test) => <PlaceRow place={test} />}
    </Capped>
  </Section>
)

const Changed = ({ symbol }: { symbol: ChangedSymbol }): VNode => (
  <>
    <PlaceRow place={symbol} note={plural(symbol.callers.length, 'caller')} plain={symbol.change === 'deleted'}>
      {symbol.callable && symbol.tested === 'no' && <Badge word="untested" />}
      {symbol.change !== 'changed' && <Badge word={symbol.change} />}
    </PlaceRow>
    <div class="nested">
      <Capped items={symbol.callers} most={2}>
        {(caller) => (
          <PlaceRow place={caller} note={caller.evidence === 'ambiguous' ? 'may mean another' : undefined} />
        )}
      </Capped>
    </div>
  </>
)
