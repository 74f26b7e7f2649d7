"""Reasons for the program to stop. Each message gives the cause and the next step."""


class Failure(Exception):
    exit_status = 1

    def __init__(self, message: str, in_menu: str | None = None) -> None:
        """`in_menu` replaces a message whose next step is an option on the command line."""
        super().__init__(message)
        self.in_menu = in_menu or message


class UsageError(Failure):
    exit_status = 2


class FieldError(Exception):
    """An entry in a form is wrong. The message goes beside it."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field
