import { counted } from '../core/wording.js'

const QUIET_MS = 700
const REDRAW_MS = 100
const CLEAR_LINE = '\r\u001b[K'

type OnProgress = (done: number, total: number) => void

/** Shows a line on a terminal once the work has taken a while, and takes it away again. */
export async function withProgress<Result>(
  work: (onProgress?: OnProgress) => Promise<Result>,
  stream: Pick<NodeJS.WriteStream, 'isTTY' | 'write'> = process.stderr,
): Promise<Result> {
  if (!stream.isTTY || process.env.TERM === 'dumb') return work()
  const start = Date.now()
  let state = 'Reading documents'
  let drawnAt: number | undefined
  const draw = (): void => {
    const now = Date.now()
    if (now - start < QUIET_MS || now - (drawnAt ?? 0) < REDRAW_MS) return
    drawnAt = now
    stream.write(`${CLEAR_LINE}${state} (${Math.round((now - start) / 1000)} s)`)
  }
  const timer = setInterval(draw, REDRAW_MS).unref()
  try {
    return await work((done, total) => {
      state = `Checking: ${done} of ${counted(total, 'step')}`
      // Busy work can keep the timer waiting.
      draw()
    })
  } finally {
    clearInterval(timer)
    if (drawnAt !== undefined) stream.write(CLEAR_LINE)
  }
}
