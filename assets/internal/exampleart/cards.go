package main

// brush draws forms that were laid out on a small grid at some multiple of their size.
type brush struct {
	p    *pen
	zoom float64
}

func (b brush) zoomed(f form) form {
	return func(x, y float64) float64 { return f(x/b.zoom, y/b.zoom) * b.zoom }
}

func (b brush) fill(f form, c ink) { b.p.fill(b.zoomed(f), c) }

func (b brush) glow(x, y, r float64, c ink) { b.p.blur(b.zoomed(disc(x, y, r)), 2*r*b.zoom, c) }

func (b brush) solid(f form, c ink) {
	b.p.fill(b.zoomed(f).grown(3), c.darker(.88))
	b.p.lit(b.zoomed(f), c, 1.8*b.zoom)
}

func cards(f *folder) {
	f.picture("cave", 960, 540, crypt)
	icons, figures := cardIcons(), cardFigures()
	f.sheet("icons", 96, 96, len(icons), func(p *pen, frame int) { icons[frame](brush{p, 3}) })
	f.sheet("figures", 256, 256, len(figures), func(p *pen, frame int) {
		p.blur(oval(128, 238, 76, 11), 10, dark().at(.6))
		figures[frame](brush{p, 4})
	})
	f.sound("card", hiss(.07, 112, 100, .22))
	f.sound("hit", hiss(.18, 104, 72, .5), chirp(.14, 50, 36, .35))
	f.sound("block", chirp(.12, 81, 80, .16), chirp(.16, 62, 61, .2), hiss(.04, 116, 110, .2))
	f.sound("heal", tune(.06, 0, 69, 73, 76)...)
	f.sound("status", tune(.05, 0, 64, 70, 63)...)
	f.sound("coins", tune(.05, 1, 88, 93, 88, 95)...)
	f.sound("win", tune(.15, 1, 57, 61, 64, 69, 68, 69, 76)...)
	f.sound("lose", tune(.26, 1, 57, 56, 53, 52, 45)...)
	var music []tone
	for bar, chord := range [][3]float64{{45, 60, 64}, {41, 60, 65}, {38, 57, 65}, {40, 59, 68}} {
		for beat, note := range []float64{chord[0], chord[0] + 12, chord[1], chord[2], chord[1] + 12, chord[2]} {
			music = append(music, tone{at: float64(bar*6+beat) * .4, seconds: min(1.6, float64(24-bar*6-beat)*.4), from: note, to: note, volume: .09})
		}
	}
	f.sound("music", music...)
}

// crypt is a wall with three arches, over a floor that darkens where the hand lies.
func crypt(p *pen) {
	p.fade(p.all(), rgb(0x171128), rgb(0x2a2144), rgb(0x332848))
	for row := range 8 {
		for x := float64(row%2) * -40; x < 960; x += 80 {
			p.fill(box(x+2, float64(row)*36+2, 76, 32, 4), rgb(0x6a5a96).at(p.between(.03, .13)))
		}
	}
	for _, x := range []float64{110, 480, 850} {
		arch := box(x-105, 70, 210, 400, 105)
		p.fill(arch.grown(12), rgb(0x3a2f58))
		p.fade(arch, rgb(0x0c0916), rgb(0x171128), rgb(0x171128))
	}
	p.fade(box(-9, 280, 980, 280, 0), rgb(0x4b3a5c), rgb(0x4b3a5c), rgb(0x43345a), rgb(0x1e1730), rgb(0x120d1e))
	p.fill(box(-9, 278, 980, 4, 0), dark().at(.6))
	for range 26 {
		p.fill(oval(p.between(0, 960), p.between(290, 350), p.between(5, 18), 2.5), dark().at(.22))
	}
	p.blur(oval(330, 290, 120, 26), 60, rgb(0xffb347).at(.16))
}

// cardIcons has a picture for each row of the cards, on a grid of 32.
func cardIcons() []func(brush) {
	steel, gold, wood, red := rgb(0xdfe8f7), rgb(0xffc857), rgb(0xa8703f), rgb(0xf0564f)
	blue, green, violet := rgb(0x5b9cf0), rgb(0x86d957), rgb(0xc08af5)
	sword := func(angle, length float64, c ink) func(brush) {
		return func(b brush) {
			b.solid(poly(14, 22, 14, 25-length, 16, 22-length, 18, 25-length, 18, 22).turned(16, 16, angle), c)
			b.solid(box(11, 22, 10, 2, 1).plus(box(15, 23, 2, 6, 1)).turned(16, 16, angle), gold)
		}
	}
	one := func(f form, c ink) func(brush) { return func(b brush) { b.solid(f, c) } }
	flat := func(f form, c ink) func(brush) { return func(b brush) { b.fill(f, c) } }
	all := func(parts ...func(brush)) func(brush) {
		return func(b brush) {
			for _, part := range parts {
				part(b)
			}
		}
	}
	shield, haft := poly(7, 7, 16, 5, 25, 7, 24, 19, 16, 27, 8, 19).grown(1), line(2.4, 8, 28, 21, 7)
	flame := disc(16, 20, 8.5).plus(poly(8, 17, 10, 8, 13, 12, 18, 2, 24, 17))
	skull := all(one(disc(16, 14, 10).plus(box(11, 18, 10, 10, 2)), green.lighter(.4)), flat(disc(12, 15, 2.7).plus(line(1, 14.5, 24, 14.5, 28)).paired(16), dark()))
	flask := func(c ink) func(brush) {
		return all(one(disc(16, 20, 9).plus(box(13, 6, 6, 8, 1)), steel), flat(disc(16, 20, 7.6).within(box(0, 17, 32, 15, 0)), c), one(box(12.5, 3, 7, 3.5, 1), wood))
	}
	return []func(brush){
		sword(45, 22, steel),
		one(shield, blue),
		all(one(star(16, 16, 14, 6, 8), gold), flat(disc(16, 16, 4), white())),
		sword(70, 15, steel),
		all(sword(40, 22, steel), sword(-40, 22, steel)),
		all(one(haft, wood), one(disc(20, 12, 9.5).minus(disc(10, 6, 9)).minus(disc(14, 24, 6)), steel)),
		all(sword(-50, 20, steel), sword(50, 20, steel), sword(0, 20, steel)),
		all(flat(line(1.2, 3, 8, 15, 8).winged(16), white().at(.6)), sword(90, 21, steel)),
		sword(180, 20, red),
		all(one(flame, rgb(0xff8438)), flat(disc(16, 22, 4.5).plus(poly(12, 20, 17, 12, 20, 21)), gold)),
		all(one(haft, wood), one(box(11, 6, 16, 9, 1.5).turned(19, 10.5, 32), steel.darker(.2))),
		all(one(shield.grown(-1), blue), sword(45, 22, steel)),
		all(one(shield, steel.darker(.25)), one(star(16, 15, 7, 3, 4), red)),
		one(line(3.2, 15, 7, 7, 16, 15, 25).plus(line(3.2, 25, 7, 17, 16, 25, 25)), blue.lighter(.4)),
		all(one(shield, blue), flat(line(2.6, 16, 9, 16, 22).plus(line(2.6, 11, 14, 21, 14)), white())),
		all(one(box(6, 10, 20, 18, 1).plus(box(6, 5, 4, 7, .5).paired(16), box(14, 5, 4, 7, .5)), steel.darker(.25)), flat(box(13, 18, 6, 14, 3).within(box(0, 0, 32, 28, 0)), dark())),
		all(one(poly(4, 8, 11, 5, 16, 9, 16, 28, 9, 26, 9, 14, 5, 14).paired(16), steel), flat(disc(12.5, 16, 1).plus(disc(12.5, 21, 1)).paired(16), gold.darker(.3))),
		all(one(star(16, 16, 14, 7, 9), green.darker(.25)), one(disc(16, 16, 4), red)),
		one(disc(10, 19, 6).plus(disc(16, 13, 7), disc(23, 19, 6), box(10, 18, 13, 7, 0)), rgb(0xb7b2cc)),
		all(one(line(1.8, 7, 25, 22, 10), wood), one(poly(18, 8, 28, 4, 24, 14), green), one(poly(4, 23, 11, 21, 9, 28), red)),
		flask(green),
		skull,
		all(one(disc(11, 20, 6), green), one(disc(22, 12, 5), green), one(disc(23, 24, 3), green), one(disc(10, 7, 2.5), green)),
		one(poly(16, 3, 27, 16, 20, 16, 20, 28, 12, 28, 12, 16, 5, 16), rgb(0xff9a4a)),
		all(one(flame, red), flat(line(1.8, 11, 18, 14, 20).paired(16).plus(line(1.4, 13, 25, 19, 25)), dark())),
		all(one(disc(16, 24, 15.5).within(disc(16, 8, 15.5)), white()), flat(disc(16, 16, 5.5), violet.darker(.2)), flat(disc(16, 16, 2.4), dark())),
		all(one(poly(4, 8, 12, 6, 20, 8, 28, 6, 28, 24, 20, 26, 12, 24, 4, 26), rgb(0xefdfbb)), flat(line(1, 8, 21, 12, 14, 17, 19, 20, 16), wood), flat(line(1.6, 21, 10, 25, 14).paired(23), red)),
		one(poly(19, 3, 7, 18, 15, 18, 12, 29, 25, 13, 17, 13), gold),
		one(heart(16, 16, 13), rgb(0xff7d96)),
		all(one(star(16, 19, 14, 9, 12).within(box(0, 0, 32, 23, 0)), gold), one(disc(16, 19, 6.5).within(box(0, 0, 32, 23, 0)), rgb(0xff8438)), one(box(3, 23, 26, 3, 1.5), violet)),
	}
}

// cardFigures has the hero, each row of the enemies, and the shopkeeper, on a grid of 64.
func cardFigures() []func(brush) {
	bone, ember, wood := rgb(0xece4d0), rgb(0xffc857), rgb(0x8a5a3a)
	eyes := func(b brush, x, y, apart, r float64, c ink) { b.fill(oval(x-apart, y, r, r*1.3).paired(x), c) }
	return []func(brush){
		func(b brush) {
			cloak := rgb(0x2f9c94)
			b.glow(49, 40, 7.4, ember.at(.8))
			b.solid(oval(23, 58, 4.5, 2.6).paired(28), wood)
			b.solid(poly(21, 30, 35, 30, 40, 55, 14, 55).grown(1), cloak)
			b.solid(disc(28, 22, 12).plus(poly(17, 20, 12, 8, 27, 10)), cloak)
			b.solid(oval(31, 23.5, 7.5, 7.5), rgb(0xffd2ac))
			eyes(b, 33, 23, 2.8, 1.1, dark())
			b.solid(line(3.4, 20, 34, 35, 34).plus(line(3, 20, 34, 13, 40)), rgb(0xe0584f))
			b.solid(line(3.6, 34, 40, 46, 32), cloak)
			b.solid(box(45, 36, 8, 10, 1.5), ember)
			b.fill(oval(49, 41.5, 1.7, 2.8), white())
			b.solid(poly(44.5, 36, 49, 31.5, 53.5, 36).plus(box(44.5, 46, 9, 1.4, .5)), wood)
		},
		func(b brush) {
			b.glow(32, 18, 6, ember.at(.6))
			b.solid(oval(32, 45, 18, 17).within(box(0, 0, 64, 58, 0)).plus(oval(32, 56, 23, 4), box(27, 25, 10, 8, 2)), rgb(0xf2dfa0))
			b.solid(disc(32, 20, 2.8).plus(poly(29.5, 19, 33, 12, 34.6, 19)), rgb(0xff8438))
			eyes(b, 27, 43, 5.5, 2, dark())
			b.fill(line(1.2, 23, 51, 27, 49.5, 31, 51), dark())
		},
		func(b brush) {
			fur := rgb(0x8e6bc9)
			b.solid(poly(26, 28, 12, 17, 3, 36, 10, 33, 14, 40, 19, 36, 26, 42).paired(32), fur.darker(.3))
			b.solid(oval(32, 34, 10, 11).plus(poly(23, 29, 23, 16, 30, 24).paired(32)), fur)
			eyes(b, 31, 32, 4, 1.8, ember)
			b.fill(poly(27, 38, 28.3, 42, 29.6, 38).paired(31), white())
		},
		func(b brush) {
			b.solid(box(21, 32, 22, 27, 8), bone)
			b.solid(oval(32, 33, 25, 21).within(box(0, 0, 64, 35, 0)), rgb(0xd9504f))
			b.fill(disc(20, 25, 3.5).plus(disc(33, 19, 4), disc(45, 27, 3), disc(31, 30, 2)), bone)
			eyes(b, 30, 45, 4.5, 1.5, dark())
			b.fill(line(1.2, 23, 40.5, 28, 42.5).paired(30).plus(line(1.2, 26, 53, 30, 51, 34, 53)), dark())
		},
		func(b brush) {
			shell := rgb(0x625a86)
			b.solid(line(2, 26, 42, 10, 30, 4, 56).plus(line(2, 26, 45, 14, 39, 11, 58), line(2, 26, 48, 19, 47, 18, 59)).paired(32), shell)
			b.solid(disc(33, 32, 14), shell)
			b.fill(poly(29, 22, 37, 22, 29, 33, 37, 33), rgb(0xf0564f))
			b.solid(oval(31, 46, 10, 8), shell.lighter(.1))
			b.fill(disc(27, 45, 2).plus(disc(23.6, 43, 1)).paired(30), rgb(0xff7a6a))
			b.solid(poly(26, 52, 28, 57, 29, 52).paired(30.5), bone)
		},
		func(b brush) {
			b.solid(line(2.6, 30, 46, 27, 58, 24, 58).paired(33).plus(line(2.4, 33, 28, 33, 46), line(2.2, 27, 33, 15, 40)), bone)
			b.solid(line(2, 27, 33, 39, 33).plus(line(2, 28, 37.5, 38, 37.5), line(2, 29, 42, 37, 42)), bone)
			b.solid(disc(32, 19, 9).plus(box(26, 22, 10, 7, 2)), bone)
			b.solid(oval(32, 16, 10.5, 9).within(box(0, 0, 64, 16, 0)).plus(box(19, 14.5, 26, 2, 1)), rgb(0x8f95ad))
			eyes(b, 30, 21, 3.6, 2, dark())
			b.solid(poly(12, 37, 12, 16, 14, 12, 16, 16, 16, 37).plus(box(9, 37, 10, 2, 1)), rgb(0xc3cde0))
			b.solid(disc(45, 40, 8), wood)
			b.solid(disc(45, 40, 2.2), ember)
		},
		func(b brush) {
			b.glow(32, 31, 15, rgb(0x9fe3ff).at(.4))
			b.solid(disc(31, 24, 15).plus(poly(16, 24, 46, 24, 53, 53, 44, 48, 39, 55, 32, 48, 25, 54, 19, 46), line(5, 18, 35, 9, 31)), rgb(0xc9eefc))
			eyes(b, 27, 23, 5, 2.4, dark())
			b.fill(oval(27, 33, 2.6, 3.6), dark())
		},
		func(b brush) {
			stone := rgb(0x8f95ad)
			b.solid(box(20, 46, 10, 14, 2).paired(32), stone.darker(.2))
			b.solid(poly(16, 22, 48, 22, 43, 47, 21, 47).grown(2), stone)
			b.solid(box(5, 22, 11, 16, 4).plus(box(4, 38, 12, 13, 3)).paired(32), stone.darker(.1))
			b.solid(box(22, 9, 18, 16, 4), stone.lighter(.1))
			eyes(b, 29, 17, 4, 1.6, rgb(0x66fbe0))
			b.fill(star(32, 36, 6, 4.2, 2).rim(1.3), rgb(0x66fbe0))
		},
		func(b brush) {
			robe := rgb(0x5b3a8c)
			b.glow(34, 32, 15, rgb(0xb05cf0).at(.45))
			b.solid(poly(25, 24, 45, 24, 56, 59, 47, 55, 41, 60, 34, 55, 27, 60, 17, 57), robe)
			b.solid(disc(34, 22, 11).plus(poly(24, 18, 39, 2, 44, 18)), robe)
			b.fill(oval(32, 23, 7.5, 7), rgb(0x0c0916))
			eyes(b, 31, 23, 3.2, 1.4, rgb(0xff6a8a))
			b.solid(line(1.6, 19, 58, 17, 12, 10, 10, 9, 14), rgb(0xc99a4a))
			b.solid(poly(4, 24, 9, 13, 14, 24), rgb(0xc99a4a))
			b.solid(line(4.6, 28, 36, 21, 38), robe)
			b.solid(disc(18, 38, 2.4), bone)
		},
		func(b brush) {
			fur, pink := rgb(0x7d6470), rgb(0xf5a3a8)
			b.solid(box(7, 26, 18, 26, 5), wood)
			b.solid(oval(33, 39, 17, 21), fur)
			b.solid(box(23, 42, 21, 16, 5), rgb(0x3d7a55))
			b.solid(oval(33, 21, 13, 9).within(box(0, 0, 64, 22, 0)).plus(box(18, 21, 31, 2, 1)), ember)
			b.fill(disc(31, 29, 3.4).paired(35.5), bone)
			eyes(b, 35.5, 29, 4.2, 1, dark())
			b.solid(oval(38, 35, 4, 2.8).plus(oval(20, 45, 3.5, 3), oval(48, 44, 3.5, 3)), pink)
		},
	}
}
