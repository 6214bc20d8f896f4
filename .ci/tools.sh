# Puts the programs that the tests need on PATH. Source it from bash.
# Whatever is missing goes into a cache folder, or comes from apt when run as root.

ci=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
tools=${DSHGEN_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/dshgen/tools}
mkdir -p "$tools/bin"
export PATH="$tools/bin:$PATH"

has() { command -v "$1" >/dev/null; }

give_up() {
  echo "Could not install $1. Please install it, put it on PATH, and run this again." >&2
  return 1
}

# from_conda SPEC DIR installs a conda-forge package into DIR.
from_conda() {
  has micromamba && micromamba create --quiet --yes --prefix "$2" --override-channels --channel conda-forge "$1" >&2
}

# link_from_conda SPEC PROGRAM... installs a conda-forge package and puts its programs on PATH.
link_from_conda() {
  local spec=$1 prefix=$tools/conda/$2 program
  shift
  from_conda "$spec" "$prefix" || return
  for program; do ln -sf "$prefix/bin/$program" "$tools/bin/"; done
  hash -r
}

from_apt() {
  has apt-get && [ "$(id -u)" = 0 ] || return
  apt-get update -qq >&2 && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# from_npm NAME installs .ci/NAME/package.json, and again whenever that file changes.
from_npm() {
  local dir=$tools/$1
  cmp -s "$ci/$1/package.json" "$dir/installed.json" && return
  rm -rf "$dir" && mkdir -p "$dir" && cp "$ci/$1/package.json" "$dir/" &&
    pnpm --dir "$dir" install --reporter=append-only --loglevel=error --config.node-linker=hoisted --ignore-scripts >&2 &&
    cp "$dir/package.json" "$dir/installed.json"
}

need_node() {
  has node && node -e 'const [a, b] = process.versions.node.split("."); process.exit(a > 22 || (a == 22 && b >= 19) ? 0 : 1)' && return
  link_from_conda nodejs=24 node npm || give_up "Node 22.19 or later"
}

need_pnpm() {
  # Other majors of pnpm do not read the overrides in harness/package.json.
  has pnpm && [[ $(pnpm --version) == 10.* ]] && return
  npm install --silent --global --prefix "$tools" pnpm@10 >&2 && hash -r || give_up "pnpm 10"
}

need_harness() {
  from_npm harness && ln -sf "$tools/harness/node_modules/.bin/dsh" "$tools/bin/" || give_up "the harness in .ci/harness"
}

# On the newer Cordis, the launcher must wait for the loader before it watches the patch files.
# sed -i replaces the file, and so leaves alone the other installs that pnpm has linked to it.
need_hybrid() {
  from_npm hybrid || give_up "the harness in .ci/hybrid" || return
  local launcher watch='await watchUserPatches(' wait='await ctx.loader.await(); '
  launcher=$(grep -lF "$watch" "$tools"/hybrid/node_modules/@deepseek-ai/dsh/lib/profile-boot-*.js)
  grep -qF "$wait$watch" "$launcher" || sed -i.stock "s/$watch/$wait&/" "$launcher"
  export DSHGEN_TEST_HYBRID=$tools/hybrid/node_modules/.bin/dsh
}

need_bwrap() {
  [ "$(uname)" != Linux ] || has bwrap || from_apt bubblewrap || link_from_conda bubblewrap bwrap || give_up bubblewrap
}

# direnv changed its store and its output between 2.32 (Debian 12) and 2.37, so the tests run on both where they can.
need_direnv() {
  local newer=$tools/conda/direnv/bin/direnv
  [ -x "$newer" ] || from_conda direnv=2.37 "$tools/conda/direnv" || true
  has direnv || from_apt direnv || { [ -x "$newer" ] && ln -sf "$newer" "$tools/bin/"; } || give_up direnv || return
  DSHGEN_TEST_DIRENVS=$(command -v direnv)
  if [ -x "$newer" ] && [ "$("$newer" version)" != "$(direnv version)" ]; then DSHGEN_TEST_DIRENVS+=":$newer"; fi
  export DSHGEN_TEST_DIRENVS
}

need_chromium() {
  has chromium || has chromium-browser || has google-chrome || from_apt chromium fonts-dejavu-core || give_up Chromium
}

need_linters() {
  from_npm linters || give_up "the linters in .ci/linters" || return
  PATH="$tools/linters/node_modules/.bin:$PATH"
  [ -x "$tools/bin/golangci-lint" ] || link_from_conda golangci-lint=2.12.2 golangci-lint ||
    GOBIN=$tools/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2 || give_up golangci-lint
}

need_apidiff() {
  [ -x "$tools/bin/apidiff" ] || GOBIN=$tools/bin go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5 || give_up apidiff
}

need_ps() {
  has ps || from_apt procps || give_up ps
}

need_node && need_pnpm && need_harness && need_hybrid && need_ps && need_bwrap && need_direnv && need_chromium
