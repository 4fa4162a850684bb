# pre-commit never passes deleted files, so the hook asks Git for the changed cars itself.
- id: scrutineer
  name: scrutineer
  description: Check the Assetto Corsa cars that a commit changes. Needs scrutineer on PATH.
  entry: scrutineer check --staged
  language: system
  pass_filenames: false
  always_run: true
