extends RefCounted
## What the menu or the command line asks of the online game, and what that tells the menu.

const PORT := 7777

## The level to host, or "" to join.
static var level := ""
## The host's. For the host itself, the one to listen on.
static var address := "*"
static var port := PORT
## Why the last game ended, if the player did not leave it.
static var problem := ""


static func _static_init() -> void:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--host="):
			level = argument.get_slice("=", 1)
		elif argument.begins_with("--address="):
			set_address(argument.get_slice("=", 1))


## Takes "host", "host:port" or "[ipv6]:port". Returns whether it is one of those.
static func set_address(text: String) -> bool:
	text = text.strip_edges()
	var has_port := not text.is_valid_ip_address() and ":" in text and not text.ends_with("]")
	var parts := text.rsplit(":", true, 1) if has_port else PackedStringArray([text, str(PORT)])
	address = parts[0].lstrip("[").rstrip("]")
	port = parts[1].to_int() if parts[1].is_valid_int() else 0
	return not address.is_empty() and port > 0 and port < 65536
