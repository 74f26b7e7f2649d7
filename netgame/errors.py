"""Reasons for the program to stop. Each message gives the cause and the next step."""


class Failure(Exception):
    exit_status = 1


class UsageError(Failure):
    exit_status = 2
