## Files outside the test project, by their paths from the repository's top.

static func absolute(path):
	return ProjectSettings.globalize_path("res://").path_join("..").path_join(path).simplify_path()


static func exists(path):
	return FileAccess.file_exists(absolute(path)) or DirAccess.dir_exists_absolute(absolute(path))


static func read(path):
	return FileAccess.get_file_as_string(absolute(path)).replace("\r\n", "\n")


static func write(path, text):
	DirAccess.make_dir_recursive_absolute(absolute(path).get_base_dir())
	FileAccess.open(absolute(path), FileAccess.WRITE).store_string(text)


## At any depth.
static func files(folder, extension):
	var found = []
	if not exists(folder):
		return found
	for file in DirAccess.get_files_at(absolute(folder)):
		if file.get_extension() == extension:
			found.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(absolute(folder)):
		found.append_array(files(folder.path_join(inner), extension))
	return found
