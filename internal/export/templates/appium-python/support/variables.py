"""The variables of a test, and comparisons of their values."""

from __future__ import annotations

import datetime
import operator
import os
import re
import uuid
from decimal import Decimal

from . import settings


class Variables:
    """A test's own values, and behind them the environment."""

    def __init__(self, values: dict[str, str], caller: Variables | None = None) -> None:
        self._values, self._caller = values, caller

    @classmethod
    def at_start(cls) -> Variables:
        return cls({"unique": "u" + uuid.uuid4().hex[:7], "today": datetime.date.today().isoformat()})

    def __getitem__(self, name: str) -> str:
        return self._values[name] if name in self._values else self.secret(name)

    def secret(self, name: str) -> str:
        if name not in os.environ:
            raise LookupError(f"Set {name} in the environment.")
        return os.environ[name]

    def plus(self, values: dict[str, str]) -> Variables:
        return Variables({**self._values, **values}, self)

    def keep(self, name: str, value: str) -> None:
        """Sets a variable for the rest of the test."""
        self._values[name] = value
        if self._caller:
            self._caller.keep(name, value)


def mask(text: str) -> str:
    for name in settings.SECRETS:
        if os.environ.get(name):
            text = text.replace(os.environ[name], "***")
    return text


_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?")
_AMOUNT = re.compile(r"(-?)[$¥£]?((?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?)")
_ORDERS = {"greaterThan": operator.gt, "lessThan": operator.lt, "atLeast": operator.ge, "atMost": operator.le}


def compare(a: str, test: str, b: str) -> bool:
    a, b = " ".join(a.split()), " ".join(b.split())
    if test in _ORDERS:
        return _ORDERS[test](_amount(a), _amount(b))
    if test == "includes":
        if not b:
            raise ValueError("The text to look for is empty.")
        return b in a
    numbers = _PLAIN_NUMBER.fullmatch(a) and _PLAIN_NUMBER.fullmatch(b)
    same = Decimal(a) == Decimal(b) if numbers else a == b
    return same == (test == "equal")


def _amount(text: str) -> Decimal:
    """Reads a number such as -3.5 or $1,250.00. Without a currency, 1,250 could be two numbers."""
    match = _AMOUNT.fullmatch(text)
    if not match or re.fullmatch(r"-?\d+,\d{3}", text):
        raise ValueError(mask(f'"{text}" is not plainly a number.'))
    return Decimal(match[1] + match[2].replace(",", ""))
