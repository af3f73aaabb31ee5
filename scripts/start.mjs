// Builds the demo, which the package does not ship, and starts it.
import { build } from 'esbuild'

await build({
  entryPoints: ['demo/start.ts'],
  outfile: 'dist/demo/start.js',
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
})
await import(new URL('../dist/demo/start.js', import.meta.url).href)
