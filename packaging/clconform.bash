# shellcheck shell=bash
# Bash completion for clconform. Commands, options and test ids come from the binary, so they match its version.

_clconform_offer() {
    mapfile -t COMPREPLY < <(compgen "$@")
}

# Offers ids up to their next slash. Readline replaces only the text after the last = of the word.
_clconform_ids() {
    local program=$1 typed=$2 replaced=''
    [[ $typed == *=* && $COMP_WORDBREAKS == *=* ]] && replaced=${typed%=*}=
    mapfile -t COMPREPLY < <("$program" list --profile full 2>/dev/null | awk -v typed="$typed" -v skip=${#replaced} '
        substr($0, 1, length(typed)) == typed {
            slash = index(substr($0, length(typed) + 1), "/")
            part = substr(slash ? substr($0, 1, length(typed) + slash) : $0, skip + 1)
            if (!seen[part]++) print part
        }')
    [[ ${COMPREPLY[*]} == */ ]] && compopt -o nospace 2>/dev/null
    return 0
}

_clconform() {
    local program=${1/#\~/$HOME} line=${COMP_LINE:0:COMP_POINT} current previous='' word commands words command=()
    current=${line##* }
    read -r -a words <<<"${line%"$current"}"
    ((${#words[@]} > 1)) && previous=${words[-1]}
    COMPREPLY=()

    case $previous in
    --profile)
        _clconform_offer -W 'quick default full' -- "$current"
        return
        ;;
    --device | --reference)
        _clconform_offer -W 'cpu gpu' -- "$current"
        return
        ;;
    --filter | --exclude | --after)
        _clconform_ids "$program" "$current"
        return
        ;;
    --wrapper)
        _clconform_offer -c -- "$current"
        return
        ;;
    --icd | --baseline | --skips | --flakes | --out | --junit)
        compopt -o default 2>/dev/null
        return
        ;;
    esac

    local help
    help=$("$program" --help)
    [[ $previous == --* && $help =~ $'\n  '"$previous "[A-Z] ]] && return
    commands=$(sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p' <<<"$help")
    for word in "${words[@]:1}"; do
        [[ ${#command[@]} == 0 && $'\n'$commands$'\n' == *$'\n'"$word"$'\n'* ]] && command=("$word")
    done

    if [[ $current == -* ]]; then
        _clconform_offer -W "$("$program" "${command[@]}" --help | sed -n 's/^  \(--[a-z-]*\).*/\1/p')" -- "$current"
    else
        ((${#words[@]} == 1)) && _clconform_offer -W "$commands" -- "$current"
        compopt -o default 2>/dev/null
    fi
    return 0
}

complete -F _clconform clconform
