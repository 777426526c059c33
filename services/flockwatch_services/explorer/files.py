"""The explorer's files, and the policy that they run under."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"


def content_policy(**allowed: str) -> str:
    """A content security policy that forbids all but the `allowed` sources, by kind."""
    sources = (f"{kind}-src {source}" for kind, source in {"default": "'none'", **allowed}.items())
    fixed = "base-uri 'none'", "form-action 'none'", "require-trusted-types-for 'script'"
    return "; ".join([*sources, *fixed])
