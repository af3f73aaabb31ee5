#!/usr/bin/env node
// The installed command. It imports nothing, since each import costs a hook about a millisecond.
const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)

if (major < 20 || major === 21 || minor < ({ 20: 19, 22: 12 }[major] ?? 0)) {
  console.error(`stilltrue: needs Node 20.19, or 22.12 and later, and this is ${process.version}.`)
  process.exitCode = 2
} else if (process.argv.slice(2, 4).includes('site')) {
  // Astro needs real ES modules.
  await import(new URL('with-site.js', import.meta.url).href)
} else {
  const { readFileSync, existsSync } = process.getBuiltinModule('node:fs')
  const { Script } = process.getBuiltinModule('node:vm')
  const filename = process.getBuiltinModule('node:url').fileURLToPath(new URL('bundle.cjs', import.meta.url))
  // The build leaves V8's bytecode for the Node that ran it. Any other compiles the source.
  const bytecode = `${filename}.${process.version}-${process.platform}-${process.arch}.bin`
  const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined
  const run = new Script(readFileSync(filename, 'latin1'), { filename, cachedData }).runInThisContext() as Bundle
  run(process.getBuiltinModule('node:module').createRequire(filename), import.meta.url)
}

type Bundle = (require: NodeJS.Require, moduleUrl: string) => void

export {}
