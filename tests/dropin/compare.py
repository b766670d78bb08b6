"""Compares every_symbol's output across the ways to run it.

compare.py LINKED                 with what cuBLAS 13.1 printed on an H100, kept in cublas_output.txt
compare.py LINKED REAL PRELOAD    with the cuBLAS that is here
"""
import math
import os
import pathlib
import re
import subprocess
import sys

SYMBOLS = 102


def run(command, **variables):
    return subprocess.run(command, env={**os.environ, **variables}, capture_output=True, text=True)


def parse(text):
    rows = {tuple(words[:2]): [float(word) for word in words[2:]] for words in map(str.split, text.splitlines())}
    assert len(rows) == 2 * SYMBOLS, text
    return rows


def compare(expected, program, **variables):
    result = run([program], VECBLAS_TRACE="1", **variables)
    assert result.returncode == 0, result.stdout + result.stderr[-2000:]
    taken = re.findall(r"^(cublas\w+_v2(?:_64)?|vecblas_\wrotm?g)\(.*\] (?:path=|done)", result.stderr, re.MULTILINE)
    assert len(taken) == 2 * SYMBOLS and len(set(taken)) == SYMBOLS, len(taken)
    for call, numbers in parse(result.stdout).items():
        # The data is such that only these two kinds of routine round at all.
        is_double = re.match("cublas[DZ]", call[0])
        tolerance = 0 if not re.search("nrm2|rotm?g", call[0]) else 1e-15 if is_double else 5e-7
        assert len(numbers) == len(expected[call])
        for got, wanted in zip(numbers, expected[call]):
            assert math.isclose(got, wanted, rel_tol=tolerance), (call, numbers, expected[call])


def check_overrun_is_refused(program, **variables):
    result = run([program, "overrun"], VECBLAS_CHECK="1", **variables)
    assert "CUBLAS_STATUS_INVALID_VALUE" in result.stdout, result.stdout
    assert "past the end of its allocation" in result.stderr, result.stderr


linked, *others = sys.argv[1:]
assert "libcublas" not in run([linked], LD_TRACE_LOADED_OBJECTS="1").stdout
if others:
    real, preload = others[0], os.path.abspath(others[1])
    answers = parse(run([real]).stdout)
    compare(answers, linked)
    compare(answers, real, LD_PRELOAD=preload)
    check_overrun_is_refused(linked)
    check_overrun_is_refused(real, LD_PRELOAD=preload)
else:
    compare(parse(pathlib.Path(__file__).with_name("cublas_output.txt").read_text()), linked)
