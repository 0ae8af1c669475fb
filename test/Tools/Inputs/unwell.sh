#!/bin/sh
# A compiler that names itself properly, and then behaves as $AILMENT says.
if [ "$1" = --version ]; then
  echo "clang version 22.1.0"
  exit
fi
while [ "$1" != -o ]; do shift; done
case $AILMENT in
crash) kill -SEGV $$ ;;
garbage) echo "not code" >"$2" ;;
silent) ;;
hang)
  sleep 60 &
  echo $! >child
  touch "$TMPDIR/litter"
  wait
  ;;
esac
