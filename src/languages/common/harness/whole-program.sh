# Usage: sh whole-program.sh INPUT_FILE ANSWER_FILE INPUT_IS_ARGUMENT COMMAND...   (the first three may be empty)

input=${1:+./$1}
input=${input:-$TMPDIR/.assay-input} answer=$2 is_argument=$3
shift 3
cat >"$input"
[ -z "$is_argument" ] || while IFS= read -r line || [ -n "$line" ]; do set -- "$@" "$line"; done <"$input"
[ -n "$answer" ] || exec "$@" <"$input"

"$@" <"$input" >.assay-printed || exit
[ -e "./$answer" ] || answer=.assay-printed
cat "./$answer"
