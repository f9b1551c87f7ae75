"""The one exception that callers need to catch."""


class BatailleError(Exception):
    """A deal, option or file that cannot be used. The message names the cause."""

    @property
    def message(self) -> str:
        """Unlike `str(error)`, this can still be worded in another language."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)
