# A job for another repository to extend: see docs/ci.md. The image must be Debian or Ubuntu.
.clconform:
  stage: test
  # A baseline is for one version of a driver, so the image must not drift.
  image: debian:12
  timeout: 30 minutes
  variables:
    CLCONFORM_REF: main
    CLCONFORM_OUT: clconform-out
  cache:
    key: clconform
    paths: [.clconform-cache/]
    when: always
  script:
    - command -v git || { apt-get update && apt-get install -y --no-install-recommends ca-certificates git; }
    - source=$(mktemp -d)
    - git -C "$source" init -q
    - git -C "$source" fetch -q --depth 1 "${CLCONFORM_URL:?set it to the URL of the clconform repository}" "$CLCONFORM_REF"
    - git -C "$source" checkout -q FETCH_HEAD
    - '"$source/ci/job.sh" build'
    - '"$source/ci/job.sh" run'
  artifacts:
    when: always
    paths: [$CLCONFORM_OUT/]
    reports:
      junit: $CLCONFORM_OUT/junit*.xml
