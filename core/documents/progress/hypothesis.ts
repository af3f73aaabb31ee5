import { hasFigure } from './figures.js'
import { isAgainstBaseline } from './labels.js'
import { PREDICTION_PARTS, type Entry, type PredictionPart } from './model.js'

export type Gap = PredictionPart | 'figure' | 'baseline' | 'bound'

const PERFORMANCE =
  /\b(latency|throughput|performance|p(50|75|90|95|99|999)|faster|slower|speed-?up|rps|qps|fps|rss|(wall|cpu|build|response|load|run|start-?up) ?time)\b|\d ?(ms|µs|req\/s|ops\/s)\b/i
const NAMES_BASELINE = /\b(baseline|against|versus|vs|compared (to|with)|(from|currently|today|than run) \S{0,2}\d)/i
const NAMES_BOUND =
  /([<≤≥±]|(?<![-=])>|\b(at (most|least)|(more|less|fewer|worse|slower|faster|higher|lower) than|within|under|below|above|over|beyond|past|up to|exceeds?|max(imum)?|budget|bound)\b)[^\d\n]{0,24}\d|\d[^\d\n]{0,12} (or (more|less|worse|better)|at (most|least))\b/i

/** What keeps an entry's prediction from being a whole hypothesis. */
export function gapsOf(entry: Entry): Gap[] {
  const gaps: Gap[] = PREDICTION_PARTS.filter((part) => !entry[part])
  if (!entry.expected) return gaps
  if (!hasFigure(entry.expected.text)) gaps.push('figure')
  // A slow machine may be the cause of a test that fails, so it is the prediction that makes it about performance.
  if (!PERFORMANCE.test(entry.expected.text)) return gaps
  const lines = PREDICTION_PARTS.map((part) => entry[part]?.text ?? '').join('\n')
  if (!entry.baseline && !NAMES_BASELINE.test(lines) && !isAgainstBaseline(lines)) gaps.push('baseline')
  if (!entry.bound && !NAMES_BOUND.test(`${lines}\n${entry.baseline?.text ?? ''}`)) gaps.push('bound')
  return gaps
}
