#!/usr/bin/env bash
# Runs urlmeta check once, for both the log and the job summary, and exits with its status.
set -euo pipefail

summary="$RUNNER_TEMP/urlmeta-summary.md"
words=(--output - --output "$summary")
if [[ -n "${BASE_URL:-}" ]]; then
  words+=(--base-url "$BASE_URL")
fi
# xargs splits at spaces and respects quotes, but runs and expands nothing. It would drop the backslashes of a Windows path.
given=$(tr '\134' '\001' <<< "${ARGS:-}" | xargs printf '%s\n' | tr '\001' '\134')
while IFS= read -r word; do
  if [[ -n "$word" ]]; then
    words+=("$word")
  fi
done <<< "$given"
if [[ -n "${TARGET:-}" ]]; then
  words+=(-- "$TARGET")
fi

rm -f "$summary"
status=0
urlmeta check "${words[@]}" || status=$?
if [[ -f "$summary" ]]; then
  cat "$summary" >> "$GITHUB_STEP_SUMMARY"
else
  echo "urlmeta could not check the site. The log says why." >> "$GITHUB_STEP_SUMMARY"
fi
exit "$status"
