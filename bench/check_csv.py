"""check_csv.py BENCH: the CSV file has the columns that the manual names, on the environment's back end."""
import csv
import subprocess
import sys
import tempfile

with tempfile.NamedTemporaryFile("r") as file:
    subprocess.run([sys.argv[1], "--routine", "sswap,ddot", "--n", "1000", "--quiet", "--csv", file.name], check=True)
    header, *rows = csv.reader(file)

assert {"vecblas_us", "rival_us", "other", "other_us", "mode"} <= set(header), header
assert rows
for row in rows:
    assert len(row) == len(header) and float(row[header.index("vecblas_us")]) > 0, row
