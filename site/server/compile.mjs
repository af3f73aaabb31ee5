// Run in the work folder, with the base path as its argument. Astro's own binary refuses Node 20, and its API does not.
import { build } from 'astro'

await build({ root: process.cwd(), base: process.argv[2], logLevel: 'error' })
