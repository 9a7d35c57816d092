#!/bin/sh
# usage: drop.sh [URL]   Drops one ball as the anonymous player, and prints the ack.
url=${1:-http://127.0.0.1:8080}
curl --silent --show-error --fail-with-body "${url%/}/api/commands" \
  --header 'Content-Type: application/json' --data '{"type": "drop", "x": 150}'
