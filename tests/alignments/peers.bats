# Alignments, as real samtools reads them and beside real BLAST's.
# shellcheck disable=SC2154 # bats' `run` sets output and stderr

load ../e2e/common

REAL_PROTEINS=/usr/share/doc/mmseqs2/example-data/DB.fasta.gz
FILES=(--query q.fa --db db.fa)

draw() {
    "$ROOT/tests/e2e/alignments.py" draw "$@"
}

# Without a word of complaint, samtools takes out.sam to a sorted and indexed BAM, and loses nothing.
samtools_accepts() {
    run --separate-stderr -0 samtools sort -o out.bam out.sam
    equals "$stderr" ''
    samtools index out.bam
    equals "$(samtools view out.bam | cut -f 1-9,12-13 | sort)" \
        "$(grep -v '^@' out.sam | cut -f 1-9,12-13 | sort)"
}

@test "samtools accepts DNA in every mode, counts the same edits, and recovers the reads" {
    draw dna 1
    printf '>%s\n%s\n' empty '' unknown NNNN | tee -a q.fa >>db.fa
    for command in 'search --backend simd' 'align --mode '{local,global,semi-global}; do
        # shellcheck disable=SC2086 # the command is several words
        swbench $command "${FILES[@]}" --match 2 --gap-open 7 --both-strands --force -o out.sam
        samtools_accepts
        grep -v -e '^>empty' -e '^$' db.fa >reference.fa
        run --separate-stderr -0 samtools calmd out.bam reference.fa
        equals "$(grep -v 'no sequence' <<<"$stderr")" ''
        equals "$(samtools fasta out.sam 2>/dev/null | grep '^[ACGTN]')" "$(grep '^[ACGTN]' q.fa)"
    done
}

@test "samtools gives the reads back with their qualities" {
    draw dna 1
    awk '/^>/ { name = substr($0, 2); next }
        length { qualities = ""; for (i = 1; i <= length; i++) qualities = qualities sprintf("%c", 33 + i % 90)
                 printf "@%s\n%s\n+\n%s\n", name, $0, qualities }' q.fa >q.fq
    swbench search --backend simd --query q.fq --db db.fa --match 2 --both-strands -o out.sam
    samtools_accepts
    samtools fastq out.sam | cmp - q.fq
}

@test "samtools accepts real proteins, compressed too" {
    gzip -dc $REAL_PROTEINS | head -n 20 >q.fa
    printf '>stop\nMKV*\n' >>q.fa
    swbench search --backend simd --query q.fa --db $REAL_PROTEINS -o out.sam.gz
    equals "$(samtools view --count out.sam.gz)" 110
    gzip -d out.sam.gz
    samtools_accepts
}

@test "bit scores and E-values are blastp's, under each of its scorings" {
    # Without the ambiguous letters, which NCBI's matrices score otherwise than the classic ones.
    gzip -dc $REAL_PROTEINS | head -n 400 | sed '/^>/!s/[BJOUXZ]//g' >db.fa
    awk 'NR > 2 && NR <= 10' db.fa >q.fa
    printf '>peptide\n%s\n' "$(sed -n 2p db.fa | cut -c 101-125)" >>q.fa
    "$ROOT/tests/alignments/blast.py" blastp >&3
}

@test "bit scores and E-values are blastn's, under each of its scorings" {
    draw dna 2
    "$ROOT/tests/alignments/blast.py" blastn >&3
}
