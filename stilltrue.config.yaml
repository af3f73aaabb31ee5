# yaml-language-server: $schema=schemas/config.schema.json
version: 1
preset: strict
# The demo's documents describe another repository, and have faults on purpose.
ignore: [demo/files]
