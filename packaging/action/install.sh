#!/usr/bin/env bash
# Installs urlmeta for the steps that follow: from PACKAGE, from the action's own release, or else from its source.
set -euo pipefail

folder="$RUNNER_TEMP/urlmeta"
package="${PACKAGE:-}"
if [[ -z "$package" && "${ACTION_REF:-}" =~ ^v[0-9]+\.[0-9]+\.[0-9]+$ ]]; then
  package="$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF/urlmeta-${ACTION_REF#v}.tgz"
fi

# npm 12 refuses a tarball's address, and any npm takes a relative path with one slash for a repository on GitHub.
tarball="$RUNNER_TEMP/urlmeta.tgz"
if [[ "$package" =~ ^https?:// ]]; then
  curl --fail --silent --show-error --location --retry 3 --output "$tarball" "$package" || {
    echo "Cannot download $package. Name a released version of the action, or give a file as its package." >&2
    exit 1
  }
  package="$tarball"
elif [[ -f "$package" ]]; then
  cp "$package" "$tarball"
  package="$tarball"
fi

if [[ -n "$package" ]]; then
  npm install --no-audit --no-fund --ignore-scripts --prefix "$folder" "$package"
  echo "$folder/node_modules/.bin" >> "$GITHUB_PATH"
else
  cargo install --locked --path "$GITHUB_ACTION_PATH/crates/cli" --root "$folder"
  echo "$folder/bin" >> "$GITHUB_PATH"
fi
