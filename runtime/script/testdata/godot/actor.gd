# What each of the designers' scripts finds on its node.
extends Node2D

signal dosed(size)

class Health extends Reference:
	var hp := 100.0
	var max_hp := 100.0
	func damage(amount: float): hp = max(0.0, hp - amount)
	func is_alive() -> bool: return hp > 0

var vx := 70.0
var vy := -40.0
var speed := 120.0
var timer := 0.0
var count := 0
var text := ""
var state := "idle"
var home := Vector2(300, 200)
var points := [Vector2(0, 0), Vector2(400, 50), Vector2(200, 300)]
var recent := []
var health := Health.new()
onready var vars = get_parent()
