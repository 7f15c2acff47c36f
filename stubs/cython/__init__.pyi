"""What mypy needs to know of Cython's pure Python mode. Cython itself checks the C types."""

import builtins
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

_T = TypeVar("_T")

char: TypeAlias = builtins.int
schar: TypeAlias = builtins.int
uchar: TypeAlias = builtins.int
short: TypeAlias = builtins.int
ushort: TypeAlias = builtins.int
int: TypeAlias = builtins.int
uint: TypeAlias = builtins.int
longlong: TypeAlias = builtins.int
ulonglong: TypeAlias = builtins.int
size_t: TypeAlias = builtins.int
Py_ssize_t: TypeAlias = builtins.int
bint: TypeAlias = builtins.int
float: TypeAlias = builtins.float
double: TypeAlias = builtins.float
void: TypeAlias = None
p_void: TypeAlias = Any
p_char: TypeAlias = Any
p_uchar: TypeAlias = Any
p_short: TypeAlias = Any
p_ushort: TypeAlias = Any
p_int: TypeAlias = Any
p_uint: TypeAlias = Any
p_longlong: TypeAlias = Any
p_ulonglong: TypeAlias = Any
p_float: TypeAlias = Any
p_double: TypeAlias = Any

compiled: bool
NULL: Any
pointer: Any
array: Any

class _NoGil:
    def __call__(self, function: _T) -> _T: ...
    def __enter__(self) -> None: ...
    def __exit__(self, *details: object) -> None: ...

nogil: _NoGil

def cfunc(function: _T) -> _T: ...
def ccall(function: _T) -> _T: ...
def cclass(cls: _T) -> _T: ...
def final(cls: _T) -> _T: ...
def inline(function: _T) -> _T: ...
def callspec(text: str) -> Callable[[_T], _T]: ...
def exceptval(value: object = ..., *, check: bool = ...) -> Callable[[_T], _T]: ...
def declare(kind: object, value: object = ..., *, visibility: str = ...) -> Any: ...
def cast(kind: object, value: object) -> Any: ...
def address(value: object) -> Any: ...
def sizeof(kind: object) -> builtins.int: ...
def struct(**fields: object) -> Any: ...
