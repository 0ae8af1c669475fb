#!/bin/sh
# Runs a command to which the permissions of files apply, even as root.
[ "$(id -u)" = 0 ] && exec setpriv --bounding-set=-dac_override --inh-caps=-dac_override "$@"
exec "$@"
