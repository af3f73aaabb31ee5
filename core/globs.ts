import picomatch from 'picomatch'
import { memo } from './memo.js'

const matchers = new WeakMap<readonly string[], (path: string) => boolean>()

/** Whether a config's globs cover a path. A glob also covers what lies below it, and `!glob` takes paths back out. */
export function matchesAny(globs: readonly string[], path: string): boolean {
  return globs.length > 0 && memo(matchers, globs, () => matcherOf(globs))(path)
}

function matcherOf(globs: readonly string[]): (path: string) => boolean {
  const expand = (glob: string): string[] => {
    const bare = glob.normalize().replace(/^!?(\.?\/)?|\/$/g, '') || '**'
    return [bare, `${bare}/**`]
  }
  const wanted = globs.filter((glob) => !glob.startsWith('!')).flatMap(expand)
  const ignore = globs.filter((glob) => glob.startsWith('!')).flatMap(expand)
  const matches = picomatch(wanted, { dot: true, ignore, windows: false })
  return (path) => matches(path.normalize())
}
