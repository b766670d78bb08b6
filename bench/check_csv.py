"""check_csv.py BENCH: the CSV file keeps every release's columns, on the back end that the environment names."""
import csv
import os
import subprocess
import sys
import tempfile

COLUMNS_OF_1_1 = ("routine,n,incx,incy,offx,offy,batch,gap,scalars,timing,bytes,vecblas_us,rival_us,other,other_us,"
                  "threads,spread").split(",")

with tempfile.NamedTemporaryFile("r") as file:
    subprocess.run([sys.argv[1], "--routine", "sswap,ddot", "--n", "1000", "--quiet", "--csv", file.name], check=True)
    header, *rows = csv.reader(file)

assert header[:len(COLUMNS_OF_1_1)] == COLUMNS_OF_1_1, header
assert rows
for row in rows:
    assert len(row) == len(header), row
    cells = dict(zip(header, row))
    if os.environ["VECBLAS_BACKEND"] == "cuda":
        assert float(cells["cublas_us"]) == float(cells["rival_us"]) > 0, row
    else:
        assert cells["cublas_us"] == "", row  # as in 1.0: the host's rival is not cuBLAS
