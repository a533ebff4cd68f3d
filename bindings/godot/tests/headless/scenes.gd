extends "../case.gd"
## Scenes are a stored format. Each release leaves one here, with every property that it stores.

const SCENES = ["res://tests/scene_0_1.tscn", "res://tests/scene_0_2.tscn"]
const TYPES = [
	"WarpPuddleLayer2D",
	"WarpPuddleGroup2D",
	"WarpPuddle2D",
	"Vignette2D",
	"WarpPuddleStyle",
	"VignetteStyle",
]


## Checks each assignment of a scene or a resource file against what was loaded from it.
## Returns them as "Class.property".
func check_file(path, loaded):
	var checked = []
	var object = null
	var resources = {}
	var attribute = func(line, key): return line.get_slice(' %s="' % key, 1).get_slice('"', 0)
	for line in FileAccess.get_file_as_string(path).split("\n"):
		if line.begins_with("[ext_resource"):
			resources['ExtResource("%s")' % attribute.call(line, "id")] = attribute.call(
				line, "path"
			)
		elif line.begins_with("[node") and " parent=" in line:
			object = loaded.get_node(
				attribute.call(line, "parent") + "/" + attribute.call(line, "name")
			)
		elif line.begins_with("["):
			object = null if line.begins_with("[sub_resource") else loaded
		elif object and " = " in line:
			var key = line.get_slice(" = ", 0)
			var text = line.get_slice(" = ", 1)
			checked.append(object.get_class() + "." + key)
			if text in resources:
				checked += check_file(resources[text], object.get(key))
			else:
				check(is_written(object, key, text), "%s in %s" % [line, path])
	return checked


func is_written(object, key, text):
	var value = object.get(key)
	if text.begins_with("SubResource"):
		return value is Resource
	if text.begins_with("NodePath"):
		return value != null and value == object.get_node(str_to_var(text))
	return is_equal_approx(value, float(text)) if value is float else value == str_to_var(text)


func test_the_scene_of_each_release_loads_whole():
	for path in SCENES:
		check(check_file(path, add(load(path).instantiate())).size() >= 36, "all of it was read")


func test_the_latest_scene_has_every_stored_property():
	var frozen = check_file(SCENES[-1], add(load(SCENES[-1]).instantiate()))
	for type in TYPES:
		for property in ClassDB.class_get_property_list(type, true):
			if property.usage & PROPERTY_USAGE_STORAGE:
				check(type + "." + property.name in frozen, property.name + " is frozen")


func test_a_saved_scene_loads_whole():
	for original in SCENES:
		var layer = add(load(original).instantiate())
		await frames()
		layer.time = 12.5
		layer.style = layer.style.duplicate()
		var scene = PackedScene.new()
		scene.pack(layer)
		for path in ["res://saved.tscn", "res://saved.scn"]:
			ResourceSaver.save(scene, path)
			var saved = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
			var copy = add(saved.instantiate())
			check_file(original, copy)
			check_equal(copy.get_child_count(true), layer.get_child_count(), "the children")


func test_a_scene_loads_and_is_instantiated_in_the_background():
	for path in SCENES:
		var fresh = ResourceLoader.CACHE_MODE_IGNORE_DEEP
		ResourceLoader.load_threaded_request(path, "", false, fresh)
		var scene = ResourceLoader.load_threaded_get(path)
		var thread = Thread.new()
		thread.start(scene.instantiate)
		check_file(path, add(thread.wait_to_finish()))


func test_a_duplicate_is_whole_and_draws():
	for path in SCENES:
		var copy = add(add(load(path).instantiate()).duplicate())
		check_file(path, copy)
		await frames()
		check(copy.get_upload_count() > 0, "the copy draws")
