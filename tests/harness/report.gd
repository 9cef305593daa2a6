extends RefCounted
## Writes events into the engine's log, where cargo xtask reads them in order with its errors.


static func send(kind: String, value: Variant) -> void:
	printerr("@@", JSON.stringify({kind: value}))
