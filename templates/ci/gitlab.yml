# Add to .gitlab-ci.yml, and set the CI/CD variable CCG_PACKAGE to where ccg-hooks comes from:
# the URL of a tarball made by `npm pack`, or a git URL such as git+https://HOST/PATH.git#COMMIT.
ccg:
  image: node:22
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    # Outside the checkout, so that the branch has no say in what checks it.
    - tools=$(mktemp -d)
    - (cd "$tools" && npm install --prefix . "${CCG_PACKAGE:?Set the CI/CD variable CCG_PACKAGE}")
    # The policy is that of the target branch as it is today. The notes are the team's shared review summaries.
    - target=$CI_MERGE_REQUEST_TARGET_BRANCH_NAME
    - git fetch --quiet origin "+refs/heads/$target:refs/remotes/origin/$target" '+refs/notes/ccg*:refs/notes/ccg*'
    - rm -f ccg-code-quality.json
    - '"$tools/node_modules/.bin/ccg" check --base "origin/$target" --output gitlab=ccg-code-quality.json'
  artifacts:
    when: always
    reports:
      codequality: ccg-code-quality.json
