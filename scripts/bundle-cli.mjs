// The CLI carries its small dependencies with it, as one script with its bytecode: that starts far faster than modules.
import { spawnSync } from 'node:child_process'
import { chmodSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { build } from 'esbuild'

const { resolve } = createRequire(import.meta.url)
const BUNDLE = 'dist/cli/bundle.cjs'

/** @type {import('esbuild').BuildOptions} */
const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  // Bundled as CommonJS, a package has no named exports for `import()`. This build of yaml is the same code as ESM.
  alias: { yaml: join(dirname(resolve('yaml/package.json')), 'browser/index.js') },
  minifySyntax: !process.env.STILLTRUE_DEBUG,
  minifyWhitespace: !process.env.STILLTRUE_DEBUG,
  legalComments: 'eof',
}

/** Large, and needed by few runs. */
const LEFT_OUT = ['ajv', 'diff']

/**
 * The native parser's JavaScript is bundled. The module that finds its binary has to stay in its own package.
 * @type {import('esbuild').Plugin}
 */
const nativeParser = {
  name: 'native parser',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\.\/index\.js$/ }, ({ importer }) =>
      /satteri.dist.binding\.js$/.test(importer) ? { path: 'binary', namespace: 'satteri' } : undefined,
    )
    bundler.onResolve({ filter: /./, namespace: 'satteri' }, () => ({ external: true }))
    bundler.onLoad({ filter: /./, namespace: 'satteri' }, () => ({
      contents: "module.exports = require(require.resolve('satteri').replace(/dist.index\\.js$/, 'index.js'))",
    }))
  },
}

export async function bundleCli() {
  await Promise.all([
    build({ entryPoints: ['cli/launch.ts'], outfile: 'dist/cli/main.js', format: 'esm', target: 'node16' }),
    build({
      ...shared,
      entryPoints: ['cli/main.ts'],
      outfile: BUNDLE,
      format: 'cjs',
      external: [...LEFT_OUT, './commands/site.js'],
      plugins: [nativeParser],
      supported: { 'dynamic-import': false },
      define: { 'import.meta.url': 'moduleUrl' },
      banner: { js: '(function (require, moduleUrl) {' },
      footer: { js: '})' },
    }),
    build({
      ...shared,
      entryPoints: ['cli/main.ts'],
      outfile: 'dist/cli/with-site.js',
      format: 'esm',
      external: [...LEFT_OUT, 'astro', 'pagefind', 'satteri'],
      banner: {
        js: "import{createRequire as bundleRequire}from'node:module';const require=bundleRequire(import.meta.url);",
      },
    }),
  ])
  chmodSync('dist/cli/main.js', 0o755)
  compileBundle()
}

function compileBundle() {
  // esbuild escapes other characters in strings, but not in regular expressions. ASCII is read without being decoded.
  const source = readFileSync(BUNDLE, 'utf8').replace(
    /[^\0-\x7f]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
  writeFileSync(BUNDLE, source)
  // Without git there is no bytecode, and the CLI only starts more slowly.
  spawnSync(process.execPath, ['scripts/bytecode.mjs'], { stdio: 'ignore', timeout: 60_000 })
}
