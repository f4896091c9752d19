import type { VNode } from 'preact'
import { Await } from '../await.tsx'
import { useData } from '../data.ts'
import { InsightsReport } from './report.tsx'

export const InsightsView = (): VNode => (
  <Await of={useData('insights')} doing="Mapping the code">
    {(insights) => <InsightsReport insights={insights} />}
  </Await>
)
