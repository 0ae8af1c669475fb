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
full)
  echo "fatal error: error in backend: IO failure on output stream: No space left on device" >&2
  exit 1
  ;;
orphan)
  sleep 60 &
  echo $! >child
  exit 1
  ;;
hang | mute)
  [ "$AILMENT" = mute ] && exec >&- 2>&-
  echo >>starts
  sleep 60 &
  echo $! >child
  touch "$TMPDIR/litter"
  wait
  ;;
esac
