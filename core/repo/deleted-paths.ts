import type { Git } from './git.js'

/**
 * Every path that a commit behind these tips deleted or renamed. It costs a fraction of the commit log, so it tells
 * cheaply whether that is worth reading. A clone that lacks trees gives as many as git got to.
 */
export async function deletedPaths(git: Git, tips: readonly string[]): Promise<string[]> {
  const flags = ['-z', '--format=', '--name-only', '--diff-filter=D', '--no-renames', '--diff-merges=first-parent']
  const { stdout } = await git.run(['log', ...flags, '--no-notes', ...tips, '--'])
  return [...new Set(stdout.toString().split('\0'))].filter((path) => path !== '')
}
