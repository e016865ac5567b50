func _physics_process(dt):
	var moves := {"left": -1, "right": 1}
	var steps := "left 2,right 5,wait 1".split(",")
	var step := steps[count % steps.size()].split(" ")
	count += 1
	if step[0] in moves: position.x += moves[step[0]] * float(step[1])
	text = step[0].to_upper()
