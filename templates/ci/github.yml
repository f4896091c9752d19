# Copy to .github/workflows/ccg.yml, and set the repository variable CCG_PACKAGE to where ccg-hooks comes from:
# the URL of a tarball made by `npm pack`, or a git URL such as git+https://HOST/PATH.git#COMMIT.
name: ccg

on:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/setup-node@v4
        with:
          node-version: 22

      # Before the checkout, so that the branch has no say in what checks it.
      - name: Install ccg-hooks
        env:
          CCG_PACKAGE: ${{ vars.CCG_PACKAGE }}
        run: npm install --prefix "$RUNNER_TEMP/ccg" "${CCG_PACKAGE:?Set the repository variable CCG_PACKAGE}"

      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          ref: ${{ github.event.pull_request.head.sha }}

      # Shows the team's shared review summaries, if there are any.
      - name: Fetch review notes
        continue-on-error: true
        run: git fetch --quiet origin '+refs/notes/ccg*:refs/notes/ccg*'

      - name: Check
        run: |
          "$RUNNER_TEMP/ccg/node_modules/.bin/ccg" check --format github \
            --output markdown="$GITHUB_STEP_SUMMARY" --output sarif="$RUNNER_TEMP/ccg.sarif"

      # For code scanning, add `security-events: write` to the permissions and uncomment this step.
      # - uses: github/codeql-action/upload-sarif@v4
      #   if: ${{ !cancelled() }}
      #   with:
      #     sarif_file: ${{ runner.temp }}/ccg.sarif
