import fs from 'node:fs'
import path from 'node:path'
import { chromium, type Browser, type BrowserContextOptions } from 'playwright-core'
import { afterAll, describe, expect, onTestFinished } from 'vitest'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe']
const ON_A_MAC = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'
const HOW_TO_GET_ONE = 'Install Chromium (apt-get install chromium), or set STILLTRUE_BROWSER to the path of a Chrome.'

/** The browser talks to loopback only: no name resolves, and it calls home for nothing. */
const FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-domain-reliability',
  '--disable-sync',
  '--no-first-run',
  '--no-pings',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
]

const onPath = (process.env.PATH ?? '')
  .split(path.delimiter)
  .flatMap((folder) => NAMES.map((name) => path.join(folder, name)))
const executablePath = process.env.STILLTRUE_BROWSER || [...onPath, ON_A_MAC].find((file) => fs.existsSync(file))

let browser: Promise<Browser> | undefined

/** Tests that need a browser. Without one they are skipped with a note, except in CI, where that is a failure. */
export function describeInBrowser(name: string, tests: () => void) {
  if (!executablePath) {
    if (process.env.CI) throw new Error(`CI requires the browser tests, and no browser was found. ${HOW_TO_GET_ONE}`)
    process.stderr.write(`Skipped the browser tests of ${name}: no browser was found. ${HOW_TO_GET_ONE}\n`)
    return describe.skip(name, tests)
  }
  return describe(name, () => {
    afterAll(async () => {
      await (await browser)?.close()
      browser = undefined
    })
    tests()
  })
}

/** A page for one test, which fails if the page throws, opens a dialog or asks another host for anything. */
export async function openPage(url: string, options: BrowserContextOptions = {}) {
  const context = await (await (browser ??= chromium.launch({ executablePath, args: FLAGS }))).newContext(options)
  const page = await context.newPage()
  const faults: string[] = []
  page.setDefaultTimeout(60_000)
  page.on('pageerror', (error) => faults.push(`threw ${error.message}`))
  page.on('dialog', (dialog) => void dialog.dismiss().then(() => faults.push(`opened ${dialog.message()}`)))
  page.on('request', (request) => {
    if (!request.url().startsWith(`${new URL(url).origin}/`)) faults.push(`asked for ${request.url()}`)
  })
  onTestFinished(async () => {
    await context.close()
    expect(faults).toEqual([])
  })
  await page.goto(url)
  return page
}
