#!/bin/sh
# Writes a skill for each stored process, and says what it did. A marker file shows which folders are its own.
skills=${CLAUDE_CONFIG_DIR:-$HOME/.claude}/skills
marker=.written-by-scribe
fetched=$(mktemp -d) || exit 0
trap 'rm -rf "$fetched"' EXIT

curl -q -sf -m 20 -H @/dev/fd/3 -o "$fetched/lines" "${CLAUDE_PLUGIN_OPTION_URL%/}/api/plugin/process-skills" 3<<KEY
Authorization: Bearer $CLAUDE_PLUGIN_OPTION_API_KEY
KEY
if [ "$(tail -n 1 "$fetched/lines" 2>/dev/null)" != end ]; then
  echo 'Scribe sync: the server did not answer, so nothing was changed. `scribe doctor` says why.'
  exit 0
fi

while read -r name line; do
  case $name in
    *[!a-z0-9-]*) ;;
    scribe-proc-*) printf '%s\n' "$line" >>"$fetched/$name" ;;
  esac
done <"$fetched/lines"

echo 'Scribe sync has run.'
for folder in "$skills"/scribe-proc-*; do
  if [ -f "$folder/$marker" ] && [ ! -f "$fetched/${folder##*/}" ]; then
    rm -f "$folder/SKILL.md" "$folder/$marker" && echo "Removed: ${folder##*/}"
    rmdir "$folder" 2>/dev/null
  fi
done
for file in "$fetched"/scribe-proc-*; do
  [ -f "$file" ] || continue
  folder=$skills/${file##*/}
  if [ -e "$folder/SKILL.md" ] && [ ! -f "$folder/$marker" ]; then
    echo "Skipped, since Scribe did not write the skill of that name: ${file##*/}"
  elif mkdir -p "$folder" && touch "$folder/$marker" && cp "$file" "$folder/SKILL.md"; then
    echo "Written: /${file##*/}"
  else
    echo "Could not be written: $folder"
  fi
done
exit 0
