#compdef keystep
# Zsh completion for keystep. The subcommands, options and lessons come from the program itself.
case ${words[CURRENT - 1]} in
--profile) compadd 3.0 6.2 7.0 7.2 8.8 valkey-9.1 ;;
--lang) compadd en zh ;;
--format) compadd html cast svg md ;;
--workload) compadd uniform burst mixed sessions cancel far ;;
--compare) compadd all lazy sweep-random sweep-cursor full-scan heap wheel tiered ebuckets windows ;;
--load | --config | --output | --disk | --save) _files ;;
*)
    if [[ $PREFIX == -* ]]; then
        compadd -- $(keystep --help | grep -oE -e '--[a-z][a-z-]*')
    elif ((CURRENT == 2)); then
        compadd $(keystep --help --lang en | sed -n 's/^  keystep \([a-z][a-z]*\).*/\1/p')
    else
        compadd $(keystep lessons | cut -d ' ' -f 1)
        _files
    fi
    ;;
esac
