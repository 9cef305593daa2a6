"""The move library: a mannequin on Godot's humanoid profile, and its clips."""
