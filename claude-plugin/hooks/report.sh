#!/bin/sh
# Forwards a hook's payload unparsed, after five lines about the repository. Always exits 0.
exec 2>/dev/null
payload=$(cat)
url=${CLAUDE_PLUGIN_OPTION_URL%/}
[ -n "$url" ] || exit 0

remote=$(git remote get-url origin || git remote get-url "$(git remote | head -n 1)")
root=$(git worktree list --porcelain | sed -n '1s/^worktree //p')
version=$(sed -n 's/^ *"version": "\(.*\)",$/\1/p' "$CLAUDE_PLUGIN_ROOT/.claude-plugin/plugin.json")
# The key goes through a file descriptor, so that it is not in the process list.
reply=$(
  printf '%s\n' "$(printf %s "$remote" | sed 's#//[^/]*@#//#')" "${root:-$CLAUDE_PROJECT_DIR}" \
    "$(git rev-parse --show-toplevel)" "$(git branch --show-current)" "$(uname -n)" "$payload" |
    curl -q -s -m 2 -w '%{http_code}' -H @/dev/fd/3 -H 'Content-Type: text/plain' -H 'Expect:' \
      -H "Scribe-Plugin: $version" --data-binary @- "$url/api/plugin/shell-hook" 3<<KEY
Authorization: Bearer $CLAUDE_PLUGIN_OPTION_API_KEY
KEY
)

case $reply in
  '{"hookSpecificOutput":'*'}200' | '{"systemMessage":'*'}200') printf %s "${reply%200}" && exit 0 ;;
  '{}200') exit 0 ;;
  *401) problem='refused the API key. Make one under Settings > MCP Access, then run: scribe connect' ;;
  *) problem='is unreachable, so this session runs without it. To see why, run: scribe doctor' ;;
esac
# Silence could hide an outage for weeks, so the user (not the model) is told once, at the start.
case $payload in
  *'"source":"startup"'* | *'"source":"resume"'*) printf '{"systemMessage":"Scribe %s"}' "$problem" ;;
esac
exit 0
