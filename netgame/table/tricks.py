"""What a scene says of its tricks and its score sheet, in words."""

from engines.scene import CardTable, Scene


def has_tricks(scene: Scene) -> bool:
    return isinstance(scene.layout, CardTable) and scene.layout.trick is not None
