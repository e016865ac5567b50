
// unpack returns a stream that takes a file made by `xz --format=lzma --lzma1=lc=3,lp=0,pb=0`, and gives its content, whose size is known.
// Browsers can all read gzip, but its short window leaves the player half as large again.
function unpack(size) {
	const out = new Uint8Array(size);
	let written = 0, input = new Uint8Array(0), read = 0, started = false;

	// The range decoder. Each kind of bit has a chance of being 0, in 2048ths, which follows what has been read.
	const coder = Uint32Array.of(0xffffffff, 0), RANGE = 0, CODE = 1;
	const MATCH = 0, REPEAT = 12, NOT_LATEST = 24, NOT_SECOND = 36, NOT_THIRD = 48, LONG = 60, SLOT = 72, NEAR = 328, ALIGN = 444,
		LENGTH = 460, REPEAT_LENGTH = 736, LITERAL = 1012;
	const chances = new Uint16Array(LITERAL + 8 * 0x300).fill(1024);
	const refill = () => {
		if (coder[RANGE] >>> 24 === 0) {
			coder[RANGE] <<= 8;
			coder[CODE] = coder[CODE] << 8 | input[read++];
		}
	};
	const bit = (kind) => {
		refill();
		const chance = chances[kind], bound = Math.imul(coder[RANGE] >>> 11, chance) >>> 0;
		if (coder[CODE] < bound) {
			coder[RANGE] = bound;
			chances[kind] += 2048 - chance >> 5;
			return 0;
		}
		coder[RANGE] -= bound;
		coder[CODE] -= bound;
		chances[kind] -= chance >> 5;
		return 1;
	};
	const evenBits = (count) => {
		let value = 0;
		while (count--) {
			refill();
			coder[RANGE] >>>= 1;
			value <<= 1;
			if (coder[CODE] >= coder[RANGE]) coder[CODE] -= coder[RANGE], value++;
		}
		return value;
	};
	const highFirst = (kind, count) => {
		let node = 1;
		for (let i = 0; i < count; i++) node = node << 1 | bit(kind + node);
		return node - (1 << count);
	};
	const lowFirst = (kind, count) => {
		const bits = highFirst(kind, count);
		let value = 0;
		for (let i = 0; i < count; i++) value = value << 1 | bits >> i & 1;
		return value;
	};

	const length = (kind) => 2 + (!bit(kind) ? highFirst(kind + 2, 3) : !bit(kind + 1) ? 8 + highFirst(kind + 10, 3) : 16 + highFirst(kind + 18, 8));
	const distance = (count) => {
		const slot = highFirst(SLOT + 64 * Math.min(count - 2, 3), 6), bits = (slot >> 1) - 1, base = (2 | slot & 1) << bits;
		if (slot < 4) return slot + 1;
		return base + 1 + (slot < 14 ? lowFirst(NEAR + base - slot, bits) : evenBits(bits - 4) << 4 | lowFirst(ALIGN, 4));
	};
	// The state sums up the last few steps; from 7 on, the last was a copy. The four latest distances can be repeated.
	let state = 0, latest = 1, second = 1, third = 1, fourth = 1;
	const literal = () => {
		const kind = LITERAL + 0x300 * (written && out[written - 1] >> 5);
		let node = 1;
		for (let guide = state < 7 ? 0 : out[written - latest], guided = state >= 7; node < 256; guide <<= 1) {
			const expected = guide >> 7 & 1, got = bit(kind + node + (guided ? 256 << expected : 0));
			node = node << 1 | got;
			guided &&= got === expected;
		}
		out[written++] = node;
		state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
	};
	const copy = () => {
		let count = 1;
		if (!bit(REPEAT + state)) {
			count = length(LENGTH);
			fourth = third, third = second, second = latest, latest = distance(count);
			state = state < 7 ? 7 : 10;
		} else {
			const older = bit(NOT_LATEST + state), was = latest;
			if (older) {
				if (!bit(NOT_SECOND + state)) latest = second;
				else if (!bit(NOT_THIRD + state)) latest = third, third = second;
				else latest = fourth, fourth = third, third = second;
				second = was;
			}
			if (older || bit(LONG + state)) count = length(REPEAT_LENGTH);
			state = state >= 7 ? 11 : count > 1 ? 8 : 9;
		}
		if (latest < 1 || latest > written) throw new Error("the player is damaged");
		const end = written + count, back = latest;
		for (let at = written; at < end; at++) out[at] = out[at - back];
		written = end;
	};

	// No step reads as many bytes as are held back while more may come.
	const decode = (heldBack, next) => {
		const from = written;
		if (!started && input.length >= 18) {
			coder[CODE] = new DataView(input.buffer).getUint32(14); // after a header of 13 bytes, and a zero
			read = 18, started = true;
		}
		while (started && written < size && read < input.length - heldBack) bit(MATCH + state) ? copy() : literal();
		if (written > from) next.enqueue(out.subarray(from, written));
	};
	return new TransformStream({
		transform(bytes, next) {
			const rest = input.subarray(read);
			input = new Uint8Array(rest.length + bytes.length), read = 0;
			input.set(rest);
			input.set(bytes, rest.length);
			decode(64, next);
		},
		flush(next) {
			decode(0, next);
			if (written !== size) throw new Error("the player is damaged");
		},
	});
}
