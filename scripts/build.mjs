// Builds dist/. `--no-types` skips the declarations, which take most of the time.
import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, readdirSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { compileValidators } from './validators.mjs'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))
const { resolve } = createRequire(import.meta.url)
const withTypes = !process.argv.includes('--no-types')

for (const folder of existsSync('dist') ? readdirSync('dist') : []) {
  if (withTypes || folder !== 'types') rmSync(`dist/${folder}`, { recursive: true })
}
await compileValidators('schemas', 'dist/validators')

/** @type {import('esbuild').BuildOptions} */
const shared = { bundle: true, splitting: true, format: 'esm', platform: 'node', target: 'node20.19', outbase: '.' }

const rules = readdirSync('rules')
  .map((folder) => `rules/${folder}/index.ts`)
  .filter((file) => existsSync(file))

await Promise.all([
  // The CLI carries its small dependencies with it: one file loads far faster than hundreds.
  build({
    ...shared,
    entryPoints: ['cli/main.ts'],
    outdir: 'dist',
    chunkNames: 'cli/[name]-[hash]',
    external: ['ajv', 'astro', 'pagefind', 'satteri'],
    // Bundled as CommonJS, a package has no named exports for `import()`. This build of yaml is the same code as ESM.
    alias: { yaml: join(dirname(resolve('yaml/package.json')), 'browser/index.js') },
    // write-file-atomic hashes this into its temporary names, and ESM lacks it.
    define: { __filename: 'import.meta.url' },
    banner: {
      js: "import{createRequire as bundleRequire}from'node:module';const require=bundleRequire(import.meta.url);",
    },
    minifySyntax: true,
    minifyWhitespace: true,
    legalComments: 'eof',
  }),
  build({
    ...shared,
    entryPoints: ['api/index.ts', 'api/preset.ts', 'api/preset-strict.ts', ...rules],
    outdir: 'dist',
    chunkNames: 'api/[name]-[hash]',
    packages: 'external',
  }),
])
chmodSync('dist/cli/main.js', 0o755)

if (withTypes) {
  const tsc = resolve('typescript/bin/tsc')
  execFileSync(process.execPath, [tsc, '-p', 'tsconfig.types.json'], { stdio: 'inherit' })
}
