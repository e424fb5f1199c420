"""Querysets that are turned into SQL once, for what every page or every tap runs.

Django takes three to ten times as long to build a query as to run it. So a decorated function is
called only once, with a placeholder for each argument, and later calls fill those in:

    @compiled.objects
    def seats_at(table: Table) -> QuerySet[Seat]:
        return Seat.objects.filter(table=table)

The function may only hand its arguments on to lookups. They are models, whole numbers, strings,
dates, times, or collections for `__among`. It reads the clock by this module's `now`, and takes
a day or a month as an argument, since it would keep one that it worked out itself.
"""

import re
from collections.abc import Callable, Collection
from contextvars import ContextVar
from datetime import datetime, timedelta
from functools import cached_property, partial, wraps
from typing import Any, ParamSpec, TypeVar, cast

import msgspec
from django.core.signals import setting_changed
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, DateTimeField, Expression, Model, QuerySet, TextField
from django.dispatch import receiver
from django.utils import timezone

P = ParamSpec("P")
M = TypeVar("M", bound=Model)
Build = Callable[..., QuerySet[Any, Any]]

_TIME: Any = DateTimeField()
_is_compiling = ContextVar("is_compiling", default=False)


class _Statement:
    def __init__(self, build: Build, arguments: tuple[Any, ...]) -> None:
        token = _is_compiling.set(True)
        try:
            queryset = build(*(_Argument(n, each.__class__) for n, each in enumerate(arguments)))
        finally:
            _is_compiling.reset(token)
        self._model = queryset.model
        self._compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._params = self._compiler.as_sql()
        self._annotations = list(queryset.query.annotation_select)
        # SQLite's times are strings.
        self.times = [each for each in self._params if isinstance(each, datetime | str)]
        if self._compiler.connection.vendor == "postgresql":
            self._write_constants_in()

    def _write_constants_in(self) -> None:
        """The server keeps one plan for all calls, and must know that few tables are open."""
        quote = partial(self._compiler.connection.ops.compose_sql, "%s")
        texts = (
            "%s" if isinstance(each, _Placeholder) else quote([each]).replace("%", "%%")
            for each in self._params
        )
        self._sql = re.sub("%[%s]", lambda it: next(texts) if it[0] == "%s" else "%%", self._sql)
        self._params = [each for each in self._params if isinstance(each, _Placeholder)]

    def rows(self, arguments: tuple[Any, ...]) -> list[tuple[Any, ...]]:
        params = [
            _plain(each.value(arguments)) if isinstance(each, _Placeholder) else each
            for each in self._params
        ]
        with prepared_cursor() as cursor:
            cursor.execute(self._sql, params)
            rows = cursor.fetchall()
        return list(map(tuple, self._compiler.apply_converters(rows, self._converters)))

    def instance(self, row: tuple[Any, ...]) -> Any:
        """The model's fields come first, and then the annotations."""
        count = len(self._fields)
        made = self._model.from_db(DEFAULT_DB_ALIAS, self._fields, row[:count])
        vars(made).update(zip(self._annotations, row[count:], strict=True))
        return made

    @cached_property
    def _converters(self) -> Any:
        return self._compiler.get_converters([column for column, _, _ in self._compiler.select])

    @cached_property
    def _fields(self) -> list[str]:
        return [column.target.attname for column, _, alias in self._compiler.select if not alias]


_statements: dict[Build, _Statement] = {}


def objects(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """Gives instances, with their annotations. It cannot `select_related`."""

    @wraps(build)
    def run(*arguments: Any) -> list[M]:
        statement = _statement_of(build, arguments)
        return list(map(statement.instance, statement.rows(arguments)))

    return cast(Callable[P, list[M]], run)


def rows(build: Callable[P, QuerySet[Any, Any]]) -> Callable[P, list[tuple[Any, ...]]]:
    """For a `values_list`."""

    @wraps(build)
    def run(*arguments: Any) -> list[tuple[Any, ...]]:
        return _statement_of(build, arguments).rows(arguments)

    return cast(Callable[P, list[tuple[Any, ...]]], run)


def now() -> datetime:
    """For a filter that may be compiled. Only a constant may be added or subtracted."""
    return cast(datetime, _Now(timedelta())) if _is_compiling.get() else timezone.now()


def prepared_cursor() -> Any:
    database: Any = connections[DEFAULT_DB_ALIAS]
    return database.prepared_cursor() if database.vendor == "postgresql" else database.cursor()


class _Placeholder(Expression):
    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]

    def value(self, arguments: tuple[Any, ...]) -> Any:
        raise NotImplementedError


class _Argument(_Placeholder):
    def __init__(self, number: int, kind: type) -> None:
        whole = issubclass(kind, Model | int)
        super().__init__(_TIME if kind is datetime else BigIntegerField() if whole else TextField())
        self.number = number

    def value(self, arguments: tuple[Any, ...]) -> Any:
        return arguments[self.number]


class _Now(_Placeholder):
    def __init__(self, less: timedelta) -> None:
        super().__init__(_TIME)
        self.less = less

    def __add__(self, more: Any) -> Any:
        return self - -more

    def __sub__(self, more: Any) -> Any:
        return _Now(self.less + more)

    def value(self, arguments: tuple[Any, ...]) -> datetime:
        return timezone.now() - self.less


def _statement_of(build: Build, arguments: tuple[Any, ...]) -> _Statement:
    if _is_compiling.get():
        raise ValueError(f"Another query would keep this answer of {build.__name__} for good.")
    if (statement := _statements.get(build)) is None:
        statement = _Statement(build, arguments)
        if statement.times != _Statement(build, arguments).times:
            raise ValueError(f"{build.__name__} would keep the time of its first call for good.")
        _statements[build] = statement
    return statement


def _plain(value: Any) -> Any:
    if isinstance(value, Model):
        return value.pk
    if isinstance(value, datetime):
        return _TIME.get_db_prep_value(value, connections[DEFAULT_DB_ALIAS])
    if isinstance(value, Collection) and not isinstance(value, str):
        return msgspec.json.encode(list(map(_plain, value))).decode()
    return value


@receiver(setting_changed)
def _forget(**kwargs: Any) -> None:
    """A statement may hold a constant that follows from a setting."""
    _statements.clear()
