#!/bin/sh
# The compiler $REAL, which hangs under -munsafe-fp-atomics.
case "$*" in *-munsafe-fp-atomics*) exec sleep 60 ;; esac
exec "$REAL" "$@"
