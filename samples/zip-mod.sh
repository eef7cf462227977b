#!/bin/sh
# zip-mod.sh FOLDER/mod.json ZIP DEPFILE: zips a mod, and lists its files for the build. The same files give
# the same bytes, because what is zipped is a sorted copy with fixed times and modes.
set -eu
export LC_ALL=C TZ=UTC
folder=$(dirname "$1")
zip=$(realpath "$2")
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT

echo "$2: $(find "$folder" | sed 's/ /\\ /g' | tr '\n' ' ')" >"$3"
cp -R "$folder/." "$copy"
cd "$copy"
find . -type f -exec chmod 644 {} + -exec touch -t 202001010000 {} +
rm -f "$zip"
find . -type f | sort | zip -q -X -@ "$zip"
