extends SceneTree
## Run by `cargo xtask api`, with the addon's version after "--". It only ever adds to the listing
## and the samples.

const Comments = preload("comments.gd")
const Listing = preload("listing.gd")
const Reference = preload("reference.gd")
const Repository = preload("repository.gd")
const Samples = preload("samples.gd")


func _initialize():
	await process_frame
	var lines = Listing.current()
	var reference = Reference.new(Comments.read())
	var pages = reference.pages()
	var problems = reference.problems + Listing.broken(Listing.recorded(), lines).map(Listing.blame)
	for problem in problems:
		push_error(problem)
	if problems.is_empty():
		var sorted = lines.keys()
		sorted.sort()
		FileAccess.open(Listing.FILE, FileAccess.WRITE).store_line("\n".join(sorted))
		for page in Repository.files(Reference.FOLDER, "md"):
			DirAccess.remove_absolute(Repository.absolute(page))
		for page in pages:
			Repository.write(page, pages[page])
		var folder = Samples.FOLDER.path_join(OS.get_cmdline_user_args()[0])
		if not DirAccess.dir_exists_absolute(folder):
			await Samples.save(folder, self)
	quit()
