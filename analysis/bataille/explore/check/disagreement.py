"""The error for a kernel's claim that the plain referee does not confirm."""


def disagreement(about: object) -> RuntimeError:
    """Not a `BatailleError`, since the user's input is not at fault."""
    return RuntimeError(f"a kernel and the referee disagree, which is a bug: {about}")
