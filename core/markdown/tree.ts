import type { Nodes } from 'mdast'

/** A place in a document. Both count from 1, and columns are UTF-16 code units. */
export interface Point {
  readonly line: number
  readonly column: number
}

export const FIRST_POINT: Point = { line: 1, column: 1 }

export function pointOf(node: Nodes): Point {
  const start = node.position?.start ?? FIRST_POINT
  return { line: start.line, column: start.column }
}

export function endLineOf(node: Nodes): number {
  return node.position?.end.line ?? 1
}

export function startOf(node: Nodes): number {
  return node.position?.start.offset ?? 0
}

export function endOf(node: Nodes): number {
  return node.position?.end.offset ?? 0
}

export function childrenOf(node: Nodes): readonly Nodes[] {
  return 'children' in node ? node.children : []
}

/**
 * Visits nodes in document order. Returning `false` skips a node's children.
 * Recursion is safe: a document nested past the limit is never handed to a reader.
 */
export function visit(
  nodes: readonly Nodes[],
  visitor: (node: Nodes, parent: Nodes | undefined, index: number) => boolean | void,
  parent?: Nodes,
): void {
  nodes.forEach((node, index) => {
    if (visitor(node, parent, index) !== false && 'children' in node) visit(node.children, visitor, node)
  })
}

/** Every node of one type in or below `nodes`, in document order. */
export function nodesOfType<Type extends Nodes['type']>(
  nodes: readonly Nodes[],
  type: Type,
): Extract<Nodes, { type: Type }>[] {
  const found: Extract<Nodes, { type: Type }>[] = []
  visit(nodes, (node) => {
    if (node.type === type) found.push(node as Extract<Nodes, { type: Type }>)
  })
  return found
}

export function isDeeperThan(node: Nodes, depth: number): boolean {
  return depth === 0 || childrenOf(node).some((child) => isDeeperThan(child, depth - 1))
}
