// Builds the benchmark, which the package does not ship, and starts it.
import { build } from 'esbuild'

await build({
  entryPoints: ['bench/start.ts'],
  outfile: 'dist/bench/start.js',
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
})
await import(new URL('../dist/bench/start.js', import.meta.url).href)
