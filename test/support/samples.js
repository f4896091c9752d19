// Put together at run time, so that this repository holds nothing token-shaped.
export const TOKEN = ['ghp', 'Zq81mVx0TbK4nWc7RdY2sLh9FgJ3pAe6UoXi'].join('_')
export const OTHER_TOKEN = ['ghp', 'Hn5cW2yQ8rTk1BvM7zLd4XsG9fJ0aPe3UwCo'].join('_')

/** File contents that earn each verdict. */
export const FAULTY = `export const token = '${TOKEN}'\n`
export const DOUBTFUL = `export const password = '${['Xk9', 'mQ2v', 'Lp8z', 'Rt5wN4'].join('')}'\n`

export const numbered = (count, word = 'line') => Array.from({ length: count }, (_, i) => `${word} ${i}\n`).join('')
