"""The shapes of the knight, his weapons and the scenery."""
