import { expect, test } from 'vitest'
import { unescapeTableCell } from '../../../core/shell/table-cell.js'

const { raw } = String

test.for([
  [raw`ls lib \| wc -l`, 'ls lib | wc -l'],
  [raw`ls a\|wc -l \|\| echo "x\|y"`, 'ls a|wc -l || echo "x|y"'],
  [raw`grep -n "a\|b" f`, raw`grep -n "a\|b" f`],
  [raw`grep -n "a\\|b" f`, raw`grep -n "a\|b" f`],
  [raw`grep -n "a|b\|c" f`, raw`grep -n "a|b\|c" f`],
  [raw`grep -n "a -E \|b" f`, raw`grep -n "a -E \|b" f`],
  [raw`grep "from '\|require" f`, raw`grep "from '\|require" f`],
  [raw`grep -nE "a\|b" f`, 'grep -nE "a|b" f'],
  [raw`grep 'a\|b' f -E`, "grep 'a|b' f -E"],
  [raw`grep -E 'a\\|b' f`, raw`grep -E 'a\|b' f`],
  [raw`grep -F 'a \|\| b' f`, "grep -F 'a || b' f"],
  [raw`grep -c '^\| ' f`, "grep -c '^| ' f"],
  [raw`grep 'a \|\| b' f`, "grep 'a || b' f"],
  [raw`egrep 'a\|b' f \| grep 'c\|d' \| rg 'e\|f'`, raw`egrep 'a|b' f | grep 'c\|d' | rg 'e|f'`],
  [raw`jq '.a \| length' f`, "jq '.a | length' f"],
  [raw`git log --grep='a\|b'`, raw`git log --grep='a\|b'`],
  [raw`git log --format='%h\|%s'`, "git log --format='%h|%s'"],
  [raw`git grep -E 'a\|b'`, "git grep -E 'a|b'"],
  [raw`sed -n '/a\|b/p' f`, raw`sed -n '/a\|b/p' f`],
  [raw`sed -nE '/a\|b/p' f`, "sed -nE '/a|b/p' f"],
  [raw`sed 's\|a\|b\|' f`, "sed 's|a|b|' f"],
])('%s means %s', ([cell, command]) => {
  expect(unescapeTableCell(cell)).toBe(command)
})
