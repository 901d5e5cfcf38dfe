- id: gistline
  name: Check summaries against their sources
  description: Checks each summary that changed, and each whose source changed or was deleted.
  entry: gistline check --changed
  language: python
  always_run: true
  require_serial: true
