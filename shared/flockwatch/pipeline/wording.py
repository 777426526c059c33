"""Names the reading options as each front end does. The readers always write `--flag-name`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields

from flockwatch.core.errors import FlockwatchError
from flockwatch.readers.options import ReadOptions

# What to say in place of each flag. A flag that is not in it stays.
type Wording = Mapping[str, str]

# Not inside a word, a path or quotation marks, where it would be the user's own text.
_FLAG = re.compile(r"""(?<![\w'"/-])--[a-z]+(?:-[a-z]+)*(?![\w.-]\w)""")
# The space before an option's value, as in "type= 'like' is" and "pass type= profile".
_BEFORE_VALUE = re.compile(r"(\w=) (?=')|(pass \w+=) (?!or\b|and\b)")


def _assignments(true: str, false: str) -> dict[str, str]:
    names = {
        f"--{option.name.replace('_', '-')}": f"{option.name}={true * (option.type is bool)}"
        for option in fields(ReadOptions)
    }
    return names | {"--day-first": f"day_first={true}", "--month-first": f"day_first={false}"}


FLAGS: Wording = frozendict()
KEYWORDS: Wording = _assignments("True", "False") | {
    "--attributes": "attributes=",
    "--data": "data=",
}
PARAMETERS: Wording = _assignments("true", "false")


def reworded(message: str, wording: Wording) -> str:
    """`--type 'x'` becomes `type='x'`, and `--month-first` becomes `day_first=False`."""
    named = _FLAG.sub(lambda flag: wording.get(flag[0], flag[0]), message)
    return message if named == message else _BEFORE_VALUE.sub(r"\1\2", named)


@contextmanager
def errors_in(wording: Wording) -> Iterator[None]:
    """Reword the errors that are raised inside."""
    try:
        yield
    except FlockwatchError as error:
        error.args = (reworded(str(error), wording),)
        raise
