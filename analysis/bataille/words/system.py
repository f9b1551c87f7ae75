"""The operating system gives its reasons in English, so the common ones have sentences of their own."""

import errno

from bataille.words.language import message, sentences


def system_cause(error: OSError) -> str:
    name = errno.errorcode.get(error.errno or 0, "")
    return message(f"system.{name}") if name in sentences("en", "system") else error.strerror or str(error)
