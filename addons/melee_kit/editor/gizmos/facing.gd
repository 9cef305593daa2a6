@tool
## Where a fighter's front is.


## A node's place without its scale, turned so that -Z is the front. [param front] is one of the
## FRONT_ constants.
static func frame_of(node: Node3D, front: int) -> Transform3D:
	if front == MeleeWeapon.FRONT_AUTO and node is CombatCharacterBody:
		front = node.front
	var frame := node.global_transform.orthonormalized()
	return frame.rotated_local(Vector3.UP, PI) if front == MeleeWeapon.FRONT_PLUS_Z else frame
