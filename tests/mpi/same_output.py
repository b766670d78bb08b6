"""same_output.py MPIRUN PROGRAM RANKS...: on each number of ranks, it must print what one rank does on the host."""
import os
import subprocess
import sys

mpirun, program, *counts = sys.argv[1:]
wanted = subprocess.check_output([mpirun, "-n", "1", program], text=True, env={**os.environ, "VECBLAS_BACKEND": "host"})
assert "0x" in wanted, wanted
for ranks in counts:
    got = subprocess.check_output([mpirun, "-n", ranks, program], text=True)
    assert got == wanted, f"{ranks} ranks print\n{got}and not\n{wanted}"
