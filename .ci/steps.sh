# What the scripts in this folder share. They set `scratch` to an empty folder first.
declare -A started

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

# Runs a function in the background. Its output is held back until `finish` is given its name.
begin() {
    "$1" >"$scratch/$1.log" 2>&1 &
    started[$1]=$!
}

finish() {
    local status=0
    wait "${started[$1]}" || status=$?
    cat "$scratch/$1.log"
    return "$status"
}

apt_install() {
    local missing=() package
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    if ((${#missing[@]})); then
        [[ -e $scratch/apt-updated ]] || apt-get update -qq
        touch "$scratch/apt-updated"
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
            -o Dpkg::Options::=--force-unsafe-io "${missing[@]}" >/dev/null
    fi
}
