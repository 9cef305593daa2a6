# Runs a command once a window manager is up. The manager ends with its screen.
ready=$(mktemp -u)
openbox --startup "touch $ready" >/dev/null 2>&1 &
until rm "$ready" 2>/dev/null; do sleep 0.1; done
exec "$@"
