"""Keeping peers in step. Sans-IO: bytes and the time go in, effects come out."""

__all__: list[str] = []
