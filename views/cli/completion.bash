# Bash completion for keystep. The subcommands, options and lessons come from the program itself.
_keystep() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --profile) choices='3.0 6.2 7.0 7.2 8.8 valkey-9.1' ;;
    --lang) choices='en zh' ;;
    --format) choices='html cast svg md' ;;
    --workload) choices='uniform burst mixed sessions cancel far' ;;
    --compare) choices='all lazy sweep-random sweep-cursor full-scan heap wheel tiered ebuckets windows' ;;
    drill) choices='strings encodings intset lists rehash scan skiplist ttl sweep eviction transactions bitmaps heap wheels persistence memory object fields cacheline ebuckets windows shrink' ;;
    --load | --config | --output | --disk | --save) ;;
    *)
        if [[ $word == -* ]]; then
            choices=$(keystep --help | grep -oE -e '--[a-z][a-z-]*')
        elif ((COMP_CWORD == 1)); then
            choices=$(keystep --help --lang en | sed -n 's/^  keystep \([a-z][a-z]*\).*/\1/p')
        else
            choices=$(keystep lessons | cut -d ' ' -f 1)
        fi
        ;;
    esac
    # shellcheck disable=SC2207 # no choice holds a space
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
# With no match, the shell offers file names.
complete -o default -F _keystep keystep
