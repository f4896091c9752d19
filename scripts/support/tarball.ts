import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { packageRoot } from '../../src/package-root.ts'

/** Packs the built package into `folder` and returns the tarball's path. */
export async function packTarball(folder: string): Promise<string> {
  const pack = ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder]
  const { stdout } = await execa('npm', pack, { cwd: packageRoot })
  return join(folder, stdout.trim())
}

/** The package as published, unpacked in `folder`. It borrows the checkout's dependencies to spare a native build. */
export async function unpackTarball(folder: string): Promise<string> {
  await execa('tar', ['-xzf', await packTarball(folder), '-C', folder])
  const unpacked = join(folder, 'package')
  symlinkSync(join(packageRoot, 'node_modules'), join(unpacked, 'node_modules'))
  return unpacked
}
