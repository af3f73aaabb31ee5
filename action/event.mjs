// What the event that started the workflow says about the change.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { ActionError } from './inputs.mjs'

/**
 * @typedef {{ body?: string | null, base: { ref: string, sha: string }, head: { sha: string } }} PullRequest
 * @typedef {{ pull_request?: PullRequest, merge_group?: { base_sha: string } }} WorkflowEvent
 */

/** @returns {WorkflowEvent} */
export function readEvent() {
  const file = process.env.GITHUB_EVENT_PATH
  try {
    return file ? JSON.parse(readFileSync(file, 'utf8')) : {}
  } catch {
    throw new ActionError(`The event in ${file} could not be read.`)
  }
}

/**
 * What a pull request or a merge queue entry is held against. Undefined for any other event.
 * @param {WorkflowEvent} event
 */
export function baseOf({ pull_request: pullRequest, merge_group: group }) {
  if (!pullRequest) return group?.base_sha
  // This event checks out the base by default, which would pass whatever the pull request does.
  if (process.env.GITHUB_EVENT_NAME === 'pull_request_target' && !isCheckedOut(pullRequest.head.sha)) {
    throw new ActionError('The checkout does not hold the pull request. Run this on the pull_request event.')
  }
  // The event's own commit can lag behind the one that was merged in, and would lay others' changes at this door.
  const branch = `refs/remotes/origin/${pullRequest.base.ref}`
  return git('rev-parse', '-q', '--verify', branch).status === 0 ? branch : pullRequest.base.sha
}

export function isShallow() {
  return git('rev-parse', '--is-shallow-repository').stdout?.trim() === 'true'
}

/** @param {string} commit */
function isCheckedOut(commit) {
  return git('merge-base', '--is-ancestor', commit, 'HEAD').status === 0
}

/** @param {string[]} args */
function git(...args) {
  return spawnSync('git', args, { encoding: 'utf8' })
}
