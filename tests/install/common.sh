#!/usr/bin/env bash
# What the checks of an installed ballworld share. The server under test is at $url.

url=http://127.0.0.1:${BALLWORLD_PORT:=18080}

# eventually COMMAND...: tries for up to a minute
eventually() {
  for _ in {1..300}; do
    "$@" &>/dev/null && return
    sleep 0.2
  done
  echo "gave up waiting for: $*" >&2
  return 1
}

answers() { curl -fsS "$url$1" | grep -F "$2"; }

drop_a_ball() {
  eventually answers /api/state '"plinko"'
  answers / '<div id="app">' >/dev/null
  curl -fsS "$url/api/commands" -H 'content-type: application/json' -d '{"type":"drop"}'
  echo
  eventually answers /api/results '"landed"'
  answers /api/results '"landed"'
}

# bare_debian TARGET: a minimal Debian 12, as a folder or a .tar
bare_debian() {
  local sources=/etc/apt/sources.list.d/debian.sources
  if grep -qs bookworm $sources; then
    mmdebstrap --quiet --variant=minbase bookworm "$1" $sources
  else
    mmdebstrap --quiet --variant=minbase bookworm "$1"
  fi
}
