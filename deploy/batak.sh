#!/bin/sh
# Runs one of the site's commands as the site's user, with its settings, in its data folder.
set -eu
if [ "$(id --user --name)" != batak ]; then
  [ "$(id --user)" = 0 ] || { echo "Run this as root, or with sudo." >&2; exit 1; }
  exec setpriv --reuid batak --regid batak --init-groups --reset-env "$0" "$@"
fi
set -a
. /etc/batak/settings
cd /var/lib/batak
exec /opt/batak/current/bin/batak "$@"
