"""Callers need to catch only `BatailleError`. Any other error is a bug of ours."""


class BatailleError(Exception):
    """A deal, option or file that cannot be used. The message names the cause."""

    @property
    def message(self) -> str:
        """Unlike `str(error)`, this can still be worded in another language."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)


def disagreement(about: object) -> RuntimeError:
    """The error for a kernel's claim that the plain referee does not confirm."""
    return RuntimeError(f"a kernel and the referee disagree, which is a bug: {about}")
