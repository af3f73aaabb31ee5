import fc from 'fast-check'
import { files, joined, one, pattern, places, quoted, run, some, words, type Dialect } from './pieces.js'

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
