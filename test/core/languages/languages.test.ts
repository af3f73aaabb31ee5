import { expect, test } from 'vitest'
import { blankComments, codeOfLine } from '../../../core/languages/comments.js'
import { fileRole } from '../../../core/languages/roles.js'
import { anySpellingOf } from '../../../core/languages/spelling.js'
import { languageOf, languageOfFence } from '../../../core/languages/table.js'

test.each(
  Object.entries({
    'src/kiln.ts': 'product',
    'package.json': 'product',
    'src/main/java/com/example/Kiln.java': 'product',
    'src/data/pots.ts': 'product',
    'pkg/kiln_test.go': 'test',
    'Kiln.Tests/Firing.cs': 'test',
    'spec/kiln_spec.rb': 'test',
    'examples/basic/main.rs': 'example',
    'third-party/lib/test/a.c': 'vendored',
    'api/kiln.pb.go': 'generated',
    'pnpm-lock.yaml': 'generated',
    '.pnp.cjs': 'generated',
    'web/.pnp.loader.mjs': 'generated',
    'evals/run-1.json': 'data',
    'README.md': 'data',
  }),
)('%s is %s', (path, role) => expect(fileRole(path)).toBe(role))

test.each([
  ['a.ts', 'a("// no") // b\n/* c\nd */ e', 'a("// no") e'],
  ['a.ts', 'x = /["/*]/ // b\ny', 'x = /["/*]/ y'],
  ['a.py', 'def f():\n    """doc"""\n    return g(\n"""kept""") # b', 'def f(): return g( """kept""")'],
  ['a.rs', "fn f<'a>(x: &'a str) // it's", "fn f<'a>(x: &'a str)"],
  ['a.rb', 'puts "a #{b}" # c', 'puts "a #{b}"'],
  ['bin/setup', 'echo ${#A} $# # b', 'echo ${#A} $#'],
  ['a.md', '# Title // kept', '# Title // kept'],
])('comments in %s: %j', (path, text, code) => {
  const blanked = blankComments(languageOf(path), text)
  expect(blanked.replace(/\s+/g, ' ').trim()).toBe(code)
  expect(blanked.split('\n').map((line) => line.length)).toEqual(text.split('\n').map((line) => line.length))
})

test('a line on its own may be the middle of a comment', () => {
  expect(codeOfLine('a.java', ' * Fires the kiln.')).toBe('')
  expect(codeOfLine('a.yml', 'url: "a # b" # c')).toBe('url: "a # b"')
})

test('a fence names its language in several ways', () => {
  const names = ['TypeScript', 'js{1,3}', 'console', 'constructor'].map((mark) => languageOfFence(mark)?.name)
  expect(names).toEqual(['javascript', 'javascript', 'shell', undefined])
})

test('every spelling of a name is found as a whole word, however its parts are joined', () => {
  const text = 'maxHeat MAX_HEAT --max-heat _max___heat_ maxHeats premaxheat max heat'
  expect(text.match(anySpellingOf('max-heat'))).toEqual(['maxHeat', 'MAX_HEAT', 'max-heat', '_max___heat_'])
})
