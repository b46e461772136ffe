name: clconform
description: Test an OpenCL driver against its known failures, and show the findings on the job's page

inputs:
  icd:
    description: The driver's library or .icd file. Without it, the installed drivers are tested
    default: ""
  baseline:
    description: A file or folder of known failures
    default: ""
  arguments:
    description: Further arguments. Quotes group words, and nothing is expanded
    default: ""
  out:
    description: The folder for the reports, and the name of the artifact that holds them
    default: clconform-out

runs:
  using: composite
  steps:
    - id: build
      shell: bash
      run: echo "key=$("$GITHUB_ACTION_PATH/ci/job.sh" key)" >>"$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: .clconform-cache
        key: ${{ steps.build.outputs.key }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/ci/job.sh" build'
    # Saved before the tests, or a driver that fails them would have it built every time.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: .clconform-cache
        key: ${{ steps.build.outputs.key }}
    - shell: bash
      env:
        CLCONFORM_ICD: ${{ inputs.icd }}
        CLCONFORM_BASELINE: ${{ inputs.baseline }}
        CLCONFORM_ARGUMENTS: ${{ inputs.arguments }}
        CLCONFORM_OUT: ${{ inputs.out }}
      run: '"$GITHUB_ACTION_PATH/ci/job.sh" run'
    - if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.out }}
        path: ${{ inputs.out }}
        overwrite: true
