name: Scrutineer
description: Check Assetto Corsa cars, annotate the diff and write a summary for reviewers.
branding:
  icon: check-circle
  color: red

inputs:
  path:
    description: Cars, archives or folders above cars, one a line.
    default: .
  version:
    description: A release to download, such as v0.1.0. Without it, the action's own source is built and cached.
  sha256:
    description: The checksum that the download must have. Without it, the release's SHA256SUMS is used.
  fail-on:
    description: The lowest level that fails the job (error, warning or note).
  partial:
    description: true when models, skins and sounds are kept out of the repository.
  strict:
    description: true to fail when anything could not be checked.
  since:
    description: Check only the cars changed since this Git ref.
  new-since:
    description: Report only the findings that the cars did not have where this branch parted from this Git ref.
  config:
    description: Use these settings alone, and none from the checked tree.
  rules:
    description: Further rule packs, one a line.
  baseline:
    description: Report only the findings that are not in this file.
  car-id:
    description: The car's folder name in the game.
  release:
    description: A ZIP to write the cars to, as `scrutineer release` does. With findings, nothing is written.
  report-folder:
    description: Where to leave scrutineer.sarif and scrutineer.xml. By default, a new temporary folder.
  upload-sarif:
    description: true to send the findings to code scanning. The job needs the permission security-events write, and in a private repository actions read.
    default: "false"
  category:
    description: The code scanning category, to tell several runs in one repository apart.
    default: scrutineer

outputs:
  exit-code:
    description: 0 passed, 1 findings, 2 the run could not be made.
    value: ${{ steps.check.outputs.exit-code }}
  sarif:
    description: The path of the SARIF report.
    value: ${{ steps.check.outputs.sarif }}
  junit:
    description: The path of the JUnit report.
    value: ${{ steps.check.outputs.junit }}

runs:
  using: composite
  steps:
    - id: download
      if: inputs.version != ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/download"'
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        INPUT_VERSION: ${{ inputs.version }}
        INPUT_SHA256: ${{ inputs.sha256 }}

    - id: key
      if: inputs.version == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/cache-key"'

    - id: cache
      if: inputs.version == ''
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.key.outputs.folder }}
        key: ${{ steps.key.outputs.key }}

    - id: build
      if: inputs.version == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/build"'
      env:
        BINARY_FOLDER: ${{ steps.key.outputs.folder }}

    # Saved now: actions/cache would save nothing in a job that findings go on to fail.
    - if: inputs.version == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.key.outputs.folder }}
        key: ${{ steps.key.outputs.key }}

    - id: check
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/check"'
      env:
        SCRUTINEER: ${{ steps.download.outputs.binary || steps.build.outputs.binary }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_PARTIAL: ${{ inputs.partial }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_NEW_SINCE: ${{ inputs.new-since }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_RULES: ${{ inputs.rules }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CAR_ID: ${{ inputs.car-id }}
        INPUT_RELEASE: ${{ inputs.release }}
        INPUT_REPORT_FOLDER: ${{ inputs.report-folder }}
        INPUT_UPLOAD_SARIF: ${{ inputs.upload-sarif }}

    - if: inputs.upload-sarif == 'true' && steps.check.outputs.sarif != ''
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.sarif }}
        category: ${{ inputs.category }}

    - shell: bash
      run: '"$GITHUB_ACTION_PATH/action/verdict"'
      env:
        EXIT_CODE: ${{ steps.check.outputs.exit-code }}
