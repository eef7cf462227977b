#!/usr/bin/env bash
# Prints each place where a checkout, or its build, breaks one rule about what may depend on what.
# Usage: arrows.sh includes|names|libraries|links|exports SOURCE BUILD
set -euo pipefail
shopt -s inherit_errexit
build=$(realpath "$3")
cd "$2"

c_library='^(assert|ctype|errno|float|inttypes|limits|math|std(align|arg|atomic|bool|def|int|io|lib)|string|time)\.h$'

# A module's folder is the one that holds its tn_module_entry.
owner_of() {
    local folder
    for folder in core sdk "${module_folders[@]}"; do
        [[ $1 != "$folder"/* ]] || { owner=$folder && return; }
    done
    owner='no module'
}

# Where the compiler would find a header in the checkout. Nothing for one of the system's.
locate() {
    local folder
    header=
    for folder in "${1%/*}" sdk/include core .; do
        [[ ! -f $folder/$2 ]] || { header=$folder/$2 && break; }
    done
    [[ $header != *./* ]] || header=$(realpath --relative-to=. "$header")
}

includes() {
    local module_folders file name header owner home
    mapfile -t module_folders < <(grep -rlw 'tn_module tn_module_entry' modules | xargs dirname)
    grep -rE --include='*.[ch]' '^\s*#\s*include' core modules sdk |
        sed -E 's/:[^<"]*[<"]([^>"]*).*/ \1/' |
        while read -r file name; do
            owner_of "$file" && home=$owner
            locate "$file" "$name"
            if [[ $header ]]; then
                owner_of "$header"
                [[ $owner == sdk || ($owner == "$home" && $home != 'no module') ]] || echo "$file includes $header"
            elif [[ $home == sdk && ! $name =~ $c_library ]]; then
                echo "$file includes $name"
            fi
        done
}

# The words left out are the core's own too: a flag, a JSON value, a key of components/*.json and an event's field.
names() {
    local words
    words=$(grep -oE '"backend":"[^"]*"|"components":\[[^]]*' "$build/modules/index.json" | cut -d: -f2 |
        grep -oE '[a-z0-9_-]+' | grep -vxE 'json|null|script|text' | paste -sd'|')
    grep -rnoE "\"($words)\"|tenon/($words)\.h" core --include='*.[ch]' || (($? == 1))
}

needed_by() { readelf --dynamic "$1" | sed -nE 's/.*\(NEEDED\).*\[(.*)\]/\1/p'; }

libraries() {
    needed_by "$build/tenon" | sed -E '/^(lib(zip|cjson|c|m|dl|asan|ubsan)|ld-linux.*)\.so/d; s/^/tenon needs /'
}

links() {
    local module library needed
    for module in "$build"/modules/*.so; do
        needed=$(needed_by "$module")
        for library in $needed; do
            [[ ! -e $build/modules/${library##*/} ]] || echo "${module##*/} links ${library##*/}"
        done
    done
}

# The sanitizers and the linker add symbols of their own.
exports() {
    local module symbols added='/^(__(odr_asan|asan|ubsan).*|__bss_start|_edata|_end)$/d'
    for module in "$build"/modules/*.so; do
        symbols=$(nm --dynamic --defined-only --just-symbols "$module" | sed -E "$added" | paste -sd' ')
        [[ $symbols == tn_module_entry ]] || echo "${module##*/} exports $symbols"
    done
}

case $1 in
includes | names | libraries | links | exports) "$1" ;;
*) exit 2 ;;
esac
