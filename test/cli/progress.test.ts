import { expect, onTestFinished, test, vi } from 'vitest'
import { withProgress } from '../../cli/progress.js'

async function shownAfter(milliseconds: number, isTTY: boolean) {
  vi.useFakeTimers()
  vi.stubEnv('TERM', 'xterm')
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs())
  let shown = ''
  const write = (text: string) => Boolean((shown += text))
  await withProgress(
    async (onProgress) => {
      onProgress?.(3, 8)
      vi.advanceTimersByTime(milliseconds)
    },
    { isTTY, write },
  )
  return shown
}

test('a long run on a terminal shows progress, and then clears it', async () => {
  const shown = await shownAfter(2000, true)
  expect(shown).toContain('3 of 8 steps (2 s)')
  expect(shown.endsWith('\r\u001b[K')).toBe(true)
})

test('a short run and a pipe show nothing', async () => {
  expect([await shownAfter(300, true), await shownAfter(2000, false)]).toEqual(['', ''])
})
