#!/bin/sh
# Stands for the compiler $REAL, and logs each compile to $LOG.
case "$*" in
*--version*) ;;
*) echo "$*" >>"$LOG" ;;
esac
exec "$REAL" "$@"
