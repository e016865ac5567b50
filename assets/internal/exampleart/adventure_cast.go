package main

func adventureCast(f *folder) {
	f.sheet("wick", 128, 64, 16, wick)
	f.sheet("gloomcap", 48, 44, 2, gloomcap)
	f.sheet("moth", 56, 44, 2, func(p *pen, frame int) { duskMoth(p, 28, 22, 1, frame) })
	f.sheet("king", 176, 140, 3, mothKing)
	f.sheet("spitter", 48, 52, 2, spitter)
	f.sheet("owl", 64, 72, 2, oldOwl)
	f.sheet("mole", 64, 56, 2, miningMole)
	f.picture("spore", 28, 28, func(p *pen) {
		p.blur(disc(14, 14, 9), 9, rgb(0xff5fb0).at(.6))
		p.solid(disc(14, 14, 6.5), rgb(0xff8fd0))
	})
}

// wick is a mouse in a red cloak. Her frames: two standing, four running, rising, falling, two climbing,
// on a wall, dashing, hurt, and three of a stroke of the sword.
func wick(p *pen, frame int) {
	fur, pink, cloak, steel := rgb(0xe6dcd8), rgb(0xff9fb0), rgb(0xe8484f), rgb(0xe4f0ff)
	pose := [][5]float64{ // stride, bob, lean, how far the cloak flies, the angle of the sword
		{0, 0, 0, 0, -55}, {0, 1, 0, 1, -52}, {7, -1.5, 6, 6, -30}, {1, 0, 6, 4, -35}, {-7, -1.5, 6, 6, -40}, {-1, 0, 6, 4, -35},
		{5, -1, -4, 1, -20}, {-5, -1, 4, 8, -70}, {3, 0, 0, 0, -90}, {-3, -2, 0, 0, -90}, {4, 0, -10, 3, -100}, {-8, 0, 24, 13, -20},
		{6, -2, -22, 2, -110}, {4, 0, -6, 2, -80}, {7, 1, 10, 8, -8}, {7, 1, 12, 6, 25},
	}[frame]
	stride, flying := pose[0], pose[3]
	p.dy = pose[1]
	leant := func(f form) form { return f.turned(64, 50, pose[2]) }
	if frame >= 14 {
		p.fill(oval(84, 34, 41, 27).minus(oval(70, 31+float64(frame-14)*-5, 42, 28)), rgb(0xfff3c9).at(.95-.5*float64(frame-14)))
	}
	p.fill(line(2.6, 56, 54, 47, 55-flying/2, 42, 49-flying/2, 43, 43-flying/3), pink)
	p.solid(line(5, 67, 53, 68-stride, 60-p.dy), rgb(0x5e3530))
	p.solid(line(5, 61, 53, 60+stride, 60-p.dy), rgb(0x7a4a3a))
	p.solid(leant(poly(58, 36, 70, 36, 74, 53, 53-flying, 54-flying/2).grown(1.5)), cloak)
	p.solid(leant(disc(68, 14, 7)), fur.darker(.15))
	p.solid(leant(oval(65, 27, 12, 10.5).plus(oval(73, 30, 8, 5), disc(55, 16, 8.5))), fur)
	p.fill(leant(disc(55, 16, 5).plus(disc(81, 29, 2.3))), pink)
	p.fill(leant(oval(70, 26, 2, []float64{2.9, .8}[frame/12%2*(1-min(frame%12, 1))])), dark())
	p.solid(leant(box(56, 35, 17, 4.5, 2.2)), flameInk())
	held := func(f form) form { return leant(f.turned(74, 45, pose[4])) }
	long := 20 + 14*float64(frame/14)
	p.solid(held(poly(78, 43.4, 76+long, 43.4, 81+long, 45, 76+long, 46.6, 78, 46.6)), steel)
	p.solid(held(line(2.4, 78, 41, 78, 49)), flameInk())
	p.solid(leant(disc(74, 45, 2.8)), fur)
}

func gloomcap(p *pen, frame int) {
	step := float64(frame*6 - 3)
	p.solid(oval(18+step, 40, 5, 2.6).plus(oval(30-step, 40, 5, 2.6)), rgb(0x8a7a9c))
	p.dy = float64(frame)
	p.solid(box(14, 18, 21, 20, 7), rgb(0xe9dcef))
	p.solid(oval(24, 21, 21, 18).within(box(0, 0, 48, 23, 3)), rgb(0xb04fd6))
	p.fill(disc(14, 15, 3).plus(disc(26, 9, 2.6), disc(35, 16, 3)), rgb(0xffc9f0))
	p.eyes(27, 30, 4, 1.7)
	p.fill(line(1.4, 20, 25.5, 25, 27.5).paired(27), dark())
}

// duskMoth draws a moth of some size from the front, with its wings up (0), down (1) or folded (2).
func duskMoth(p *pen, x, y, k float64, frame int) {
	wing := func(f form) form { return f.turned(x, y, []float64{22, -8, -38}[frame]).paired(x) }
	p.solid(wing(oval(x-10*k, y+7*k, 9*k, 5.5*k)), rgb(0x7a45b8))
	p.solid(wing(oval(x-13*k, y-2*k, 12.5*k, 8*k)), rgb(0xb07cf0))
	p.fill(wing(disc(x-16*k, y-2*k, 4.2*k)), rgb(0xffd9f2))
	p.fill(wing(disc(x-16*k, y-2*k, 2.2*k)), rgb(0x4a2a7a))
	p.fill(line(1+.5*k, x-2*k, y-8*k, x-4*k, y-14*k, x-8*k, y-16*k).paired(x), rgb(0xffd9f2))
	p.solid(oval(x, y+4*k, 5*k, 10*k).plus(disc(x, y-4*k, 6.2*k)), rgb(0x4a3a78))
	p.fill(oval(x-2.8*k, y-4*k, 2*k, []float64{1.6, 1.6, .5}[frame]*k).turned(x-2.8*k, y-4*k, 20).paired(x), rgb(0xff6f8f))
}

func mothKing(p *pen, frame int) {
	duskMoth(p, 88, 72, 3.2, frame)
	p.solid(poly(74, 45, 71, 26, 81, 35, 88, 21, 95, 35, 105, 26, 102, 45), flameInk())
	tongue(p, 88, 104, 8, frame)
}

func spitter(p *pen, frame int) {
	leaf, gape := rgb(0x3f9c8a), 3+4*float64(frame)
	p.solid(line(5, 24, 54, 22, 40, 24, 28).plus(oval(13, 46, 9, 3.5).turned(22, 48, 20).paired(24)), leaf)
	p.solid(star(24, 20, 17+float64(frame)*2, 12, 8), rgb(0xff5fb0))
	p.solid(disc(24, 20, 11), rgb(0x8a3fb8))
	p.fill(oval(24, 23, gape, gape*.8), dark())
	p.fill(oval(19, 15.5, 2.4, 1.4).turned(19, 15.5, 25).paired(24), rgb(0xfff3c9))
}

func oldOwl(p *pen, frame int) {
	brown, cream := rgb(0xa9825f), rgb(0xf6e8cf)
	p.solid(oval(25, 68, 5, 2.5).paired(32), flameInk())
	p.solid(oval(32, 40, 21, 27).plus(poly(13, 26, 12, 6, 28, 16).paired(32)), brown)
	p.fill(oval(32, 51, 12, 14), cream)
	p.solid(oval(12, 47, 5.5, 14).paired(32), brown.darker(.25))
	p.fill(disc(23, 28, 9).paired(32), cream)
	p.fill(disc(23, 28, 7.5).rim(1.6).paired(32), rgb(0xb9822a))
	p.fill(oval(23, 28, 3.4, []float64{3.8, .8}[frame]).paired(32), dark())
	p.solid(poly(29, 34, 35, 34, 32, 41), flameInk())
}

func miningMole(p *pen, frame int) {
	p.dy = float64(frame)
	p.solid(oval(32, 40, 20, 24), rgb(0x7d7391))
	p.fill(oval(32, 50, 11, 10), rgb(0xb3a9c4))
	p.solid(oval(32, 22, 18, 14).within(box(0, 0, 64, 23, 0)).plus(box(11, 20, 42, 4, 2)), flameInk())
	p.solid(disc(32, 14, 4), white())
	p.eyes(32, 30, 7, 1.6)
	p.solid(oval(32, 35, 4.5, 3.2).plus(oval(14, 45, 5, 4).paired(32)), rgb(0xff9fb0))
}
