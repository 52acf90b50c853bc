#!/bin/sh
case $0 in */*) here=${0%/*} ;; *) here=. ;; esac
set -- "$here/python/bin/python3" -I -m scathe.cli.launcher "$@"
# A file manager starts it without a window, and then nothing could stop it.
if [ ! -t 1 ] && [ "${TERM:-dumb}" = dumb ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    for terminal in "x-terminal-emulator -e" "gnome-terminal --" "konsole -e" "xterm -e"; do
        command -v "${terminal% *}" >/dev/null && exec $terminal "$@"
    done
fi
exec "$@"
