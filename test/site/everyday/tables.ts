import { expect, test } from 'vitest'
import { openPage, texts } from '../../support/browser.js'
import type { Depot } from '../depot.js'

export function tableTests(site: Depot) {
  test('ranks every document with a finding above those without, and calls none fresh that was not looked at', async () => {
    const page = await openPage(`${site.url}documents/`)
    const states = await texts(page, 'tbody td:nth-child(2)')
    expect((await texts(page, 'tbody .path')).map((path, index) => `${path} ${states[index]}`)).toEqual([
      'README.md broken',
      'docs/doors.md broken',
      'docs/DECISIONS.md has errors',
      'docs/deploy.md changed',
      'docs/NIGHT-SPEC.md has warnings',
      'PROGRESS.md nothing judged',
      'docs/loading.md nothing judged',
      'docs/guide.md fresh',
      'docs/shelves.md fresh',
      'docs/vans.md fresh',
    ])
    expect(await texts(page, 'tr[data-key="docs/guide.md"] .backing')).toEqual(['1 of 33 passages'])
  })

  test('counts each option under the other filters', async () => {
    const page = await openPage(`${site.url}checks/?state=to-mend&type=check`)
    const options = (name: string) => page.locator(`#st-filter-${name} option`).allTextContents()
    expect(await options('folder')).toEqual(['All', 'docs/ (3)'])
    await page.getByLabel('Text').fill('deploy.md')
    expect(await options('state')).toEqual(expect.arrayContaining(['to mend (2)', 'broken (0)', 'holds (1)']))
    expect(await options('folder')).toEqual(['All', 'docs/ (2)'])
  })

  test('brings the table back with the address', async () => {
    const page = await openPage(`${site.url}checks/`)
    await page.getByRole('link', { name: 'Skip to the content' }).press('Enter')
    await page.waitForURL('**/#st-main')
    await page.getByLabel('State').selectOption('changed')
    await page.getByText('Showing 2 of').waitFor()
    await goBack(page)
    await page.getByText('Showing the first 200').waitFor()
    expect(await page.getByLabel('State').inputValue()).toBe('')
  })

  test('keeps rows that were opened with “Show more” after Back', async () => {
    const page = await openPage(`${site.url}checks/`)
    await page.getByRole('button', { name: 'Show more' }).click()
    const last = page.locator('a', { hasText: 'docs/vans.md:224' })
    await last.click()
    await page.locator('article').waitFor()
    await goBack(page)
    await page.getByText('Showing all').waitFor()
    expect(await last.isVisible()).toBe(true)
  })

  test('filters decisions by their forces, below what replaced what', async () => {
    const page = await openPage(`${site.url}adrs/`)
    const top = async (selector: string) => (await page.locator(selector).boundingBox())?.y ?? NaN
    expect(await top('.succession')).toBeLessThan(await top('.filters'))
    await page.getByLabel('Forces').selectOption('missing')
    expect(await texts(page, 'tbody tr:visible .path')).toEqual(['Route by hand'])
  })

  test('shows a hypothesis that stands in for a prediction', async () => {
    const page = await openPage(`${site.url}logs/`)
    expect(await texts(page, 'td[data-label=Expected]')).toEqual(['Only a hypothesis: Boxes waste the room.'])
  })
}

/** The call has to return before the page goes. */
function goBack(page) {
  return page.evaluate(() => void setTimeout(() => history.back()))
}
