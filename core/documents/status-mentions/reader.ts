import { endOf, startOf, visit } from '../../markdown/tree.js'
import { hasStateWord } from '../adr/state.js'
import { mayBeLiving } from '../living.js'
import type { Reader } from '../reader.js'
import { inProse, inRows, type StatusMention } from './mentions.js'

export const statusMentionsReader: Reader<readonly StatusMention[]> = {
  id: 'status-mentions',
  wants: (file) =>
    [file.path, file.roughText()].some((text) => /\badr|decisions[/.]/i.test(text)) &&
    mayBeLiving(file) &&
    hasStateWord(file.text()),
  read(document) {
    const mentions: StatusMention[][] = []
    visit(document.tree.children, (node) => {
      if (node.type === 'table') mentions.push(inRows(document, node))
      if (!['paragraph', 'heading', 'tableCell'].includes(node.type)) return true
      mentions.push(inProse(document, startOf(node), endOf(node)))
      return false
    })
    const all = mentions.flat()
    return all.length > 0 ? all : undefined
  },
}
