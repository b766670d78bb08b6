"""The rows of a benchmark's CSV file."""
import csv
import re
from dataclasses import dataclass
from pathlib import Path

GIB = 2**30


@dataclass(frozen=True)
class Cell:
    routine: str
    n: int
    strides: tuple[int, ...]
    offset: bool
    batch: int
    gap: int
    scalars: str
    timing: str
    moved: int
    ours: float
    rival: float
    other_name: str
    other: float
    threads: int
    spread: int
    mode: str

    def named(self, pattern: str) -> bool:
        return re.fullmatch(pattern, self.routine) is not None

    @property
    def type(self) -> str:
        name = self.routine.removeprefix("i")
        return name[1] if re.match("(sc|dz)(nrm2|asum|amax)", name) else name[0]

    @property
    def sixteen(self) -> bool:
        return self.named("i?(h|bf)[a-z2]+")

    @property
    def vector_bytes(self) -> int:
        return self.n * ({"s": 4, "d": 8, "c": 8, "z": 16, "h": 2, "b": 2}.get(self.type, 4) if self.ours else 4)

    @property
    def widest(self) -> int:
        return max((abs(stride) for stride in self.strides), default=1)

    @property
    def single(self) -> bool:
        """One call on warm vectors."""
        return self.timing == "warm" and not self.batch and bool(self.strides)

    @property
    def plain(self) -> bool:
        """Also contiguous and aligned."""
        return self.single and not self.offset and set(self.strides) == {1}

    @property
    def rate(self) -> float:
        """GB/s"""
        return self.moved / (self.ours or self.other) / 1e3

    @property
    def speed_up(self) -> float:
        return self.rival / self.ours

    @property
    def beside_other(self) -> float:
        """The speed, with the third contender's as 1."""
        return self.other / self.ours


def read(path: Path) -> list[Cell]:
    with path.open() as file:
        return [
            Cell(row["routine"], int(row["n"]), tuple(int(row[key]) for key in ("incx", "incy") if row[key]),
                 any(int(row[key] or 0) for key in ("offx", "offy")), int(row["batch"] or 0), int(row["gap"] or 0),
                 row["scalars"], row["timing"], int(row["bytes"]), float(row["vecblas_us"] or 0),
                 float(row["rival_us"] or 0), row["other"], float(row["other_us"] or 0), int(row["threads"] or 1),
                 int(row["spread"] or 0), row["mode"])
            for row in csv.DictReader(file)
        ]


def ceiling(cells: list[Cell], name: str) -> float:
    """GB/s of memcpy, memset or cub_sum on 1 GiB."""
    return next(cell.rate for cell in cells if cell.routine == name and cell.vector_bytes == GIB)


def raced(cells: list[Cell]) -> list[Cell]:
    return [c for c in cells if c.ours and c.rival]


def find(cells: list[Cell], pattern: str, mode: str = "compiled", timing: str = "graph") -> list[Cell]:
    return [c for c in cells if c.named(pattern) and (c.mode, c.timing) == (mode, timing)]
