"""Runs Netlib's level-1 testers (Debian's libblas-test) on the adapter: run_testers.py ADAPTER"""
import glob
import os
import re
import shutil
import subprocess
import sys

SUBPROGRAMS = {"xblat1s": 13, "xblat1d": 13, "xblat1c": 10, "xblat1z": 10}
THROUGH_DDOT = {"sdsdot", "dsdot"}

search = os.pathsep.join([os.environ["PATH"], *glob.glob("/usr/lib/*/blas")])
libraries = os.pathsep.join([os.path.dirname(os.path.abspath(sys.argv[1])), os.environ.get("LD_LIBRARY_PATH", "")])
variables = {"LD_LIBRARY_PATH": libraries, "VECBLAS_TRACE": "1", "ASAN_OPTIONS": "verify_asan_link_order=0"}
backend = os.environ["VECBLAS_BACKEND"]

for name, count in SUBPROGRAMS.items():
    tester = shutil.which(name, path=search)
    if not tester:
        print(f"{name} is not installed")
        sys.exit(77)
    run = subprocess.run([tester], env={**os.environ, **variables}, capture_output=True, text=True)
    print(run.stdout)
    assert run.returncode == 0, run.stderr[-2000:]

    # They exit with 0 whatever they find.
    tested = [routine.lower() for routine in re.findall(r"Test of subprogram number +\d+ +(\w+)", run.stdout)]
    assert "FAIL" not in run.stdout
    assert run.stdout.count("----- PASS -----") == len(tested) >= count

    reached = set(re.findall(rf"^vecblas_(\w+)\(.*\) \[{backend}\]", run.stderr, re.MULTILINE))
    assert set(tested) - reached <= THROUGH_DDOT, set(tested) - reached
