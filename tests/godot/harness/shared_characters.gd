class_name SharedCharacters
## Other people's characters, which are not in the repository. Where they are found, they are staged
## with the tests and go through the engine's importer, as a user's would.

const FILES := {
	"knight": "res://characters/kaykit_Knight.glb",
	"mannequin": "res://characters/mesh2motion_unreal_names.glb",
	"robot": "res://characters/RobotExpressive.glb",
}


## Null if the character is missing. Instances share nothing, so a test may change the animations.
static func instantiate(character: String) -> Node3D:
	var path: String = FILES[character]
	if not ResourceLoader.exists(path):
		return null
	var scene: PackedScene = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	return scene.instantiate()
