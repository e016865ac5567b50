# Plays a crowd of nodes that run script.gd, and prints the middle tick's nanoseconds for each node.
extends SceneTree

const NODES = 10000
const TICKS = 20

class Stage extends Node2D:
	var score := 0
	var grid := []

var ends := []

func place(parent: Node, x: int, y: int, node: Node2D) -> Node2D:
	node.position = Vector2(x, y)
	parent.add_child(node)
	return node

func _initialize():
	var stage := Stage.new()
	for cell in 64:
		stage.grid.append(int(cell % 3 == 0))
	place(stage, 640, 360, Node2D.new()).name = "hero"
	for i in 8:
		place(stage, i * 530 % 1280, i * 90, Node2D.new()).add_to_group("enemy")
	var actor = load("res://script.gd")
	for i in NODES:
		place(stage, i * 37 % 1280, i * 53 % 720, actor.new())
	root.add_child(stage)

func _iteration(_dt):
	ends.append(OS.get_ticks_usec())
	if ends.size() != TICKS + 1:
		return
	var spans := []
	for i in TICKS:
		spans.append(ends[i + 1] - ends[i])
	spans.sort()
	print("tick ", spans[TICKS / 2] * 1000.0 / NODES)
	quit()
