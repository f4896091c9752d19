type Layer = Record<string, unknown>

const isLayer = (value: unknown): value is Layer => typeof value === 'object' && value !== null && !Array.isArray(value)

/** Objects merge key by key; any other value of `over` replaces the one below. */
export function merge<Value extends Layer>(under: Value, over: Value): Value {
  const merged = Object.entries(over).map(([key, value]) => {
    const below = under[key]
    return [key, isLayer(below) && isLayer(value) ? merge(below, value) : value]
  })
  return { ...under, ...Object.fromEntries(merged) }
}

/** What is left of `layer` once `over` has had its say. Lists stay, since Claude Code joins them. */
export function notSetBy<Value extends Layer>(layer: Value, over: Layer): Value {
  const left = Object.entries(layer).flatMap(([key, value]) => {
    const above = over[key]
    if (isLayer(value) && isLayer(above)) return [[key, notSetBy(value, above)]]
    return above === undefined || Array.isArray(value) ? [[key, value]] : []
  })
  return Object.fromEntries(left)
}
