"""`pk__among=keys`: as `__in`, for thousands of whole numbers or strings."""

from typing import Any

import msgspec
from django.db.models import Expression, Field, ForeignObject, Lookup


@ForeignObject.register_lookup
@Field.register_lookup
class Among(Lookup):  # type: ignore[type-arg]
    """They go as one parameter. `__in` prepares each by itself, which takes longer than a query."""

    lookup_name = "among"
    prepare_rhs = False

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, params = self.process_lhs(compiler, connection)
        kind = self.lhs.output_field.cast_db_type(connection).partition("(")[0]
        listed = f"ARRAY(SELECT json_array_elements_text(%s)::{kind})"
        return f"{column} = ANY({listed})", [*params, self._listed()]

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, params = self.process_lhs(compiler, connection)
        return f"{column} IN (SELECT value FROM json_each(%s))", [*params, self._listed()]

    def _listed(self) -> object:
        if isinstance(self.rhs, Expression):  # the placeholder of a compiled query
            return self.rhs
        return msgspec.json.encode(list(self.rhs)).decode()
