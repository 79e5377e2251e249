#!/usr/bin/env python3
"""Compares `swbench search --format blast6` with BLAST, under every scoring that BLAST supports.

Usage: blast.py blastp|blastn, in a folder that holds q.fa and db.fa.
"""
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from typing import Any, Iterator

MATRICES = "BLOSUM45 BLOSUM50 BLOSUM62 BLOSUM80 BLOSUM90 PAM30 PAM70 PAM250".split()
# The last two are multiples of others.
REWARDS = [(1, -1), (1, -2), (1, -3), (1, -4), (1, -5), (2, -3), (2, -5), (2, -7), (3, -2), (3, -4),
           (4, -5), (5, -4), (2, -4), (4, -6)]
BITS_TOLERANCE = 0.1
EVALUE_FACTOR = 1.1


@dataclass
class Tally:
    scorings: int = 0
    hits: int = 0
    same_columns: int = 0
    bits: float = 0
    factor: float = 1


def run(*command: Any, check: bool = True) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    assert not check or done.returncode == 0, (command, done.stderr)
    return done.stdout if check else done.stderr


def blast(flags: list[Any], gaps: tuple[int, int], check: bool = True) -> str:
    return run(*flags, "-query", "q.fa", "-subject", "db.fa", "-gapopen", gaps[0], "-gapextend",
               gaps[1], "-evalue", 100, "-max_hsps", 1, "-outfmt", 15, check=check)


def protein_scorings() -> Iterator[tuple[list[Any], list[Any], tuple[int, int]]]:
    for matrix in MATRICES:
        theirs = ["blastp", "-comp_based_stats", 0, "-matrix", matrix]
        # The built-in BLOSUM80 is on another scale than NCBI's.
        ours = ["--matrix", "/usr/share/ncbi/data/BLOSUM80" if matrix == "BLOSUM80" else matrix]
        for existence, extension in set(re.findall(r"\b(\d\d?), (\d)\b",
                                                   blast(theirs, (1, 1), check=False))):
            yield theirs, ours, (int(existence), int(extension))


def dna_scorings() -> Iterator[tuple[list[Any], list[Any], tuple[int, int]]]:
    for match, mismatch in REWARDS:
        theirs = ["blastn", "-task", "blastn", "-dust", "no", "-reward", match, "-penalty", mismatch]
        ours = ["--match", match, "--mismatch", mismatch, "--both-strands"]
        refusal = blast(theirs, (100, 1), check=False)
        listed = set(re.findall(r"(\d+) and ([1-9]\d*) are supported", refusal))
        for gaps in {(int(a), int(b)) for a, b in listed} | {(40, 20)}:
            # Here blastn computes a K above 1, though K cannot change with the scale.
            if (match, mismatch) != (4, -6) or gaps < (12, 8):
                yield theirs, ours, gaps


def their_hits(text: str) -> Iterator[tuple[tuple[str, str], dict[str, Any]]]:
    for output in json.loads(text)["BlastOutput2"]:
        for result in output["report"]["results"]["bl2seq"]:
            for hit in result["hits"]:
                names = result["query_title"].split()[0], hit["description"][0]["title"].split()[0]
                yield names, hit["hsps"][0]


def their_columns(hsp: dict[str, Any]) -> list[str]:
    length = hsp["align_len"]
    numbers = [length, length - hsp["identity"] - hsp["gaps"],
               len(re.findall("-+", hsp["qseq"] + " " + hsp["hseq"])),
               hsp["query_from"], hsp["query_to"], hsp["hit_from"], hsp["hit_to"]]
    return [f"{100 * hsp['identity'] / length:.3f}"] + [str(number) for number in numbers]


def our_rows(*flags: Any) -> dict[tuple[str, str], list[str]]:
    text = run("swbench", "search", "--backend", "simd", "--threads", 1, "--query", "q.fa", "--db",
               "db.fa", "--all", *flags)
    rows = [line.split("\t") for line in text.splitlines()]
    return {(row[0], row[1]): row[2:] for row in rows}


def compare(theirs: list[Any], ours: list[Any], gaps: tuple[int, int], tally: Tally) -> None:
    ours = ours + ["--gap-open", sum(gaps), "--gap-extend", gaps[1]]
    scores, rows = our_rows(*ours), our_rows(*ours, "--format", "blast6", "--evalue", 1000)
    hits_before = tally.hits
    for names, hsp in their_hits(blast(theirs, gaps)):
        # BLAST is a heuristic, and may miss the best alignment.
        assert int(scores[names][0]) >= hsp["score"], (ours, names)
        if int(scores[names][0]) > hsp["score"]:
            continue
        evalue, bits = map(float, rows[names][8:])
        low, high = sorted(max(value, 1e-180) for value in (evalue, hsp["evalue"]))
        tally.hits += 1
        tally.same_columns += rows[names][:8] == their_columns(hsp)
        tally.bits = max(tally.bits, abs(bits - hsp["bit_score"]))
        tally.factor = max(tally.factor, high / low)
        assert tally.bits <= BITS_TOLERANCE and tally.factor <= EVALUE_FACTOR, (
            ours, names, rows[names], hsp["evalue"], hsp["bit_score"])
    assert tally.hits > hits_before, ours
    tally.scorings += 1


def main() -> None:
    tally = Tally()
    for scoring in {"blastp": protein_scorings, "blastn": dna_scorings}[sys.argv[1]]():
        compare(*scoring, tally)
    print(f"# {sys.argv[1]}: {tally.scorings} scorings, {tally.hits} hits of equal score; "
          f"bits within {tally.bits:.3f}, E-values within a factor of {tally.factor:.3f}; "
          f"{tally.same_columns} have all other columns equal")
    # The others are among several alignments that are as good.
    assert tally.scorings > 60 and tally.same_columns > 0.7 * tally.hits


if __name__ == "__main__":
    main()
