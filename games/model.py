"""What every instance is: an immutable record whose fields are its file format."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, get_origin

import pydantic

from .discovery import members
from .display import Displayed
from .errors import FieldError, InputError, unknown
from .numbers import Exact, exact, written

FORMAT = 1


def checked(reader: Any) -> pydantic.PlainValidator:
    """A pydantic validator from a function that raises `InputError`, so that errors gain their location."""

    def validate(value: object) -> Any:
        try:
            return reader(value)
        except InputError as error:
            raise ValueError(str(error)) from None

    return pydantic.PlainValidator(validate)


def _at_least_zero(value: object, strictly: bool) -> Exact:
    number = exact(value)
    if number < 0 or (strictly and number == 0):
        raise InputError(f"must be {'positive' if strictly else 'zero or more'}, not {written(number)}")
    return number


def _count(value: object) -> int:
    if not isinstance(number := exact(value), int) or number < 1:
        raise InputError(f"must be a whole number, 1 or more, not {written(number):.40}")
    return number


_AS_JSON = pydantic.PlainSerializer(
    lambda value: value if type(value) is int and abs(value) < 2**53 else written(value), return_type=Any
)
_SCHEMA = pydantic.WithJsonSchema({"type": ["number", "string"], "examples": [2, 0.1, "1/3"]})

Number = Annotated[Exact, checked(exact), _AS_JSON, _SCHEMA]
NonNegative = Annotated[Exact, checked(lambda value: _at_least_zero(value, False)), _AS_JSON, _SCHEMA]
Positive = Annotated[Exact, checked(lambda value: _at_least_zero(value, True)), _AS_JSON, _SCHEMA]
Count = Annotated[int, checked(_count), pydantic.WithJsonSchema({"type": "integer", "minimum": 1})]
Natural = Annotated[int, pydantic.Field(ge=0)]
NonEmpty = pydantic.Field(min_length=1)


if TYPE_CHECKING:
    # Constructors take what a file may hold (lists, text, floats), not only the types that fields end up with.
    class _Base:
        model_fields: ClassVar[dict[str, Any]]

        def __init__(self, /, **fields: Any) -> None: ...
        def model_copy(self, *, update: Mapping[str, Any]) -> Self: ...
        def model_dump(self, **options: Any) -> dict[str, Any]: ...
        def model_dump_json(self, **options: Any) -> str: ...
        @classmethod
        def model_json_schema(cls, **options: Any) -> dict[str, Any]: ...
else:
    _Base = pydantic.BaseModel


class Record(_Base):
    """A frozen, validated part of a document."""

    model_config = pydantic.ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True)


class Document(Record):
    """A whole document. Building a wrong one raises `FieldError`."""

    def __init__(self, /, **fields: Any) -> None:
        try:
            super().__init__(**fields)
        except pydantic.ValidationError as error:
            raise _first_fault(error) from None
        self.check()

    def check(self) -> None:
        """Raise `FieldError` if the fields do not fit together."""


def _first_fault(error: pydantic.ValidationError) -> FieldError:
    faults = error.errors(include_url=False)
    missing = [str(fault["loc"][-1]) for fault in faults if fault["type"] == "missing"]
    for fault in faults:
        if fault["type"] == "extra_forbidden":
            hint = f"; missing: {', '.join(dict.fromkeys(missing))}" if missing else ""
            return FieldError(fault["loc"], f"there is no such field{hint}")
    fault = faults[0]
    cause = fault["msg"].removeprefix("Value error, ").replace("Tuple", "the list").replace("tuple", "list")
    if fault["type"] not in ("value_error", "missing", "too_short"):
        cause += f", not {fault['input']!r:.40}"
    return FieldError(fault["loc"], cause[0].lower() + cause[1:])


class Model(Document, Displayed):
    """An instance that quantities are measured on. A subclass in `kinds/` gives `kind` a default."""

    kind: Any
    title: str = ""

    @property
    def work(self) -> float:
        """About how many of the smallest games could be screened in the time that this one takes."""
        return 1

    @cached_property
    def is_rational(self) -> bool:
        """False if evaluating the instance has to round irrational values."""
        return True

    def reductions(self) -> Iterator[Self]:
        """Smaller instances, for the shrinker to try after it has shrunk the family's parameters."""
        return iter(())

    def table(self) -> list[tuple[str, ...]]:
        """The instance as rows of text for people to read. The first row is the header."""
        fields = {name: value for name, value in self.document().items() if name not in ("format", "kind")}
        return [("field", "value"), *[(name, str(value)) for name, value in fields.items()]]

    def changed(self, **fields: Any) -> Self:
        return type(self)(**{name: getattr(self, name) for name in type(self).model_fields} | fields)

    def document(self) -> dict[str, Any]:
        return {"format": FORMAT, "kind": self.kind, **self.model_dump(mode="json", exclude_defaults=True)}


@cache
def kinds() -> dict[str, type[Model]]:
    """The kinds of model, by the name that files give them. `register` adds users' own."""
    classes = [each for each in members(f"{__package__}.kinds") if isinstance(each, type)]
    models = [each for each in classes if issubclass(each, Model)]
    return {name: each for each in models if isinstance(name := each.model_fields["kind"].default, str)}


def fields_of(document: object) -> dict[str, Any]:
    """A stored document's fields, once its format is known to be one that this release reads."""
    if not isinstance(document, dict):
        raise FieldError((), "expected an object with named fields")
    if (version := document.get("format", FORMAT)) != FORMAT:
        raise FieldError(("format",), f"format {version!r} is unknown; this release reads format {FORMAT}")
    return {name: value for name, value in document.items() if name not in ("format", "$schema")}


def from_document(document: object) -> Model:
    fields = fields_of(document)
    if len({name.lower() for name in fields}) == len(fields):
        fields = {name.lower(): value for name, value in fields.items()}
    if "kind" not in fields:
        raise FieldError((), f"the field 'kind' is missing; choose from: {', '.join(sorted(kinds()))}")
    kind = str(fields.pop("kind")).strip().lower()
    if kind not in kinds():
        raise FieldError(("kind",), str(unknown("kind", kind, kinds())))
    for name, declared in kinds()[kind].model_fields.items():
        if get_origin(declared.annotation) is Literal and isinstance(fields.get(name), str):
            fields[name] = fields[name].strip().lower()
    return kinds()[kind](**fields)
