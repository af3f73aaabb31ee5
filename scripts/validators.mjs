import { mkdirSync, readFileSync, readdirSync } from 'node:fs'
import { Ajv } from 'ajv'
import standalone from 'ajv/dist/standalone/index.js'
import { build } from 'esbuild'

/** The Report is only ever written, so nothing needs its validator at run time. */
const OUTPUT_ONLY = ['report']

/**
 * Compiles each `NAME.schema.json` to a module, imported as `#validators/NAME`, so that no run pays for ajv's compiler.
 * @param {string} schemaFolder
 * @param {string} outFolder
 */
export async function compileValidators(schemaFolder, outFolder) {
  mkdirSync(outFolder, { recursive: true })
  for (const file of readdirSync(schemaFolder)) {
    const name = /^(.+)\.schema\.json$/.exec(file)?.[1]
    if (!name || OUTPUT_ONLY.includes(name)) continue
    const ajv = new Ajv({
      allErrors: true,
      verbose: true,
      allowUnionTypes: true,
      strictTuples: false,
      code: { source: true, esm: true },
    })
    const validate = ajv.compile(JSON.parse(readFileSync(`${schemaFolder}/${file}`, 'utf8')))
    await build({
      stdin: { contents: standalone.default(ajv, validate), resolveDir: '.' },
      bundle: true,
      format: 'esm',
      outfile: `${outFolder}/${name}.js`,
    })
  }
}
