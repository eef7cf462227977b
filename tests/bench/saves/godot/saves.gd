# Saves and loads entities as JSON, and prints the two times in milliseconds and the sum of all that it loaded.
# The entities are bare objects, which Godot makes far faster than nodes. Takes FILE COUNT SEED.
extends SceneTree

class Entity:
	var position: Vector2
	var rotation: float
	var velocity: Vector2
	var health: int

var entities := []
var state: int

func draw() -> float:
	state = state * 48271 % 2147483647
	return state / 2147483.647

func save_to(path: String) -> void:
	var records := []
	for e in entities:
		records.append({
			"position": [e.position.x, e.position.y], "rotation": e.rotation,
			"velocity": [e.velocity.x, e.velocity.y], "health": e.health,
		})
	var file := File.new()
	file.open(path, File.WRITE)
	file.store_string(to_json(records))
	file.close()

func load_from(path: String) -> void:
	var file := File.new()
	file.open(path, File.READ)
	entities = []
	for record in parse_json(file.get_as_text()):
		var e := Entity.new()
		e.position = Vector2(record.position[0], record.position[1])
		e.rotation = record.rotation
		e.velocity = Vector2(record.velocity[0], record.velocity[1])
		e.health = int(record.health)
		entities.append(e)

func _init() -> void:
	var words := OS.get_cmdline_args()
	var path := words[-3]
	state = int(words[-1])
	for _i in int(words[-2]):
		var e := Entity.new()
		e.position = Vector2(draw(), draw())
		e.rotation = draw()
		e.velocity = Vector2(draw(), draw())
		e.health = int(draw())
		entities.append(e)

	var began := OS.get_ticks_usec()
	save_to(path)
	var saved := OS.get_ticks_usec()
	load_from(path)
	var loaded := OS.get_ticks_usec()

	var sum := 0.0
	for e in entities:
		sum += e.position.x + e.position.y + e.rotation + e.velocity.x + e.velocity.y + e.health
	print("result %f %f %f" % [(saved - began) / 1000.0, (loaded - saved) / 1000.0, sum])
	quit()
