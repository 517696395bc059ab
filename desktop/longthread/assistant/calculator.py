"""Arithmetic as people type it. Values are exact fractions until a function makes them floats."""

import math
import operator
import re
import unicodedata
from collections.abc import Callable
from decimal import ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction

from longthread.errors import InputError

Number = Fraction | float

MAX_CHARACTERS = 500
MAX_DEPTH = 50
MAX_DIGITS = 1000
EXACT_DIGITS = 60
ROUNDED_DIGITS = 12

_EXAMPLE = "Try, for example: 15% of (1,200 + 80) / 3"

# Each symbol with its other spellings, the longer before those that they contain.
_SPELLINGS = {
    "^": "**",
    "+": "加上 加",
    "-": "− – 减去 减",
    "*": "× · 乘以 乘 的",
    "/": "÷ ⁄ 除以",
    ".": "。",
    "(": "[",
    ")": "]",
    " pi ": "π",
    " sqrt ": "√",
    "": "$ € £ ¥ 元",
}
_SUPERSCRIPT = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_FRACTION_SIGN = re.compile(r"(\d*)([¼-¾⅐-⅞])")
_ASKING = re.compile(r"^[=\s]+|(?:等于多少|是多少|等于|[=?\s])+$")
_TOKEN = re.compile(
    r"(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d*)?(?:e[-+]?\d+)?|log10|log2|[a-z]+|\S"
)
_OPERAND = re.compile(r"[\d.(]")

_CONSTANTS = {"pi": math.pi, "e": math.e}
_SCALES: dict[str, Number] = {
    "%": Fraction(1, 100),
    "°": math.pi / 180,
    "千": Fraction(10**3),
    "万": Fraction(10**4),
    "亿": Fraction(10**8),
}
_PRODUCTS = {
    **dict.fromkeys(("*", "x", "of"), operator.mul),
    **dict.fromkeys(("%", "mod"), operator.mod),
    "/": operator.truediv,
}


def calculate(expression: str) -> str:
    """The value: exact if it has a short decimal form, otherwise rounded. Raises InputError."""
    if len(expression) > MAX_CHARACTERS:
        raise InputError(f"The expression is too long; the limit is {MAX_CHARACTERS} characters.")
    try:
        return _written(_Parser(_TOKEN.findall(_plain(expression))).whole())
    except ZeroDivisionError as error:
        raise InputError("Division by zero has no value.") from error
    except OverflowError as error:
        raise InputError("A number is too large or too small to work with.") from error
    except ValueError as error:
        raise InputError(f"That has no value among the real numbers. {_EXAMPLE}") from error


def _plain(expression: str) -> str:
    # NFKC alone would turn 5² into 52 and 1½ into 11/2.
    text = _FRACTION_SIGN.sub(r"(0\1+\2)", _SUPERSCRIPT.sub(r"^\g<0>", expression))
    text = unicodedata.normalize("NFKC", text).lower()
    for symbol, spellings in _SPELLINGS.items():
        for spelling in spellings.split():
            text = text.replace(spelling, symbol)
    return _ASKING.sub("", text)


class _Parser:
    """Works the value out while it reads, with one method for each level of precedence."""

    def __init__(self, tokens: list[str]) -> None:
        self._tokens = tokens
        self._at = 0
        self._depth = 0

    def whole(self) -> Number:
        value = self._sum()
        self._expect("")
        return value

    def _peek(self, ahead: int = 0) -> str:
        return "".join(self._tokens[self._at + ahead : self._at + ahead + 1])

    def _take(self, *tokens: str) -> str:
        token = self._peek() if self._peek() in tokens else ""
        self._at += bool(token)
        return token

    def _expect(self, token: str) -> None:
        if self._peek() != token:
            raise self._puzzled()
        self._at += 1

    def _puzzled(self) -> InputError:
        fault = f"{self._peek()!r} is not understood here" if self._peek() else "The expression is incomplete"
        return InputError(f"{fault}. {_EXAMPLE}")

    def _sum(self) -> Number:
        is_share = self._peek(1) == "%" and self._peek(2) in ("+", "-")
        value = self._product()
        while sign := self._take("+", "-"):
            start, term = self._at, self._product()
            # As on a desk calculator, 200 + 10% is 220; but 5% + 10% is 15%.
            if self._tokens[start + 1 : self._at] == ["%"] and not is_share:
                term *= value
            value = _bounded(value + term if sign == "+" else value - term)
        return value

    def _product(self) -> Number:
        value = self._signed()
        while (symbol := self._take(*_PRODUCTS)) or self._peek() in ("(", *_CONSTANTS, *_FUNCTIONS):
            value = _bounded(_PRODUCTS[symbol or "*"](value, self._signed()))
        return value

    def _signed(self) -> Number:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise InputError(f"The expression is nested more than {MAX_DEPTH} deep.")
        if sign := self._take("+", "-"):
            value = -self._signed() if sign == "-" else self._signed()
        else:
            value = self._suffixed()
            value = _power(value, self._signed()) if self._take("^") else value
        self._depth -= 1
        return _bounded(value)

    def _suffixed(self) -> Number:
        value = self._atom()
        while not (self._peek() == "%" and _OPERAND.match(self._peek(1))):
            if not (suffix := self._take("!", *_SCALES)):
                break
            value = _factorial(value) if suffix == "!" else value * _SCALES[suffix]
        return value

    def _atom(self) -> Number:
        if self._take("("):
            value = self._sum()
            self._expect(")")
            return value
        if name := self._take(*_CONSTANTS):
            return _CONSTANTS[name]
        if name := self._take(*_FUNCTIONS):
            return self._call(name)
        if not self._peek().removeprefix(".")[:1].isdecimal():
            raise self._puzzled()
        return _number(self._take(self._peek()))

    def _call(self, name: str) -> Number:
        start = self._at
        arguments = self._arguments() if self._take("(") else [self._signed()]
        if name in _TAKE_SEVERAL and any("," in token[1:] for token in self._tokens[start : self._at]):
            raise InputError(f"In {name}(), leave out thousands separators and put a space after each comma.")
        try:
            return _FUNCTIONS[name](*arguments)
        except TypeError as error:
            raise InputError(f"{name}() was given too many numbers. {_EXAMPLE}") from error

    def _arguments(self) -> list[Number]:
        arguments = [self._sum()]
        while self._take(","):
            arguments.append(self._sum())
        self._expect(")")
        return arguments


def _number(token: str) -> Fraction:
    digits, _, exponent = token.replace(",", "").partition("e")
    return Fraction(digits) * Fraction(_power(Fraction(10), Fraction(exponent or 0)))


def _digits(value: Fraction) -> float:
    return math.log10(max(abs(value.numerator), value.denominator))


def _bounded(value: Number) -> Number:
    """A fraction that has grown too long goes on as a float, if it fits in one."""
    if isinstance(value, Fraction) and _digits(value) <= MAX_DIGITS:
        return value
    if not math.isfinite(value) or (value and not float(value)):
        raise OverflowError
    return float(value)


def _power(base: Number, exponent: Number) -> Number:
    whole = isinstance(exponent, Fraction) and exponent.denominator == 1
    if whole and isinstance(base, Fraction) and math.fabs(exponent) * _digits(base) <= MAX_DIGITS:
        return base ** int(exponent)
    if not (power := math.pow(base, exponent)) and base:
        raise OverflowError
    return power


def _factorial(value: Number) -> Number:
    if value != int(value):
        raise ValueError
    if value > MAX_DIGITS:
        raise OverflowError
    return _bounded(Fraction(math.factorial(int(value))))


def _round(value: Number, places: Number = 0) -> Number:
    """Halves go away from zero, as taught in school; Python's round sends them to the even number."""
    scale = _power(Fraction(10), Fraction(int(places)))
    sign = -1 if value < 0 else 1
    return sign * Fraction(math.floor(sign * value * scale + Fraction(1, 2))) / scale


def _log(value: Number, base: Number = 10) -> float:
    return math.log(value, base)


def _sine(angle: Number) -> float:
    """Pi is not exact in a float, so what should be zero is only nearly so."""
    sine = math.sin(angle)
    return 0.0 if abs(sine) < math.fabs(angle) * 1e-15 else sine


def _cosine(angle: Number) -> float:
    return _sine(math.pi / 2 + angle)


_TAKE_SEVERAL: dict[str, Callable[..., Number]] = {
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "sum": lambda *values: sum(values),
    "avg": lambda *values: sum(values) / len(values),
    "round": _round,
    "log": _log,
}
_FUNCTIONS: dict[str, Callable[..., Number]] = {
    **_TAKE_SEVERAL,
    **{
        name: getattr(math, name) for name in ("sqrt", "cbrt", "exp", "log2", "log10", "asin", "acos", "atan")
    },
    "abs": abs,
    "floor": lambda value: Fraction(math.floor(value)),
    "ceil": lambda value: Fraction(math.ceil(value)),
    "factorial": _factorial,
    "ln": lambda value: math.log(value),
    "sin": _sine,
    "cos": _cosine,
    "tan": lambda angle: _sine(angle) / _cosine(angle),
}


def _written(value: Number) -> str:
    top, bottom = map(Decimal, value.as_integer_ratio())
    decimal = Context(EXACT_DIGITS, ROUND_HALF_EVEN).divide(top, bottom)
    digits = EXACT_DIGITS
    if isinstance(value, float) or Fraction(decimal) != value:
        digits = ROUNDED_DIGITS
    decimal = decimal.normalize(Context(digits, ROUND_HALF_EVEN))
    return format(decimal, "f" if -digits <= decimal.adjusted() < digits else "e")
