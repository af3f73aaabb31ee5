// Commands and files for the differential tests. Small alphabets make matches and near misses likely.
import fc from 'fast-check'

export const TREE = {
  '.hidden': 'ab\n',
  Makefile: 'all: ab\n',
  'src/app.ts': 'ab\nba\n',
  'src/App.test.ts': 'b\n',
  'src/my file.md': 'a b\n',
  'src/[id]/page.tsx': 'ab 1\n',
  'src/deep/.keep': '',
  'src/deep/er/x.ts': 'aab',
  'src-old/app.js': 'ab\n',
  'docs/guide.md': 'Ab\n',
  'docs/app': { link: '../src/app.ts' },
  mirror: { link: 'src/deep' },
}

const one = <Value>(...values: Value[]) => fc.constantFrom(...values)
const run = (item: fc.Arbitrary<string>, minLength: number, maxLength: number, separator = '') =>
  fc.array(item, { minLength, maxLength, size: 'max' }).map((items) => items.join(separator))
const joined = (separator: string, ...parts: (string | fc.Arbitrary<string>)[]) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((all) => all.join(separator))
const words = (...parts: (string | fc.Arbitrary<string>)[]) => joined(' ', ...parts)
const some = (most: number, ...choices: string[]) => run(one(...choices), 0, most, ' ')
const quoted = (word: fc.Arbitrary<string>) => word.map((each) => `'${each.replaceAll("'", "'\\''")}'`)

const line = run(one(...'aaabbbAB  12_.-:(+*|é', 'ab', '10', '\t'), 0, 7)

export const text = joined('', run(line, 0, 8, '\n'), one('\n', '\n', ''))

type Dialect = 'basic' | 'extended' | 'fixed' | 'perl'

function pattern(dialect: Dialect, depth = 1): fc.Arbitrary<string> {
  if (dialect === 'fixed') return run(one(...'aabbA .*(|é'), 0, 3)
  const [operator, plain] = dialect === 'basic' ? ['\\', ''] : ['', '\\']
  const sets = ['.', '[ab]', '[^a ]', '[a-b1]', '[]a]', '[[:digit:]]', '[.-]', '\\s']
  // Whether Perl's classes and boundaries know letters outside ASCII depends on the version of grep.
  const posixSets = ['[[:alpha:]]', '[[:upper:]]', '[^[:alnum:]]', '[[:punct:]]', '\\w', '\\W']
  const single = fc.oneof(
    one(...'aaabbbA 1_', '\\.', '\\*', `${plain}(`, `${plain}+`),
    one(...sets, ...(dialect === 'perl' ? ['\\d', '[\\d_]'] : posixSets)),
  )
  const group = () => joined('', `${operator}(`, pattern(dialect, depth - 1), `${operator})`)
  const atom = depth > 0 ? fc.oneof({ weight: 5, arbitrary: single }, { weight: 1, arbitrary: group() }) : single
  const repeats = ['*', `${operator}+`, `${operator}?`, `${operator}{2${operator}}`, `${operator}{1,2${operator}}`]
  const piece = joined('', atom, one('', '', '', '', '', ...repeats))
  const edge = (...anchors: string[]) =>
    depth > 0 ? one('', '', '', '', ...anchors.slice(0, dialect === 'perl' ? 1 : undefined)) : ''
  return run(joined('', edge('^', '\\b', '\\<'), run(piece, 1, 3), edge('$', '\\b', '\\>')), 1, 2, `${operator}|`)
}

const files = one('a.txt', 'a.txt', 'a.txt b.txt', '*.txt', '< a.txt', 'gone a.txt')

export function grep(dialect: Dialect) {
  const program = { basic: 'grep', extended: 'grep -E', fixed: 'grep -F', perl: 'grep -P' }[dialect]
  const flags = [
    '-n',
    '-i',
    '-v',
    '-c',
    '-l',
    '-L',
    '-o',
    '-o',
    '-x',
    '-h',
    '-H',
    '-q',
    '-s',
    '-A1',
    '-B 2',
    '-C1',
    '-A0',
    '-m1',
    '-m 2',
  ]
  const patterns = run(words('-e', quoted(pattern(dialect))), 1, dialect === 'perl' ? 1 : 2, ' ')
  return words(
    program,
    some(2, ...flags, ...(dialect === 'perl' ? [] : ['-w', '-w'])),
    patterns,
    files,
    some(1, '-n', '--ignore-case'),
  )
}

export const grepOfPunctuation = words(
  'grep',
  one('-G', '-G', '-E'),
  '-e',
  quoted(run(one(...'aabb1^$*+?.(){}|-,', '\\(a\\)', '\\|', '\\+', '[a]', '{1}'), 1, 4)),
  'a.txt',
)

const places = one('', '.', 'src', 'src/', './src docs', 'src/*', 'mirror', 'src/app.ts', 'src/deep gone', '*')

export const recursiveGrep = words(
  'grep',
  one('-r', '-rn', '-R', '-rl', '-rc', '-rL', '-rh'),
  some(
    2,
    "--include='*.ts'",
    '--include=*.{md,tsx}',
    "--exclude='*.test.*'",
    '--exclude=app.ts',
    '--exclude-dir=deep',
    '--exclude-dir={src,er}',
    "--exclude-dir='.*'",
  ),
  one('ab', 'b'),
  places,
)

export const rg = fc.oneof(
  words(
    'rg',
    some(2, '-n', '-i', '-S', '-v', '-c', '-l', '-o', '-w', '-x', '-H', '-I', '-q', '-A1', '-C1', '-m1'),
    '-e',
    quoted(pattern('perl')),
    one('a.txt', 'a.txt b.txt', '< a.txt'),
  ),
  words(
    'rg',
    one('ab', '-n b', '-c b', '--files', '--files-without-match ab'),
    some(
      2,
      '--hidden',
      '-t ts',
      '-T md',
      "-g '*.ts'",
      "-g '!deep'",
      "-g 'src/**'",
      "-g '*.{md,js}'",
      "-g '!**/deep/**'",
      "-g '!src/*.ts'",
    ),
    places,
  ),
)

export const jq = words(
  `echo '{"a":{"b":[1,"é",null],"c-d":false,"e":{}},"f":[{"a":2.5},{"a":[]}]}' | jq`,
  some(2, '-r', '-c', '-e'),
  quoted(
    run(
      one(
        '.',
        '.',
        '.a',
        '.a',
        '.a.b',
        '.a.b[1]',
        '.f[]',
        '.f[].a',
        '.f[-1]',
        '.a."c-d"',
        '.["f"]',
        '.[]',
        '.z',
        '.a, .f',
        'length',
        'keys[]',
      ),
      1,
      2,
      ' | ',
    ),
  ),
)

const number = one('1', '2', '3', '5')

export const sed = one<Dialect>('basic', 'extended').chain((dialect) => {
  const expression = joined('', '/', pattern(dialect, 0), '/')
  const address = fc.oneof(number, number, one('$', '/a/', '/b/I', '/^$/'), expression)
  const selection = fc.oneof(fc.constant(''), address, joined(',', address, fc.oneof(address, one('+1', '+0'))))
  const group = dialect === 'basic' ? '/\\(a*\\)b/' : '/(a*)b/'
  const substitution = joined(
    '',
    's',
    fc.oneof(joined('', expression, one('', 'x', '[&]', '\\&')), fc.constant(`${group}\\1-`)),
    '/',
    one('', 'g', 'p', 'gi'),
  )
  const action = fc.oneof(one('p', 'p', 'p', 'd', '!p', '=', '{/a/p;}'), substitution)
  const command = fc.oneof(
    { weight: 9, arbitrary: joined('', selection, action) },
    { weight: 1, arbitrary: joined('', address, 'q') },
  )
  return words('sed', one('-n', '-n', ''), dialect === 'basic' ? '' : '-E', quoted(run(command, 1, 3, ';')), files)
})

const findTest = words(
  one('', '', '', '!', '-not'),
  one(
    "-name '*.ts'",
    "-iname 'app*'",
    "-name '.*'",
    "-name '[a-d]*'",
    "-name '?pp.[!j]s'",
    '-name deep',
    "-path '*/deep/*'",
    "-path './src*'",
    '-type f',
    '-type d',
    '-type l',
  ),
)
const findTests = (...actions: string[]) => run(words(run(findTest, 1, 2, ' '), one('', '', ...actions)), 1, 2, ' -o ')
const findActions = findTests('-prune', '-print', '-prune -print')

// The real find reorders tests around an action in brackets, so none is put there.
export const find = words(
  'find',
  places,
  some(2, '-maxdepth 1', '-maxdepth 2', '-mindepth 1', '-mindepth 2'),
  fc.oneof(fc.constant(''), findActions, words('\\(', findTests(), '\\)', findActions)),
)

export const windowOrCount = fc.oneof(
  words(one('head', 'tail'), one('', '-n 2', '-n0', '-n +2', '-n -2', '--lines=3', '-c 4', '-q -n1', '-v'), files),
  words(one('head -3', 'tail -2', 'cat a.txt b.txt | tail -3'), one('a.txt', '- < b.txt')),
  words('cat', one('', '-n'), files),
  words('wc', some(2, '-l', '-w', '-c', '-m'), fc.oneof(files, one('src/*', 'gone'))),
  words('cat a.txt | wc', some(2, '-l', '-w', '-c')),
)

export const filter = words(
  'cat a.txt b.txt |',
  fc.oneof(
    words('sort', some(3, '-r', '-n', '-u', '-f', '-s', '-k2', '-k1,1', '-k2,2nr', '-t: -k2')),
    words('grep -v é | sort -V', some(1, '-r', '-u')),
    words('cut -f1 -db | uniq', some(2, '-c', '-d', '-u', '-i')),
    words('cut', one('-d: -f1', "-d' ' -f2-", '-da -f1,3', '-f2', '-s -d. -f-2', '-c1-3', '-c 2,4-')),
    words(
      'tr',
      one(
        'a b',
        'a-z A-Z',
        "-d ' '",
        "-s ' a'",
        "' ' '\\n'",
        "-d '\\n'",
        "'[:upper:]' '[:lower:]'",
        '-s ab x',
        "-d '[:punct:]'",
      ),
    ),
  ),
)

export const ls = fc.oneof(
  words(
    'ls',
    some(2, '-1', '-a', '-A', '-d', '-F', '-p', '-r', '-R'),
    fc.oneof(places, one('docs/app', 'src/**/*.ts', '**/app.?s', 'src/*/', 'src/[id]', 'gone')),
  ),
  words('ls', one('-l', '-la', '-ld'), places, '| wc -l'),
)

const word = run(
  one(
    'a',
    'src/',
    '*',
    '?',
    '.',
    'ts',
    '[a-d]',
    '{a,b}',
    '{,s}',
    '{1..3}',
    '{x,{y,z}}',
    '{a}',
    '"*"',
    "'a b'",
    '\\*',
    '$V',
    '"$V"',
    '${W}',
    '""',
    '\\ ',
  ),
  1,
  3,
)
const step = fc.oneof(
  words("printf '[%s]\\n'", word),
  one(
    'true',
    'false',
    'test -f a.txt',
    '[ ! -d src ]',
    'test -s b.txt',
    '! grep -q a a.txt',
    'grep -c b b.txt >/dev/null',
    'echo -n x',
    'echo y',
    '{ test -d gone; echo code=$?; }',
    '(cd src && ls)',
    'cmp -s a.txt b.txt',
    'cat gone 2>&1 | wc -l',
  ),
)

export const chain = joined('', "V='p q'; W=src/*.ts; ", run(joined(' ', step, one('; ', '&& ', '|| ')), 0, 3), step)

const pathspecs = one(
  '',
  'src',
  "-- '*.ts'",
  "-- src ':!*.test.ts'",
  "-- 'src/*.ts' docs/",
  "-- ':(glob)src/**/*.ts'",
  '-- a.txt b.txt',
)

export const gitListing = fc.oneof(
  words(
    'git grep',
    some(2, '-n', '-i', '-c', '-l', '-h', '-w', '-v', '-A1', '-B1'),
    one('ab', "'^b\\|1'", '-e A -e 2'),
    one('', '', 'HEAD'),
    pathspecs,
  ),
  words('git ls-files', pathspecs),
  words(one('cd src && git ls-files', 'git -C src grep -n b'), one('', 'deep', '../docs')),
)
