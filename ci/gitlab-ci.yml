# Runs the default profile on PoCL in four shards, against the known failures in ci/baselines.
# Include it from .gitlab-ci.yml. To test your own driver, build it first and add --icd.

.clconform:
  stage: test
  # A baseline is for one version of a driver, so the image must not drift.
  image: debian:12
  timeout: 30 minutes
  variables:
    POCL_MEMORY_LIMIT: "2"

clconform-shard:
  extends: .clconform
  parallel: 4
  script:
    - ci/run.sh --all-devices --baseline ci/baselines --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX"
  artifacts:
    when: always
    expire_in: 1 week
    paths:
      - shards/*/results.jsonl

# Fails on an unexpected result, and on a shard that is missing or unfinished.
clconform-report:
  extends: .clconform
  needs: [clconform-shard]
  when: always
  script:
    - ci/run.sh report shards/* --out clconform-out
  artifacts:
    when: always
    paths:
      - clconform-out/
    reports:
      junit: clconform-out/junit*.xml
