"""Compares the output of a program that calls every symbol of an API (typed, ex or legacy) across the ways to run it.

compare.py API LINKED                 with what cuBLAS 13.1 printed on an H100, kept in cublas_output
compare.py API LINKED REAL PRELOAD    with the cuBLAS that is here
"""
import math
import os
import pathlib
import re
import subprocess
import sys

api, linked, *others = sys.argv[1:]
SYMBOLS = {"typed": 102, "ex": 26, "legacy": 54}[api]


def run(command, **variables):
    return subprocess.run(command, env={**os.environ, **variables}, capture_output=True, text=True)


def parse(text):
    rows = {tuple(words[:2]): [float(word) for word in words[2:]] for words in map(str.split, text.splitlines())}
    assert len({name for name, _ in rows if name.startswith("cublas")}) == SYMBOLS, text
    return rows


def tolerance(name, form):
    """The data is such that only nrm2, rotg and rotmg round before they store, so all else must be exact."""
    if not re.search("nrm2|rotm?g", name, re.IGNORECASE):
        return 0
    letter = form.split(":")[1][0] if api == "ex" else name[len("cublas")].lower()
    return 1e-15 if letter in "dz" else 5e-7


def compare(expected, program, **variables):
    result = run([program], VECBLAS_TRACE="summary", **variables)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]
    taken = set(re.findall(r"^ *\d+  (cublas(?![GS]etVector)\w+) +taken$", result.stderr, re.MULTILINE))
    assert len(taken) == SYMBOLS, result.stderr
    for cause in re.findall(r"passed on to cuBLAS: (.*)", result.stderr):
        assert "combination of types" in cause, cause
    rows = parse(result.stdout)
    assert rows.keys() == expected.keys(), rows.keys() ^ expected.keys()
    for call, numbers in rows.items():
        assert len(numbers) == len(expected[call])
        for got, wanted in zip(numbers, expected[call]):
            assert math.isclose(got, wanted, rel_tol=tolerance(*call)), (call, numbers, expected[call])


def check_overrun_is_refused(program, **variables):
    result = run([program, "overrun"], VECBLAS_CHECK="1", **variables)
    assert "CUBLAS_STATUS_INVALID_VALUE" in result.stdout, result.stdout
    assert "past the end of its allocation" in result.stderr, result.stderr


assert "libcublas" not in run([linked], LD_TRACE_LOADED_OBJECTS="1").stdout
if api == "legacy":
    assert run([linked, "bad"]).stdout.split()[2::3] == ["0", "7", "0"]
if others:
    real, preload = others[0], os.path.abspath(others[1])
    answers = parse(run([real]).stdout)
    compare(answers, linked)
    if api != "legacy":
        compare(answers, real, LD_PRELOAD=preload)
    if api == "typed":
        check_overrun_is_refused(linked)
        check_overrun_is_refused(real, LD_PRELOAD=preload)
else:
    compare(parse((pathlib.Path(__file__).parent / f"cublas_output/{api}.txt").read_text()), linked)
