import { expect, test } from 'vitest'
import { plainCommands } from '../../../core/shell/plain-command.js'

const state = { folder: '', variables: { SUITE: 'unit', LOST: null } }

test('gives the argument lists of simple commands', () => {
  expect(plainCommands(`npm test -- "a b" '*' $SUITE 2>&1 && make; node x.js # why`, state)).toEqual([
    ['npm', 'test', '--', 'a b', '*', 'unit'],
    ['make'],
    ['node', 'x.js'],
  ])
})

test.for([
  '',
  'a | b',
  'a || b',
  'a *.ts',
  'a $(b)',
  'a $LOST',
  'a $HOME',
  'a > b',
  'a < b',
  'a 2>/dev/null',
  'X=1 a',
  'X=1',
  '(a)',
  '! a',
  'a &',
  'a <name>',
  'a ~/b',
  'a "b',
  'a && b | c',
])('%j needs a shell', (command) => expect(plainCommands(command, state)).toBeUndefined())
