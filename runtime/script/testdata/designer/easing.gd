func _physics_process(dt):
	timer += dt
	var t := smooth(ping_pong(timer))
	position.x = mix(home.x, home.x + 200, t)
	scale = Vector2.ONE * mix(1, 1.5, t)

func ping_pong(t: float) -> float: return 1 - abs(fmod(t, 2) - 1)
func smooth(t: float) -> float: return t * t * (3 - 2 * t)
func mix(a: float, b: float, t: float) -> float: return a + (b - a) * t
