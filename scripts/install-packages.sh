#!/bin/sh
# Installs what is missing from some groups of packages.txt, and says what. Uses sudo only if there
# is something to install. On a system without apt it names the packages instead.
# Usage: install-packages.sh GROUP...
set -eu

say() {
    echo "swbench: $*" >&2
}

# Prints "package command" for each line of the groups.
list_groups() {
    awk -v groups=" $* " 'NF && index(groups, " " $1 " ") { print $2, $3 }' \
        "$(dirname "$0")/packages.txt"
}

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

keep_missing() {
    while read -r package command; do
        command -v "$command" >/dev/null || is_installed "$package" || echo "$package"
    done
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    else
        sudo "$@"
    fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@" >/dev/null
}

for group; do
    [ "$(list_groups "$group")" ] || {
        say "unknown group '$group'; packages.txt lists the groups"
        exit 2
    }
done

if ! command -v apt-get >/dev/null; then
    say "this system has no apt, so make sure that it has its own form of these packages:" \
        "$(list_groups "$@" | cut -d ' ' -f 1 | xargs)"
    exit 0
fi

missing=$(list_groups "$@" | keep_missing | xargs)
[ "$missing" ] || exit 0
if [ "$(id -u)" != 0 ] && ! command -v sudo >/dev/null; then
    say "there is no sudo here, so run this as root: apt-get install $missing"
    exit 1
fi

say "installing $missing"
# One broken third-party source fails the update, and need not stop the installation.
apt_get update || true
# Container images drop /usr/share/doc, where the tests' proteins and graphs are.
# shellcheck disable=SC2086 # a list of names
apt_get install --no-install-recommends --no-remove --yes \
    -o 'Dpkg::Options::=--path-include=/usr/share/doc/libmetis-dev/*' \
    -o 'Dpkg::Options::=--path-include=/usr/share/doc/mmseqs2/*' $missing || {
    say "could not install $missing"
    exit 1
}
