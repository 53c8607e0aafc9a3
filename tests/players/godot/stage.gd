extends SceneTree
## Runs the function of checks.gd that the command line names, with job.json, and prints what it returns.


func _initialize() -> void:
	await process_frame
	var checks: RefCounted = load("res://checks.gd").new(root)
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	print("RESULT ", JSON.stringify(await checks.call(OS.get_cmdline_user_args()[0], job)))
	quit()
