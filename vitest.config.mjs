import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/environment.ts'],
    // Tests start git and the CLI, so a busy machine must not be mistaken for a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
