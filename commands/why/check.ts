import type { Project } from '../../core/workspace/project.js'
import { judgeChecks } from '../../core/claims/command/checks.js'
import { commandKind } from '../../core/claims/command/kind.js'
import { storyOf } from '../../core/claims/story.js'
import { hasAbsenceCue } from '../../core/documents/checks/claim.js'
import { describeExpectation } from '../../core/documents/checks/expectation.js'
import { outputOf, type CheckOutput } from '../../core/claims/command/verdict.js'
import { reportCheck, type CheckReport } from '../../core/workspace/report/checks.js'

/** All there is to tell about one check. */
export interface CheckStory extends CheckReport {
  readonly advice?: string
  readonly hasAbsenceCue: boolean
  /** How looser wording was read, whether or not the origin bore it out. */
  readonly guesses: readonly string[]
  /** Its command at the origin, if a path or range has been edited since. */
  readonly commandAtOrigin?: string
  readonly outputAtOrigin?: CheckOutput
  readonly outputNow?: CheckOutput
  /** Why it has no origin. */
  readonly noOrigin?: string
}

const SHOWN_LINES = 20

/** @param indexes of the checks among those of their document */
export async function checkStories(project: Project, path: string, indexes: readonly number[]): Promise<CheckStory[]> {
  const { git } = project.repository
  const stories = (await judgeChecks(project, path, { indexes, runner: project.request.runner })).map(
    async (judged): Promise<CheckStory> => {
      const { check, verdict } = judged
      const story = await storyOf(project, commandKind, path, judged.index)
      const origin = await story.verdict.origins.origin()
      const [before, { printed }] = [await origin?.seen(), story.now]
      const lack = !git
        ? 'there is no git'
        : git.isShallow
          ? 'it is uncommitted or older than this shallow clone'
          : 'it is not committed'
      return {
        ...reportCheck(path, judged),
        origin: origin?.commit,
        advice: verdict.advice,
        hasAbsenceCue: hasAbsenceCue(check.claim),
        guesses: check.guesses.map(describeExpectation),
        commandAtOrigin: origin?.claim.command === check.command ? undefined : origin?.claim.command,
        outputAtOrigin: before?.printed && outputOf(before.printed, SHOWN_LINES),
        outputNow: printed ? outputOf(printed, SHOWN_LINES) : verdict.now,
        noOrigin: origin ? undefined : lack,
      }
    },
  )
  return Promise.all(stories)
}
