# pre-commit never passes deleted files, so the hook always runs and asks Git for those. Without `verbose`,
# pre-commit would hide what a passing run says was not checked.
# The stages go by their old names, which every version takes: before 3.2, pre-commit refuses the new ones.
- id: scrutineer
  name: scrutineer
  description: Check the Assetto Corsa cars that a commit changes. Needs scrutineer on PATH.
  entry: scrutineer check --pre-commit
  args: ["--"]
  language: system
  stages: [commit, merge-commit, push, manual]
  always_run: true
  require_serial: true
  verbose: true

- id: scrutineer-download
  name: scrutineer
  description: The same, with the release of this hook's rev, which is fetched once.
  entry: action/hook check --pre-commit
  args: ["--"]
  language: script
  stages: [commit, merge-commit, push, manual]
  always_run: true
  require_serial: true
  verbose: true
