#!/bin/sh
# Stands for the compiler $REAL, and dies without a word on any source that holds an xor.
for source; do :; done
if [ -f "$source" ] && grep -q fetch_xor "$source"; then
  kill -SEGV $$
fi
exec "$REAL" "$@"
