extends "../case.gd"
## Scenes are a stored format.

const SCENE = "res://tests/scene_0_1.tscn"
const FILES = [SCENE, "res://tests/puddle_style.tres", "res://tests/vignette_style.tres"]


## The addon's own stored properties of a scene, in the form of a scene file's lines.
func stored(layer):
	var vignette = layer.get_node("Vignette")
	var lines = []
	for object in [layer, layer.get_node("Group/Puddle"), vignette, layer.style, vignette.style]:
		for property in ClassDB.class_get_property_list(object.get_class(), true):
			if property.usage & PROPERTY_USAGE_STORAGE:
				lines.append([property.name, object.get(property.name)])
	return lines


func check_whole(layer):
	var written = []
	var assignment = RegEx.create_from_string("(?m)^(\\w+) = (.*)$")
	for file in FILES:
		written += assignment.search_all(FileAccess.get_file_as_string(file))
	var loaded = stored(layer)
	check_equal(loaded.size(), written.size(), "the number of stored properties")
	for i in written.size():
		var text = written[i].get_string(2)
		check_equal(loaded[i][0], written[i].get_string(1), "the name")
		if loaded[i][1] is float:
			check(is_equal_approx(loaded[i][1], float(text)), loaded[i][0])
		elif not loaded[i][1] is Object:
			check_equal(loaded[i][1], str_to_var(text), loaded[i][0])
	check_equal(layer.active_group, layer.get_node("Group"), "the active group")


func test_a_scene_of_the_first_release_loads_whole():
	check_whole(add(load(SCENE).instantiate()))


func test_a_saved_scene_loads_whole():
	var layer = add(load(SCENE).instantiate())
	await frames()
	layer.time = 12.5
	layer.style = layer.style.duplicate()
	var scene = PackedScene.new()
	scene.pack(layer)
	for path in ["res://saved.tscn", "res://saved.scn"]:
		ResourceSaver.save(scene, path)
		var copy = add(load(path).instantiate())
		check_whole(copy)
		check_equal(copy.get_child_count(true), 2, "the number of children")


func test_a_scene_loads_and_is_instantiated_in_the_background():
	ResourceLoader.load_threaded_request(SCENE, "", true, ResourceLoader.CACHE_MODE_IGNORE_DEEP)
	var scene = ResourceLoader.load_threaded_get(SCENE)
	var thread = Thread.new()
	thread.start(scene.instantiate)
	check_whole(add(thread.wait_to_finish()))


func test_a_duplicate_is_whole_and_draws():
	var copy = add(add(load(SCENE).instantiate()).duplicate())
	check_whole(copy)
	await frames()
	check(copy.get_upload_count() > 0, "the copy draws")
