#!/bin/sh
# Prints C that holds the file NAME.json as the text NAME_json, less its indentation.
set -e
echo "const char $(basename "$1" .json | tr - _)_json[] = {"
sed 's/^ *//' "$1" | od -An -v -td1 | sed -E 's/-?[0-9]+/(char)&,/g'
echo "0};"
