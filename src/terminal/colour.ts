import { $ } from 'kleur/colors'

export { bold, cyan, dim, green, magenta, red, yellow } from 'kleur/colors'

// kleur lets FORCE_COLOR beat NO_COLOR; the user who asked for none wins here.
$.enabled = !process.env.NO_COLOR && (process.env.FORCE_COLOR ? process.env.FORCE_COLOR !== '0' : $.enabled)
