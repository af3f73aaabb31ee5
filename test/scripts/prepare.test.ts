import { execSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { readPackageFile } from '../../core/package-files.js'
import { plainFolder } from '../support/sandbox.js'

test('prepare installs the build tools under the settings of a global install, and prints nothing', () => {
  const checkout = plainFolder({
    'package.json': JSON.stringify({ name: 'checkout', devDependencies: { esbuild: 'file:tool' } }),
    'tool/package.json': JSON.stringify({ name: 'esbuild', version: '1.0.0' }),
    'tool/index.js': 'require("node:fs").writeFileSync("built", "yes")',
    'scripts/prepare.mjs': readPackageFile('scripts/prepare.mjs'),
    'scripts/build.mjs': 'import "esbuild"',
  })
  const run = (command, settings = {}) =>
    execSync(command, {
      cwd: checkout.root,
      env: { ...process.env, npm_config_offline: 'true', ...settings },
      encoding: 'utf8',
      stdio: 'pipe',
    })
  run('npm install --package-lock-only --no-audit')

  const handedDown = { npm_config_global: 'true', npm_config_omit: 'dev', npm_config_dry_run: 'true' }
  expect(run('node scripts/prepare.mjs', handedDown)).toBe('')
  expect(checkout.read('built')).toBe('yes')
})
