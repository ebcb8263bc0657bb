"""A default of the profile's, which the first migration names by this path."""


def list_usual_workdays() -> list[int]:
    return [0, 1, 2, 3, 4]
