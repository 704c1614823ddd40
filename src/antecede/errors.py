"""The errors that a user can act on. The command prints each as one line."""


class AntecedeError(Exception):
    """The base of every error that antecede raises on purpose."""


class InputError(AntecedeError, ValueError):
    """Input that can't be used, with its file and line where they are known."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.source, self.line) if part is not None)
        return f"{place}: {self.cause}" if place else self.cause


class InputWarning(InputError, UserWarning):
    """A flaw in an annotated file that costs one mention or link. The rest of the file is used."""


class ModelError(AntecedeError):
    """A model that is missing, damaged or from a newer version."""


class MissingExtraError(AntecedeError, ImportError):
    """An optional dependency is not installed."""

    def __init__(self, extra: str) -> None:
        super().__init__(extra)
        self.extra = extra

    def __str__(self) -> str:
        return f"this needs the '{self.extra}' extra: pip install 'antecede[{self.extra}]'"
