#!/bin/bash
# Usage: windows-setup.sh <folder> <Claude Code version>
# Installs Wine 10 (from Debian 13; Wine 8 cannot start Claude Code), Node.js for Windows and Claude Code for Windows.
# About 3 GB. Needs root, mmdebstrap and micromamba.
set -eu
mkdir -p "$1"
cd "$1"

[ -d debian ] || mmdebstrap --quiet --variant=essential --include=wine,wine64 trixie debian
[ -d node ] || micromamba create -y -q -p "$PWD/node" --platform win-64 -c conda-forge nodejs=20

archive=$(npm pack --silent "@anthropic-ai/claude-code-win32-x64@$2")
rm -rf claude
mkdir claude
tar xzf "$archive" -C claude --strip-components=1
rm "$archive"

if [ ! -f prefix/system.reg ]; then
  mkdir -p prefix
  bwrap --unshare-all --clearenv --proc /proc --dev /dev --tmpfs /tmp \
    --ro-bind debian/usr /usr --ro-bind debian/etc /etc --bind prefix /prefix \
    --symlink usr/lib /lib --symlink usr/lib64 /lib64 --symlink usr/bin /bin \
    --setenv WINEPREFIX /prefix --setenv USER dev --setenv PATH /usr/bin \
    sh -c 'wineboot -i; wineserver -w' >/dev/null 2>&1
fi
