import { execFileSync } from 'node:child_process'
import { cpSync, readdirSync, statSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { CLI } from '../support/cli.js'
import { gitRepository } from '../support/sandbox.js'

test('bytecode that was made under other flags of V8 is made again, once, although a check sets flags too', () => {
  const [{ root }, checkout] = [gitRepository({ 'README.md': '# Kiln\n' }), path.resolve(CLI, '../../..')]
  for (const file of ['package.json', 'dist/cli', 'dist/bundle.cjs'])
    cpSync(path.join(checkout, file), path.join(root, file), { recursive: true })
  symlinkSync(path.join(checkout, 'node_modules'), path.join(root, 'node_modules'), 'junction')
  const bytecodeAfter = (...flags) => {
    execFileSync(process.execPath, [...flags, 'dist/cli/main.js', 'check', 'README.md'], { cwd: root })
    const name = readdirSync(path.join(root, 'dist')).find((file) => file.endsWith('.bin'))
    return statSync(path.join(root, 'dist', name)).mtimeMs
  }
  const [first, second, third] = [bytecodeAfter('--no-opt'), bytecodeAfter(), bytecodeAfter()]
  expect(second).toBeGreaterThan(first)
  expect(third).toBe(second)
})
