"""Derives the constants of kernels/functions/ with mpmath, and writes coefficients.h there. With --check, it fails
instead if that file differs."""
import sys
import textwrap
from pathlib import Path
from typing import Any, Callable, Optional

from mpmath import mp

Number = Any  # mpmath has no types
HEADER = Path(__file__).resolve().parents[1] / "kernels/functions/coefficients.h"
DOUBLE_TERMS = {"exp": 11, "log": 7, "pow": 7, "sin": 6, "cos": 7, "atan": 12,
                "tan": 14, "asin": 12, "sinh": 5, "cosh": 5, "erf": 24, "erfc": 21}
FLOAT_TERMS = {"exp": 6, "log": 3, "pow": 3, "sin": 3, "cos": 4, "atan": 5,
               "tan": 6, "asin": 5, "sinh": 3, "cosh": 3, "erf": 9, "erfc": 9}
mp.prec = 400


def rounded(x: Number, bits: int) -> Number:
    with mp.workprec(bits):
        return +x


def define(name: str, values: list[Number], bits: int) -> str:
    spellings = [float(x).hex().replace("0000000p", "p") + "F" if bits == 24 else float(x).hex() for x in values]
    return macro(name, f"({spellings[0]})" if len(values) == 1 and values[0] < 0 else ", ".join(spellings))


def macro(name: str, text: str) -> str:
    return " \\\n    ".join(textwrap.wrap(f"#define {name} {text}", 114)) + "\n"


def pieces(name: str, value: Number, count: int, bits: int, spare: int = 0) -> str:
    """Numbers that add up to the value. The first ends in `spare` zeros, so its small multiples are exact."""
    text = ""
    for suffix in ("HIGH", "LOW", "LOWEST")[:count]:
        piece = rounded(value, bits - spare)
        text += define(f"{name}_{suffix}", [piece], bits)
        value, spare = value - piece, 0
    return text


def fit(name: str, f: Callable[[Number], Number], start: Callable[[Number], Number], powers: range,
        low: float, high: float, bits: int, effect: Optional[Callable[[Number], Number]] = None) -> str:
    """Coefficients of those powers which, added to `start`, come near f in relative error. It is a least-squares fit at
    Chebyshev's points. Each coefficient is rounded in turn, and the higher ones then make up for that. Where f is only
    a step towards a result, `effect` is the result's relative error for each unit of error in f."""
    points = [(low + high) / 2 + (high - low) / 2 * mp.cospi((i + 0.5) / 64) for i in range(64)]
    weighted = [(x, effect(x) if effect else 1 / f(x)) for x in points]
    errors = [(f(x) - start(x)) * weight for x, weight in weighted]
    found: list[Number] = []
    for i, power in enumerate(powers):
        terms = mp.matrix([[x**p * weight for p in powers[i:]] for x, weight in weighted])
        found.insert(0, rounded(mp.lu_solve(terms, mp.matrix(errors))[0], bits))
        errors = [error - found[0] * x**power * weight for error, (x, weight) in zip(errors, weighted)]
    worst = mp.log(max(abs(error) for error in errors), 2)
    return f"/* A relative error of 2^{float(worst):.1f}. */\n" + define(f"{name}_TERMS", found, bits)


def odd(first: int, count: int) -> range:
    return range(first, first + 2 * count, 2)


def log_of_ratio(s: Number) -> Number:
    return 2 * mp.atanh(s / 2)


def fit_erf(count: int, bits: int) -> str:
    """-log(erfc(x)). Where erf rounds to 1 any large value would do, but the fit must not stray there."""
    end = 4 if bits == 24 else 6
    return define("ERF_RANGE", [end], bits) + fit(
        "ERF", lambda x: -mp.log(mp.erfc(x)), lambda x: x, range(1, 1 + count), 0, end, bits,
        lambda x: (mp.erfc(x) + mp.ldexp(1, 2 - bits)) / mp.erf(x))


def fit_erfc(count: int, bits: int) -> str:
    """The Q of erfc.h, in terms of v = u - 1/2."""
    end, middle = (10.125, 2) if bits == 24 else (27.25, 4)

    def one_plus_uq(v: Number) -> Number:
        x = middle * (0.5 + v) / (0.5 - v)
        return (1 + 2 * x) * mp.exp(x * x) * mp.erfc(x)

    return define("ERFC_RANGE", [end], bits) + define("ERFC_MIDDLE", [middle], bits) + fit(
        "ERFC", lambda v: (one_plus_uq(v) - 1) / (v + 0.5), lambda v: 0, range(count),
        -0.5, end / (end + middle) - 0.5, bits, lambda v: (v + 0.5) / one_plus_uq(v))


def constants(bits: int, exponent_bits: int, counts: dict[str, int]) -> str:
    ratio = 0.3432  # 2 (m - 1) / (m + 1), at m = sqrt(2)
    return "".join([
        pieces("INVERSE_LN2", 1 / mp.ln2, 2, bits),
        pieces("INVERSE_LN10", 1 / mp.ln10, 2, bits),
        define("INVERSE_HALF_PI", [rounded(2 / mp.pi, bits)], bits),
        define("ROOT_HALF", [rounded(mp.sqrt(0.5), bits)], bits),
        pieces("LN2", mp.ln2, 2, bits),
        pieces("SHORT_LN2", mp.ln2, 2, bits, exponent_bits),
        pieces("HALF_PI", mp.pi / 2, 3, bits),
        pieces("SHORT_QUARTER_PI", mp.pi / 4, 2, bits, 2),
        pieces("TWELFTH", mp.mpf(1) / 12, 2, bits),
        fit("EXP", mp.expm1, lambda x: x, range(2, 2 + counts["exp"]), -0.3467, 0.3467, bits),
        fit("LOG", log_of_ratio, lambda x: x, odd(3, counts["log"]), -ratio, ratio, bits),
        fit("POW", log_of_ratio, lambda x: x + x**3 / 12, odd(5, counts["pow"]), -ratio, ratio, bits),
        fit("SIN", mp.sin, lambda x: x, odd(3, counts["sin"]), -0.8, 0.8, bits),
        fit("COS", mp.cos, lambda x: 1, odd(2, counts["cos"]), -0.8, 0.8, bits),
        fit("ATAN", mp.atan, lambda x: x, odd(3, counts["atan"]), -0.5, 0.5, bits),
        fit("TAN", mp.tan, lambda x: x, odd(3, counts["tan"]), -0.8, 0.8, bits),
        fit("ASIN", mp.asin, lambda x: x, odd(3, counts["asin"]), -0.5, 0.5, bits),
        fit("SINH", mp.sinh, lambda x: x, odd(3, counts["sinh"]), -0.3467, 0.3467, bits),
        fit("COSH", mp.cosh, lambda x: 1, odd(2, counts["cosh"]), -0.3467, 0.3467, bits),
        fit_erf(counts["erf"], bits),
        fit_erfc(counts["erfc"], bits),
    ])


def words_of_two_over_pi(count: int) -> str:
    with mp.workprec(64 * count + 64):
        return ", ".join(f"{int(mp.ldexp(2 / mp.pi, 64 * i)) % 2**64:#x}" for i in range(count))


def header() -> str:
    return f"""/* Written by scripts/coefficients.py. A polynomial's terms start with the highest. */
#ifndef VB_FUNCTIONS_COEFFICIENTS_H
#define VB_FUNCTIONS_COEFFICIENTS_H
/* clang-format off */

#if VB_DOUBLE
{constants(53, 11, DOUBLE_TERMS)}#else
{constants(24, 8, FLOAT_TERMS)}#endif

/* For huge angles, in either type: pi / 2, and the bits of 2 / pi from 2^63 down. */
{pieces("WIDE_HALF_PI", mp.pi / 2, 2, 53)}{macro("TWO_OVER_PI_WORDS", words_of_two_over_pi(20))}
/* clang-format on */
#endif
"""


if "--check" not in sys.argv:
    HEADER.write_text(header())
elif HEADER.read_text() != header():
    sys.exit(f"{HEADER} is out of date: run python3 scripts/coefficients.py")
