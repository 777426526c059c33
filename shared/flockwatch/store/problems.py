"""What is going wrong in a stage, for the status to show."""

from flockwatch.store.store import Store

_TABLE = "problems"
# In place of a stage. `IMPORT` is followed by the name of the file.
RESTORE, IMPORT = "restore", "import"


def set_problem(store: Store, stage: str, problem: str | None) -> None:
    """Report a problem, or that there is none any more."""
    store.set_fields(_TABLE, {stage: problem})


def read_problems(store: Store) -> dict[str, str]:
    """The current problem of each stage that has one."""
    return store.fields(_TABLE)
