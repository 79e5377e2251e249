#!/bin/bash
# Prints all SYCL programs as one source, because each source costs ten seconds for SYCL's headers.
# A program gets a namespace for each of its exchanges, and its macros end with that.
# Usage: join-sycl.sh BUILD_FOLDER 'COMMON_HEADER...' PROGRAM...
set -euo pipefail
build=$1
read -ra headers <<<"$2"
shift 2

printf '#include "%s"\n' "${headers[@]}"
calls=
for program; do
    exchanges=$(sed -n 's|^//! exchanges ||p' "$program")
    mapfile -t macros < <(echo SHUFFLE
        sed -n '/^struct program /,$ s/^#define \(\w*\).*/\1/p' "$program" | sort -u)
    for exchange in ${exchanges:-local}; do
        name=${program#"$build"/}
        name=${name%.cpp}_$exchange
        name=${name//[\/-]/_}
        echo "namespace $name {"
        printf '#pragma push_macro("%s")\n' "${macros[@]}"
        echo "#define SHUFFLE $([[ $exchange == shuffle ]] && echo 1 || echo 0)"
        echo "#include \"${program#"$build"/}\""
        printf '#pragma pop_macro("%s")\n' "${macros[@]}"
        echo '}'
        calls+="    $name::add_program(forms);"$'\n'
    done
done
printf 'std::vector<form> all_forms()\n{\n    std::vector<form> forms;\n%s    return forms;\n}\n' "$calls"
