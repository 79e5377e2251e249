#!/bin/bash
# Copies the manual, with its pictures, into a folder. A link into the source becomes its text.
# Run it in the root of the tree.
set -euo pipefail
folder=$1

for file in CITATION.cff LICENSE plots/*/*.svg plots/*/*.png; do
    install -D -m 644 "$file" "$folder/$file"
done
for page in *.md docs/*.md; do
    sed -E '
        s#\]\((\.\./)?(docs/[^)]*|plots/[^)]*\.(svg|png)|CITATION.cff|LICENSE)\)#]\n(\1\2)#g
        s#\[([^]]*)\]\((\.\./[^)]*|[a-z]+/[^)]*)\)#\1#g
        s#\]\n#]#g' "$page" | install -D -m 644 /dev/stdin "$folder/$page"
done
