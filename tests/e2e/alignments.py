#!/usr/bin/env python3
"""Seeded sequences, and the properties that every alignment of them must have.

Usage: alignments.py draw dna|protein SEED     writes q.fa and db.fa
       alignments.py check dna|protein MODE    checks out.scores, out.sam, out.blast6, out.pairwise

The outputs must hold every pair, with gap costs 8/2, and for DNA with 2/-3 on both strands.
"""
import ctypes
import ctypes.util
import itertools
import random
import re
import sys
from pathlib import Path
from typing import Callable, Iterator

LETTERS = {"dna": "ACGT", "protein": "ARNDCQEGHILKMFPSTWYV"}
GAP_OPEN, GAP_EXTEND = 8, 2
BLOSUM62 = Path(__file__).parents[2] / "workloads/smith_waterman/matrices/BLOSUM62"

Matrix = dict[tuple[str, str], int]


def reverse_complement(bases: str) -> str:
    return bases[::-1].translate(str.maketrans("ACGT", "TGCA"))


def draw(alphabet: str, seed: str) -> None:
    chance = random.Random(seed)

    def residues(lowest: int, highest: int) -> str:
        return "".join(chance.choices(LETTERS[alphabet], k=chance.randint(lowest, highest)))

    def relative(subject: str) -> str:
        pieces = re.findall(".{1,3}", subject[chance.randrange(len(subject)) // 2:])
        changed = (piece if chance.random() < 0.85 else residues(0, 6) for piece in pieces)
        query = residues(0, 9) + "".join(changed) + residues(1, 9)
        return reverse_complement(query) if alphabet == "dna" and chance.random() < 0.5 else query

    subjects = [residues(1, 1)] + [residues(20, 300) for _ in range(7)]
    queries = [relative(subject) for subject in subjects * 2] + [residues(1, 1)]
    for path, prefix, sequences in ("q.fa", "q", queries), ("db.fa", "s", subjects):
        Path(path).write_text("".join(f">{prefix}{i}\n{x}\n" for i, x in enumerate(sequences)))


def read_fasta(path: str) -> dict[str, str]:
    return dict(re.findall(r">(.*)\n(.*)", Path(path).read_text()))


def read_table(path: str) -> list[list[str]]:
    return [line.split("\t") for line in Path(path).read_text().splitlines() if line[0] != "@"]


def read_matrix(alphabet: str) -> Matrix:
    if alphabet == "dna":
        return {(a, b): 2 if a == b else -3 for a in "ACGT" for b in "ACGT"}
    head, *rows = (line.split() for line in BLOSUM62.read_text().splitlines() if line[0] != "#")
    return {(row[0], letter): int(score) for row in rows for letter, score in zip(head, row[1:])}


def parasail_scorer(alphabet: str, mode: str) -> Callable[[str, str], int]:
    parasail = ctypes.CDLL(ctypes.util.find_library("parasail"))
    align = parasail["parasail_" + {"local": "sw", "global": "nw", "semi-global": "sg"}[mode]]
    for function in align, parasail.parasail_matrix_create, parasail.parasail_matrix_lookup:
        function.restype = ctypes.c_void_p
    matrix = ctypes.c_void_p(parasail.parasail_matrix_create(b"ACGT", 2, -3) if alphabet == "dna"
                             else parasail.parasail_matrix_lookup(b"blosum62"))
    return lambda a, b: parasail.parasail_result_get_score(ctypes.c_void_p(
        align(a.encode(), len(a), b.encode(), len(b), GAP_OPEN, GAP_EXTEND, matrix)))


class Record:
    """A SAM record, as two rows with '-' for gaps, and where their ends are."""

    def __init__(self, fields: list[str], query: str, subject: str):
        self.names = [fields[0], fields[2]]
        self.is_reverse = bool(int(fields[1]) & 16)
        self.tags = {tag[:2]: tag[5:] for tag in fields[11:]}
        assert fields[9] == (reverse_complement(query) if self.is_reverse else query)
        cigar = re.fullmatch(r"(?:(\d+)S)?((?:[1-9]\d*[MID])+)(?:(\d+)S)?", fields[5])
        assert cigar
        start, position = int(cigar[1] or 0), int(fields[3]) - 1
        i, j = start, position
        self.upper = self.lower = ""
        for digits, operation in re.findall(r"(\d+)(.)", cigar[2]):
            length = int(digits)
            self.upper += "-" * length if operation == "D" else fields[9][i:i + length]
            self.lower += "-" * length if operation == "I" else subject[j:j + length]
            i += length * (operation != "D")
            j += length * (operation != "I")
        assert i + int(cigar[3] or 0) == len(query) and j <= len(subject)
        self.starts, self.ends = [start == 0, position == 0], [i == len(query), j == len(subject)]
        self.query_span = [len(query) - start, len(query) - i + 1] if self.is_reverse else [
            start + 1, i]
        self.subject_span = [position + 1, j]
        self.gaps = [len(gap) for gap in re.findall("-+", self.upper + " " + self.lower)]
        self.pairs = [pair for pair in zip(self.upper, self.lower) if "-" not in pair]
        self.identities = sum(a == b for a, b in self.pairs)

    def score(self, matrix: Matrix) -> int:
        return (sum(matrix[pair] for pair in self.pairs)
                - sum(GAP_OPEN + (length - 1) * GAP_EXTEND for length in self.gaps))


def check_blast6(record: Record, row: list[str]) -> None:
    direction = -1 if record.is_reverse else 1
    numbers = [len(record.upper), len(record.pairs) - record.identities, len(record.gaps),
               *record.query_span[::direction], *record.subject_span[::direction]]
    assert row == [*record.names, f"{100 * record.identities / len(record.upper):.3f}",
                   *map(str, numbers), record.tags.get("ZE", "NA"), record.tags.get("ZB", "NA")]


def check_view(record: Record, view: str, matrix: Matrix) -> None:
    assert view.startswith(record.names[1] + " ")
    assert re.search(rf"^Score = {record.tags['AS']}\b", view, re.M)
    assert f"Identities = {record.identities}/{len(record.upper)} " in view
    assert f"Gaps = {sum(record.gaps)}/{len(record.upper)} " in view
    for label, letters, span, step in (
            ("Query", record.upper, record.query_span, -1 if record.is_reverse else 1),
            ("Sbjct", record.lower, record.subject_span, 1)):
        rows = re.findall(rf"^{label} +(\d*) +([A-Z-]+) *(\d*)$", view, re.M)
        assert "".join(row[1] for row in rows) == letters
        position = span[0]
        for first, part, last in rows:
            count = len(part.replace("-", ""))
            assert (first, last) == ((str(position), str(position + step * (count - 1)))
                                     if count else ("", ""))
            position += step * count
    marks = "".join(marks[len(margin):] for margin, marks in re.findall(
        r"^(Query +\d* +)[A-Z-].*\n(.*)", view, re.M))
    assert marks == "".join("|" if a == b else "+" if matrix.get((a, b), 0) > 0 else " "
                            for a, b in zip(record.upper, record.lower))


def check_primaries(sam: list[list[str]]) -> Iterator[str]:
    for query, group in itertools.groupby(sam, lambda fields: fields[0]):
        records = list(group)
        primary, = (fields for fields in records if not int(fields[1]) & 256)
        assert len(records) == 1 or primary is max(records, key=lambda fields: int(fields[11][5:]))
        yield query


def check(alphabet: str, mode: str) -> None:
    queries, subjects, matrix = read_fasta("q.fa"), read_fasta("db.fa"), read_matrix(alphabet)
    peer = parasail_scorer(alphabet, mode)
    best = {(q, s): max(peer(strand, subjects[s]) for strand in
                        [query] + [reverse_complement(query)] * (alphabet == "dna"))
            for q, query in queries.items() for s in subjects}
    assert read_table("out.scores")[1:] == [[*names, str(score)] for names, score in best.items()]

    sam = read_table("out.sam")
    assert list(check_primaries(sam)) == list(queries)
    records = [Record(row, queries[row[0]], subjects[row[2]]) for row in sam if row[1] != "4"]
    assert [record.names for record in records] == [
        list(names) for names, score in best.items() if mode != "local" or score > 0]
    assert any(record.gaps for record in records)
    assert any(record.is_reverse for record in records) == (alphabet == "dna")

    views = re.split("^> ", Path("out.pairwise").read_text(), flags=re.M)[1:]
    for record, row, view in zip(records, read_table("out.blast6"), views, strict=True):
        assert record.score(matrix) == int(record.tags["AS"]) == best[row[0], row[1]]
        assert int(record.tags["NM"]) == len(record.upper) - record.identities
        assert ("ZE" in record.tags) == (mode == "local")
        assert min(sum(record.starts), sum(record.ends)) >= ["local", "semi-global",
                                                             "global"].index(mode)
        check_blast6(record, row)
        check_view(record, view, matrix)


if __name__ == "__main__":
    {"draw": draw, "check": check}[sys.argv[1]](*sys.argv[2:])
