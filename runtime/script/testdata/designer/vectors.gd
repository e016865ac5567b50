func _physics_process(dt):
	var velocity := plus({"x": vx, "y": vy}, times({"x": 0, "y": 98}, dt))
	var to := plus({"x": position.x, "y": position.y}, times(velocity, dt))
	vy = -abs(velocity.y) if to.y > 720 else velocity.y
	position = Vector2(to.x, to.y)

func plus(a, b) -> Dictionary: return {"x": a.x + b.x, "y": a.y + b.y}
func times(a, k) -> Dictionary: return {"x": a.x * k, "y": a.y * k}
