#!/bin/sh
# Makes every picture and sound of Outpost and its example mods again, or those of the scripts named.
# Needs lua5.4, rsvg-convert, ImageMagick, sox and oggenc.
set -e
cd "$(dirname "$0")"
[ $# -gt 0 ] || set -- people props effects ground story mods sounds music
for script; do lua5.4 "$script.lua"; done
