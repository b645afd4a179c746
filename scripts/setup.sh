# Shared by the scripts beside it: goes to the project's root and installs what is missing.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# need COMMAND PACKAGE: installs a missing system program, where that takes no password.
need() {
  command -v "$1" >/dev/null && return
  if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$2" >/dev/null
  else
    echo "error: $1 is missing; install the package $2" >&2
    return 1
  fi
}

# Activates a private Python environment that holds the development tools.
use_python() {
  local venv=$PWD/target/venv
  [ -d "$venv" ] || python3 -m venv "$venv"
  . "$venv/bin/activate"
  if ! cmp -s scripts/requirements.txt "$venv/requirements.txt"; then
    pip install --quiet --requirement scripts/requirements.txt
    cp scripts/requirements.txt "$venv/"
  fi
}

PAGE=crates/hanoi-web/page

# Installs the page's development tools.
use_node() {
  need npm npm
  if ! cmp -s $PAGE/package-lock.json $PAGE/node_modules/installed.json; then
    (cd $PAGE && npm ci --silent && cp package-lock.json node_modules/installed.json)
  fi
}
