import { once } from '../../memo.js'
import { mayBeLiving } from '../living.js'
import type { SharingReader } from '../shared-models.js'
import { anchorsIn, hasAnchor } from './anchors.js'
import { citationsIn, type Citation } from './extract.js'
import { referenceOf } from './reference.js'

/** The citations of a document that may be living, less the links to its own headings that work. */
export const citationsReader: SharingReader<readonly Citation[]> = {
  id: 'citations',
  wants: (file) => mayBeLiving(file) && /`|\]\(|\]:|href=|src=|~~~/.test(file.roughText()),
  takesFromPath: () => '',
  read(document) {
    const anchors = once(() => anchorsIn(document))
    const citations = citationsIn(document).filter((citation) => {
      if (!citation.text.startsWith('#')) return true
      const reference = referenceOf(citation)
      return (
        reference.kind === 'link' && reference.part?.kind === 'heading' && !hasAnchor(anchors(), reference.part.name)
      )
    })
    return citations.length > 0 ? citations : undefined
  },
}
