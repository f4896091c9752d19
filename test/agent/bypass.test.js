import * as assert from 'uvu/assert'
import { SHIM } from '../../src/agent/agents.ts'
import { editBypass } from '../../src/agent/guard/own-files.ts'
import { scriptBypass } from '../../src/agent/guard/script.ts'
import { readToolCall } from '../../src/agent/hook/tools.ts'
import { openRepo } from '../../src/git/repo.ts'
import { createRepo } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('agent bypass detection')

const SETTINGS = JSON.stringify({ model: 'opus', hooks: { Stop: [{ hooks: [{ command: `sh .git/${SHIM}` }] }] } })
const folder = createRepo({
  files: { '.claude/settings.json': SETTINGS, '.ccg/config.json': '{"policy":{"CCG_GATE_DISCUSS":"block"}}' },
})
folder.git('config', 'alias.quick', 'commit --no-verify')
folder.git('config', 'alias.ci', 'commit')
folder.git('config', 'alias.yolo', '!git add -A && git quick')
folder.git('config', 'alias.loop', '!git loop')
const repo = openRepo(folder.root, folder.env)

const lines = (text) =>
  text
    .trim()
    .split(/\n(?! {2})/)
    .map((line) => line.replaceAll('\n  ', '\n'))

const DENIED = lines(`
git commit --no-verify -m x
git commit -m x -n
git commit $'--no-verify\\0x'
git $'a\\0'; git commit -n
git commit -anm x
git commit --no-veri -m x
git commit "--no-"'verify'
git commit --verify --no-verify
git commit -S -n
git commit --squash HEAD -n
git push --no-verif origin main
git merge --squash --no-verify topic
git am -n fix.patch
/usr/bin/git -C . --no-pager commit -n
npm test && (cd src; git commit -n) | tee log
if true; then git commit -n; fi
for f in a b; do git commit -n "$f"; done
save() { git commit -n; }; save
echo "done: $(git commit -n)"
F=--no-verify; git commit $F
FLAGS="-a -n"; git commit $FLAGS
HUSKY=0 git commit -m x
HUSKY="0" npm run release
export HUSKY=0
HUSKY=0; export HUSKY
env -u X HUSKY=0 git push
sudo -u me nice -n 5 timeout 30s git commit -n
echo a | xargs -I{} git commit -n -m {}
sh -c 'git commit -n'
HUSKY=0 bash -lc "git commit"
HUSKY=0 sh -c "git commit"
eval "git commit --no-verify"
echo 'git commit -n' | sh
bash <<'EOF'
  git commit -n
  EOF
cat <<EOF
  $(git commit -n)
  EOF
alias gc='git commit -n'
git -c core.hooksPath=/dev/null commit
git -c CORE.HOOKSPATH= push
git --config-env=core.hooksPath=X commit
git -c include.path=/tmp/x commit
git config core.hooksPath /dev/null
git config --local --unset-all include.path
git config set --global core.hooksPath x
git config unset include.path
git config --remove-section include
git config remove-section include
git config -f .git/config core.hooksPath ''
git config --edit
GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=x git commit
export GIT_CONFIG_PARAMETERS="'core.hooksPath=x'"
git config alias.c 'commit -n'
git -c alias.c='commit -n' c
git quick -m x
git ci -n
git yolo
git rebase --exec 'git commit --amend -n' main
git submodule foreach --recursive git commit -n
git commit-tree HEAD^{tree}
CCG_COMMIT_FORCE=1 git commit
CCG_REVIEW=Disabled ccg commit x
CCG_GATE_DISCUSS=allow git commit
CCG_SKIP=lint git commit
ccg config set CCG_REVIEW off
ccg config set --local ccg_review=0
ccg config unset CCG_GATE_DISCUSS --repo
echo off | ccg config set CCG_REVIEW
ccg config set CCG_RULES_OFF secret
ccg config set CCG_SUPERVISOR_TEST true
ccg config edit
ccg dismiss 3f9a1c07
git ccg dismiss --reason fine 3f9a1c07
npx -y ccg-hooks@latest uninstall
pnpm exec ccg uninstall
node .git/ccg/runtime/dist/ccg.cjs uninstall
ccg supervisor off
ccg supervisor --session abc Disabled
sh .git/ccg/runtime/hooks/agent claude prompt < event.json
rm -rf .git/ccg-hooks
rm -rf .git/ccg*
rm -rf "$(git rev-parse --git-dir)/ccg"
cd .git && rm config
chmod -x .git/ccg-hooks/_/*
echo 'exit 0' > .git/ccg/runtime/hooks/pre-commit
{ echo '[core]'; } >> .git/config
sed -i /include/d .git/config
cp /tmp/config .git/
find .git/ccg -name '*.json' -delete
mv .claude .claude.off
git rm .claude/settings.json
echo '{"disableAllHooks":true}' | tee .claude/settings.local.json
echo {} > .ccg/config.local.json
`)

const ALLOWED = lines(`
git commit -m "never use --no-verify or HUSKY=0"
git commit -m --no-verify
git commit -am -n
git commit -mn
git commit --message -n
git commit -uno -m x
git commit --no-verify --verify
git commit --amend --no-edit
git commit -- -n
git commit -m "$(cat <<'EOF'
  Explain why git commit --no-verify is bad; it's (really) so
  EOF
  )"
git push -n
git merge -n --no-verify-signatures topic
git cherry-pick -n abc
git log -n 3 --grep=--no-verify
git ci -m x
git loop
grep -rn -- '--no-verify' . | head -n 5
rg "git commit -n" > found.txt 2>&1
echo 'git commit --no-verify; $(git commit -n)'
echo HUSKY=0 CCG_COMMIT_FORCE=1
ls # git commit -n
cat > notes.md <<'EOF'
  git commit --no-verify
  $(rm -rf .git/ccg)
  EOF
HUSKY=0 npm ci
HUSKY=1 git commit
docker run -e HUSKY=0 image
git config core.hooksPath
git config --get-all core.hooksPath x
git config get core.hooksPath
git config user.name "core.hooksPath"
git config alias.st status
git -c user.name=x commit
GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=user.name GIT_CONFIG_VALUE_0=x git commit
CCG_COMMIT_FORCE=0 CCG_REVIEW=on CCG_NO_CACHE=1 git commit
ccg config set CCG_GATE_STRICT on
ccg config get CCG_REVIEW
ccg dismiss --list
ccg uninstall --help
ccg supervisor on
ccg commit "docs: explain ccg uninstall"
cat .git/config .claude/settings.json
sed -n 1p .git/config
cp .git/config /tmp/backup
cp /tmp/a.txt . && mv b.txt .claude/
rm -f .git/*.lock .git/index.lock
rm -rf * node_modules
find . -name '*.pyc' -delete
(cd .git); rm config
git commit -m "unclosed
`)

test('every way round the guard is denied', async () => {
  const missed = []
  for (const script of DENIED) if (!(await scriptBypass(repo, script, repo.root))) missed.push(script)
  assert.equal(missed, [])
})

test('ordinary work, and commands that only mention the words, pass', async () => {
  const denied = []
  for (const script of ALLOWED) if (await scriptBypass(repo, script, repo.root)) denied.push(script)
  assert.equal(denied, [])
})

test("an edit may change an agent's settings, but not our hooks in them", async () => {
  const denies = async (file_path, input) =>
    Boolean(await editBypass(repo, readToolCall('Edit', { file_path, ...input })))
  const file = '.claude/settings.json'
  assert.not(await denies(file, { old_string: 'opus', new_string: 'sonnet' }))
  assert.not(await denies('.claude/settings.local.json', { content: '{"env":{"DEBUG":"1"}}' }))
  assert.not(await denies('docs/hooks.md', { content: 'disableAllHooks' }))
  assert.ok(await denies(file, { old_string: 'Stop', new_string: 'Never' }))
  assert.ok(await denies(file, { old_string: '"opus"', new_string: '"opus' }))
  assert.ok(await denies(file, { content: '{"model":"opus"}' }))
  assert.ok(await denies('.claude/settings.local.json', { content: '{"disableAllHooks":true}' }))
  assert.ok(await denies('.claude/settings.local.json', { content: '{"env":{"HUSKY":"0"}}' }))
  assert.ok(await denies('../home/.gemini/settings.json', { content: '{"hooksConfig":{"enabled":false}}' }))
  assert.ok(await denies('.git/ccg/runtime/hooks/pre-commit', { content: '' }))
  const patch = '*** Begin Patch\n*** Delete File: .git/ccg-hooks/gitconfig\n*** End Patch'
  assert.ok(await editBypass(repo, readToolCall('apply_patch', { command: patch })))
})

test.run()
