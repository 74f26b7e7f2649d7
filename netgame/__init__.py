"""Everything that touches the world: the table model, sockets, storage and front ends."""

__all__: list[str] = []
