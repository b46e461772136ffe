#!/usr/bin/env bash
# Fails where a folder includes one above it in LAYERS, or a kind includes another kind.
# The argument is the top of the tree to check, by default this checkout.
set -euo pipefail

readonly LAYERS='cli supervisor reports journal worker plan kinds testlib repro device model base'

cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}"
grep -rnE --include='*.[ch]' --exclude-dir=tests --exclude-dir=templates '^#include "[^"]+/' harness reports |
    awk -F '[:"]' -v layers="$LAYERS" '
        BEGIN { for (n = split(layers, names, " "); n > 0; n--) depth[names[n]] = n }
        {
            path = $1
            sub(/^harness\//, "", path)
            split(path, from, "/")
            split($4, to, "/")
            if (!(from[1] in depth) || !(to[1] in depth))
                cause = "a folder is missing from LAYERS"
            else if (depth[to[1]] < depth[from[1]])
                cause = from[1] " may not include " to[1]
            else if (from[1] == "kinds" && to[1] == "kinds" && from[2] != to[2])
                cause = "no kind may include another"
            else
                next
            print $1 ":" $2 ": includes " $4 ": " cause
            failed = 1
        }
        END { exit failed }'
