import { isTable } from '../../collections.ts'

type Layer = Record<string, unknown>

/** Objects merge key by key; any other value of `over` replaces the one below. */
export function merge<Value extends Layer>(under: Value, over: Value): Value {
  const merged = Object.entries(over).map(([key, value]) => {
    const below = under[key]
    return [key, isTable(below) && isTable(value) ? merge(below, value) : value]
  })
  return { ...under, ...Object.fromEntries(merged) }
}

/** What is left of `layer` once `over` has had its say. Lists stay, since Claude Code joins them. */
export function notSetBy<Value extends Layer>(layer: Value, over: Layer): Value {
  const left = Object.entries(layer).flatMap(([key, value]) => {
    const above = over[key]
    if (isTable(value) && isTable(above)) return [[key, notSetBy(value, above)]]
    return above === undefined || Array.isArray(value) ? [[key, value]] : []
  })
  return Object.fromEntries(left)
}
